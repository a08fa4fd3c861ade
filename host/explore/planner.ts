// Decides what the jobs of each round are, and learns from their results. All its chance comes from one seed.
import { createRandom } from "../replay/random-play.js";
import type { Replay } from "../replay/replay.js";
import type { Archive, Goal, GoalKind, KeptState } from "./archive.js";
import { CellSearches } from "./cell-searches.js";
import { type Chain, type Move, movesOf, movesOfReplay, packMoves, rootOf } from "./chain.js";
import { Controls } from "./controls.js";
import type { PlayResult } from "./job.js";
import type { Plan } from "./plan.js";
import { RandomGames } from "./random-games.js";
import { Saves } from "./saves.js";
import { pick, type Random, randomStyle, type Style } from "./styles.js";
import type { Tables } from "./tables.js";

/** How the jobs that do not play at random are shared out. Those of a cell search are mostly short. */
const SHARES = { code: 22, closeness: 18, count: 10, value: 10, cost: 4, cellSearch: 220, save: 4, survey: 4 };
const PURPOSES = Object.entries(SHARES).flatMap(([name, share]) =>
  Array<keyof typeof SHARES>(share).fill(name as never),
);

/**
 * The jobs of a round that do not play at random. The first rounds are small, so that a slow game gets some way in before
 * the search spreads out.
 */
const sizeOfRound = (round: number): number => Math.min(48, round >> 1);
const FIRST_JOBS = 50;
/** An author's replay is followed this many moves at a time, each of at most this many frames. */
const FOLLOWING = { moves: 64, frames: 16 };

/** Whether a mouse button went down or up on the last frame. */
const endsInClick = ({ clicks, frames, parent }: Chain): boolean => frames === 1 && clicks !== parent?.clicks;

export class Planner {
  readonly random: Random;
  readonly #archive: Archive;
  readonly #saves = new Saves();
  readonly #controls: Controls;
  readonly #cellSearches: CellSearches;
  readonly #randomGames: RandomGames;
  readonly #followers = new Set<{ chain: Chain; moves: Iterator<Move> }>();
  readonly #readsDisk: boolean;
  #rounds = 0;
  #jobs = 0;

