// The games of chance, which find what comes only with time or luck: where each starts, and how much of a round they get.
//
// A few are long, and go on from round to round. The others are short outings from the newest code that has run.
import type { Archive, Goal } from "./archive.js";
import { type Chain, movesOf, rootOf } from "./chain.js";
import type { PlayResult } from "./job.js";
import type { Plan } from "./plan.js";
import type { Saves } from "./saves.js";
import { pick, type Random, randomStyle, type Style } from "./styles.js";

/** For each unit of work in the other jobs, they get the most while they find new code, and then less and less. */
const RATIO = { least: 0.5, most: 5 };
/** The ratio begins to fall once they have done this many times the work that led to their last find. */
const HOPE = 4;
/** The work of one job. The greatest takes about half a second. */
const WORK = { least: 12_000_000, most: 1_500_000_000 };
/** The share of their work that goes to the long games. A slow game needs most of it, just to get some way in. */
const LONG_SHARE = 0.7;
/** How many frames a long game goes on without new code, and how many an outing lasts. */
const PATIENCE = [4000, 18_000];
const OUTING = [200, 600, 2000];
const MASH: Style = { pattern: "mash", player: 0, period: 3 };

interface Game {
  chain: Chain;
  style: Style;
  patience: number;
  lastDepth: number;
}

export class RandomGames {
  readonly #archive: Archive;
  readonly #saves: Saves;
  readonly #random: Random;
  readonly #games: (Game | undefined)[] = [];
  #frames = 1;
  /** All their work, and what that was when they last found new code. */
  #work = 1;
  #workAtFind = 1;
  /** The work that they are owed. */
  #credit = 0;

  constructor(archive: Archive, saves: Saves, random: Random) {
    [this.#archive, this.#saves, this.#random] = [archive, saves, random];
  }

  *chains(): Generator<Chain> {
    for (const game of this.#games) if (game) yield game.chain;
  }

  endAll(): void {
    this.#games.fill(undefined);
  }

  /** Call it with the work of each job of any other kind. */
  earn(work: number): void {
    const ratio = (HOPE * RATIO.most * this.#workAtFind) / this.#work;
    this.#credit += work * Math.max(RATIO.least, Math.min(RATIO.most, ratio));
  }

  /** Their jobs in a round that has `size` others. */
  plan(size: number): Plan[] {
    const [longWork, shortWork] = [LONG_SHARE * this.#credit, (1 - LONG_SHARE) * this.#credit];
    this.#credit = 0;
    const count = 1 + Math.floor(size / 16);
    const work = Math.max(WORK.least, Math.min(WORK.most, longWork / count));
    const plans = Array.from({ length: count }, (_, slot) => this.#planLongGame(slot, work));
    for (let left = shortWork; left > 0 && plans.length < count + 2 * size; ) {
      const frames = pick(this.#random, OUTING);
      plans.push(this.#planOuting(frames, Math.min(left, WORK.most)));
      left -= (frames * this.#work) / this.#frames;
    }
    return plans;
  }

  #planLongGame(slot: number, work: number): Plan {
    const game = this.#games[slot] ?? this.#newGame();
    const onEnd = (end: Chain | undefined, result: PlayResult, hasNewCode: boolean): void => {
      this.#count(result, hasNewCode);
      if (end && hasNewCode) game.lastDepth = end.depth + game.patience;
      this.#games[slot] = end && end.depth < game.lastDepth ? { ...game, chain: end } : undefined;
    };
    const frames = game.lastDepth - game.chain.depth;
    return { chain: game.chain, tactic: { name: "random", work, frames }, style: game.style, target: {}, onEnd };
  }

  #planOuting(frames: number, work: number): Plan {
    const goal = this.#lateGoal();
    const { chain } = goal.state;
    // New code is often that of dying, so some begin a few moves before it.
    const [before] = movesOf(chain, pick(this.#random, [0, 0, 8, 64]));
    const onEnd = (_: unknown, result: PlayResult, hasNewCode: boolean): void => this.#count(result, hasNewCode);
    goal.failures++;
    const tactic = { name: "random", work, frames } as const;
    return { chain: before?.parent ?? chain, tactic, style: this.#style(), target: {}, goal, onEnd };
  }

  #newGame(): Game {
    const random = this.#random;
    const isFirst = this.#games.length === 0;
    const boots = !isFirst && random(2) === 0;
    const chain = boots ? rootOf({ disk: this.#saves.take(random) ?? new Uint8Array() }) : this.#lateGoal().state.chain;
    const patience = pick(random, PATIENCE);
    return { chain, style: isFirst ? MASH : this.#style(), patience, lastDepth: chain.depth + patience };
  }

  /** Code that took long to reach is rare, and more may lie behind it. */
  #lateGoal(): Goal {
    const goals = [0, 1, 2].map(() => this.#archive.choose("code", this.#random) as Goal);
    return goals.reduce((latest, goal) => (goal.key > latest.key ? goal : latest));
  }

  #style(): Style {
    const other = randomStyle(this.#random);
    return pick(this.#random, [
      MASH,
      { ...other, pattern: "mash" },
      { ...other, pattern: "vary" },
      { ...other, pattern: "vary" },
      other,
    ]);
  }

  #count({ frames, work }: PlayResult, hasNewCode: boolean): void {
    this.#frames += frames;
    this.#work += work;
    if (hasNewCode) this.#workAtFind = this.#work;
  }
}