  constructor(archive: Archive, tables: Tables, seed: number, replays: Replay[], readsDisk: boolean) {
    [this.#archive, this.random, this.#readsDisk] = [archive, createRandom(seed), readsDisk];
    this.#controls = new Controls(tables.variety);
    this.#cellSearches = new CellSearches(tables, this.#controls, this.random);
    this.#randomGames = new RandomGames(archive, this.#saves, this.random);
    for (const replay of replays) {
      const { disk, state } = replay;
      this.#followers.add({ chain: rootOf({ disk, state }), moves: movesOfReplay(replay, FOLLOWING.frames) });
    }
    this.follow(rootOf({ disk: new Uint8Array() }));
  }

  /** Has a job go to the end of a chain and, if the game is alive there, makes that a start. */
  follow(chain: Chain): void {
    this.#followers.add({ chain, moves: [].values() });
  }

  /** The chains that it may yet play on from, besides the archive's. */
  *chains(): Generator<Chain> {
    yield* this.#randomGames.chains();
    for (const { chain } of this.#followers) yield chain;
    yield* this.#cellSearches.chains();
  }

  /** Lets go of the chains that it can do without. */
  makeRoom(): void {
    this.#cellSearches.endAll();
    this.#randomGames.endAll();
  }

  /** It is empty if no game gets past its boot. */
  planRound(): Plan[] {
    const plans = this.#planFollowing();
    if (this.#archive.goals.code.size === 0) return plans;
    this.#cellSearches.renew(this.#jobs);
    const size = sizeOfRound(this.#rounds++);
    plans.push(...this.#randomGames.plan(size));
    for (let index = 0; index < size; index++)
      plans.push(this.#plan(pick(this.random, PURPOSES)) ?? (this.#planGoal("code") as Plan));
    this.#jobs += size;
    return plans;
  }

  learn({ tactic, style, goal, cellSearch, onEnd }: Plan, result: PlayResult, chains: Chain[]): void {
    const { hasNewCode, landmark } = this.#archive.merge(result, chains, style, goal);
    cellSearch?.merge(result, chains, style, !!landmark);
    if (cellSearch && landmark) this.#cellSearches.noteLandmark(cellSearch, landmark);
    onEnd?.(result.end === undefined ? undefined : chains[result.end], result, hasNewCode);
    if (tactic.name !== "random") this.#randomGames.earn(result.work);
    for (const survey of result.surveys) this.#controls.learn(survey);
    if (this.#readsDisk) for (const save of result.saves) this.#saves.add(save, this.random);
  }

  #planFollowing(): Plan[] {
    return [...this.#followers].map((follower) => {
      const moves: Move[] = [];
      for (let next = follower.moves.next(); !next.done; next = follower.moves.next()) {
        if (moves.push(next.value) === FOLLOWING.moves) break;
      }
      const onEnd = (end?: Chain): void => {
        if (end) this.#archive.addStart(end);
        if (end && moves.length === FOLLOWING.moves) follower.chain = end;
        else this.#followers.delete(follower);
      };
      const tactic = { name: "follow", moves: packMoves(moves) } as const;
      return { chain: follower.chain, tactic, style: randomStyle(this.random), target: {}, onEnd };
    });
  }

  #plan(purpose: keyof typeof SHARES): Plan | undefined {
    if (purpose === "cellSearch") return this.#planCellSearch();
    if (purpose === "survey") {
      const state = this.#someState();
      return { chain: state.chain, tactic: { name: "survey" }, style: this.#styleFor(state), target: {} };
    }
    if (purpose !== "save") return this.#planGoal(purpose);
    const disk = this.#saves.take(this.random);
    return disk && { chain: rootOf({ disk }), tactic: { name: "climb" }, style: randomStyle(this.random), target: {} };
  }

  #planGoal(kind: GoalKind): Plan | undefined {
    const { random } = this;
    const goal = this.#archive.choose(kind, random);
    if (!goal) return undefined;
    const { state, target } = goal;
    const plan: Plan = { chain: state.chain, tactic: { name: "climb" }, style: this.#styleFor(state), target, goal };
    if (endsInClick(state.chain) && random(2))
      plan.style = { ...plan.style, pattern: "click", period: pick(random, [1, 1, 2, 4]) };
    const recent = movesOf(state.chain, pick(random, [2, 4, 12, 28, 28, 64]));
    const edits = { code: 3, value: 0, cost: 0, closeness: 4, count: 6 }[kind];
    if (recent.length > 0 && goal.failures > 0) {
      if (random(10) < edits) plan.tactic = { name: "edit", moves: recent.length };
      // The state may be a moment from death, so some tries begin before it.
      else if (random(4) === 0) plan.chain = pick(random, recent).parent as Chain;
      // Or its way there may have used up a time limit, so some climb again from much earlier.
      else if (kind === "closeness" && random(3) === 0) {
        plan.chain = pick(random, movesOf(state.chain, pick(random, [64, 256, 1024]))).parent as Chain;
        plan.tactic = { name: "climb", isAfresh: true };
      }
    }
    goal.tries++;
    goal.failures++;
    state.tries++;
    return plan;
  }

  #planCellSearch(): Plan | undefined {
    const { random } = this;
    // The first rounds learn the controls.
    if (this.#jobs < FIRST_JOBS) return this.#plan(random(4) ? "code" : "survey");
    const cellSearch = this.#cellSearches.choose(this.#jobs, () => this.#someState());
    if (!cellSearch) return this.#planGoal("closeness");
    const state = cellSearch.choose(random);
    let style = this.#styleFor(state);
    if (style !== state.style && random(2)) style = { ...style, pattern: pick(random, ["steer", "tap"]) };
    return { chain: state.chain, tactic: { name: "climb" }, style, target: cellSearch.target, cellSearch };
  }

  #someState(): KeptState {
    const kind = pick(this.random, ["code", "code", "value", "closeness"] as const);
    const goal = this.#archive.choose(kind, this.random) ?? (this.#archive.choose("code", this.random) as Goal);
    return goal.state;
  }

  /** What has worked is likely to work again: the same pad, the mouse, or the same pace. */
  #styleFor({ style }: KeptState): Style {
    const other = randomStyle(this.random);
    if (!style) return other;
    return pick(this.random, [style, style, { ...other, player: style.player }, other]);
  }
}
