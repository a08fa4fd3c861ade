// Carries out one job: brings a machine to the state that the job names, and plays on from there by its tactic.
import { PROGRAM_MEMORY } from "../../assembly/abi.js";
import { createRandom } from "../replay/random-play.js";
import { decodeDelta, encodeDelta } from "../timeline/delta.js";
import { type Chain, changed, extend, type Move, NewChainWriter, rootOf, unpackMoves } from "./chain.js";
import { forEachDifference } from "./differences.js";
import type { PlayJob, PlayResult, Setup } from "./job.js";
import { Observer } from "./observer.js";
import type { Checkpoint, Runner } from "./runner.js";
import { scoutStretch } from "./scout.js";
import { asTaps, BUTTONS, mutated, pick, type Random, repeating, styledMoves } from "./styles.js";

/** A job takes a few milliseconds. A slow game gets more, so that it has time to answer a press. */
const JOB_WORK = 12_000_000;
const STUCK_WORK = JOB_WORK / 6;
/** A cell search's job may be this many times as long. It ends once it is stuck, and until then it is at the frontier. */
const CELL_LENGTH = 6;
/** A scout's work takes about this share of the time that it would with all the probes. */
const SCOUT_TIME = 0.6;
const MIN_FRAMES = 60;
const MAX_WORK = 25 * JOB_WORK;
/** How many moves a try goes on without an advance. */
const PATIENCE = [2, 2, 4, 4, 8, 16, 32, 128];
const SURVEY = { held: 8, released: 4, words: 256, movesBetween: 12 };

export class Play {
  readonly #job: PlayJob;
  readonly #runner: Runner;
  readonly #scout: Runner;
  readonly #maxDepth: number;
  readonly #base: Uint8Array;
  readonly #random: Random;
  readonly #observer: Observer;
  /** The start, and the end of each move of the prefix. */
  readonly #known: Chain[];
  readonly #kept: Checkpoint[] = [];
  readonly #surveys: PlayResult["surveys"] = [];
  #screen?: PlayResult["screen"];
  #end?: Chain;
  #prefixWork = 0;
  #prefixFrames = 0;

  /** Snapshots travel as their difference from `base`. */
  constructor(setup: Setup, runner: Runner, scout: Runner, base: Uint8Array, job: PlayJob) {
    [this.#job, this.#runner, this.#base, this.#random] = [job, runner, base, createRandom(job.seed)];
    [this.#scout, this.#maxDepth] = [scout, setup.maxDepth];
    this.#known = [rootOf(job.origin, job.start?.move, job.start?.depth)];
    for (const move of unpackMoves(job.prefix)) this.#known.push(extend(this.#known[this.#known.length - 1], move));
    this.#observer = new Observer(setup, runner, job.target, this.#known[0]);
  }

  async run(): Promise<PlayResult> {
    const { tactic } = this.#job;
    const from = await this.#reach(this.#known.length - 1 - (tactic.name === "edit" ? tactic.moves : 0));
    if (from && tactic.name === "climb") await this.#climb(from, tactic.isAfresh);
    else if (from && tactic.name === "edit") await this.#edit(from, this.#known.slice(-tactic.moves));
    else if (from && tactic.name === "survey") await this.#survey(from);
    else if (from && tactic.name === "follow") this.#playOn(unpackMoves(tactic.moves));
    else if (from?.snapshot && tactic.name === "random") await this.#roam(from, tactic);
    else if (from) this.#playOn(this.#randomMoves());

    const newChains = new NewChainWriter(this.#known);
    return {
      ...{
        frames: this.#frames,
        work: this.#work,
        surveys: this.#surveys,
        screen: this.#screen,
        ...this.#observer.finish(newChains),
      },
      snapshots: this.#kept.flatMap(({ chain, snapshot }) =>
        snapshot ? { chain: newChains.numberOf(chain), delta: encodeDelta(this.#base, snapshot) } : [],
      ),
      end: this.#end && newChains.numberOf(this.#end),
      newChains: newChains.finish(),
    };
  }

  get #frames(): number {
    return this.#runner.frames + this.#scout.frames;
  }

  get #work(): number {
    return this.#runner.work + Math.round(SCOUT_TIME * this.#scout.work);
  }

  /** A long prefix earns as much play again, so that no job is mostly replaying. */
  get #hasTime(): boolean {
    const [work, frames] = [this.#runner.work - this.#prefixWork, this.#runner.frames - this.#prefixFrames];
    if (frames > 0 && this.#runner.frames >= this.#job.maxFrames) return false;
    const length = this.#job.target.cellSearch ? CELL_LENGTH : 1;
    return work < Math.max(length * JOB_WORK, this.#prefixWork) || (frames < length * MIN_FRAMES && work < MAX_WORK);
  }

  async #reach(index: number): Promise<Checkpoint | undefined> {
    const [runner, { start }] = [this.#runner, this.#job];
    if (start) await runner.resume({ chain: this.#known[0], snapshot: decodeDelta(this.#base, start.delta) });
    else if (!(await this.#observer.boot())) return undefined;
    if (runner.replay(this.#known.slice(1, index + 1))) return undefined;
    runner.forget();
    this.#observer.arrive(this.#known[index]);
    const from = runner.checkpoint(this.#known[index]);
    if (!start || index > 0) this.#kept.push(from);
    [this.#prefixWork, this.#prefixFrames] = [runner.work, runner.frames];
    return from;
  }

  #takeAdvance(): boolean {
    const { hasAdvanced } = this.#observer;
    this.#observer.hasAdvanced = false;
    return hasAdvanced;
  }

  #playAndLook(move: Move): boolean {
    const isAlive = this.#observer.play(move);
    if (isAlive) this.#observer.look();
    return isAlive;
  }

  /** New code often draws a new screen, though not always at once, so the picture is taken as a try ends. */
  #takeScreen(): void {
    if (this.#screen && !this.#observer.hasNewCode) return;
    this.#observer.hasNewCode = false;
    const { depth } = this.#observer.chain;
    this.#screen = { memory: this.#runner.machine.memory.slice(0, PROGRAM_MEMORY), depth };
  }

  async #climb(from: Checkpoint, isAfresh = false): Promise<void> {
    const [observer, runner, random] = [this.#observer, this.#runner, this.#random];
    const patience = pick(random, PATIENCE);
    let [furthest, bestLevel] = [from, isAfresh ? 0 : Number.POSITIVE_INFINITY];
    let advancedAt = { work: runner.work, frames: runner.frames };
    // Most cells lead nowhere, and the next job can start from another.
    const isStuck = (): boolean =>
      !!this.#job.target.cellSearch &&
      runner.work - advancedAt.work > STUCK_WORK &&
      runner.frames - advancedAt.frames > MIN_FRAMES;
    while (this.#hasTime) {
      const moves = random(5)
        ? styledMoves(random, this.#job.style, furthest.chain)
        : repeating(random, furthest.chain);
      let [left, isAlive] = [patience + random(patience), true];
      for (const move of moves) {
        isAlive = this.#playAndLook(move);
        if ((this.#takeAdvance() || observer.targetLevel > bestLevel) && isAlive) {
          bestLevel = Math.max(bestLevel, observer.targetLevel);
          [furthest, left] = [runner.checkpoint(observer.chain), left + 2];
          advancedAt = { work: runner.work, frames: runner.frames };
        }
        if (!isAlive || --left === 0 || !this.#hasTime) break;
      }
      if (isAlive) this.#takeScreen();
      if (!this.#hasTime || isStuck()) break;
      await observer.resume(furthest);
    }
    if (furthest !== from) this.#kept.push(furthest);
  }

  async #edit(from: Checkpoint, tail: Move[]): Promise<void> {
    const [observer, random, { style }] = [this.#observer, this.#random, this.#job];
    let [best, bestLevel, bestDepth] = [tail, observer.recordOfTarget, this.#known[this.#known.length - 1].depth];
    for (let isFirst = true; this.#hasTime; isFirst = false) {
      const moves = isFirst ? asTaps(from.chain, best) : mutated(random, style, best);
      const more = styledMoves(random, style, moves.at(-1) ?? from.chain);
      for (let count = isFirst || random(4) ? 0 : 3; count > 0; count--) moves.push(more.next().value);
      for (const [index, move] of moves.entries()) {
        const level = observer.targetLevel;
        if (!observer.play(move)) break;
        const { targetLevel, chain, hasNewCode } = observer;
        // Taking ties lets the moves drift towards a tidy series, in which one change alters one press.
        const isTie = targetLevel > level && targetLevel === bestLevel && (isFirst || chain.depth <= bestDepth);
        if (isTie) observer.tie(chain);
        if (!isTie && !hasNewCode && targetLevel <= bestLevel) continue;
        [best, bestDepth] = [moves.slice(0, index + 1), chain.depth];
        // The target says nothing of the way to new code, so after that only newer code counts.
        bestLevel = hasNewCode ? Number.POSITIVE_INFINITY : targetLevel;
        observer.hasNewCode = false;
      }
      if (this.#hasTime) await observer.resume(from);
    }
  }

  /** The scout plays ahead, and only its stretches with news are played again and observed. */
  async #roam(from: Checkpoint, limits: { work: number; frames: number }): Promise<void> {
    const [scout, observer, { maxFrames, style }] = [this.#scout, this.#observer, this.#job];
    const source = styledMoves(this.#random, style, from.chain);
    const framesLeft = (): number => Math.min(limits.frames - scout.frames, maxFrames - this.#frames);
    let at = from;
    await scout.resume(at);
    do {
      const { moves, end, hasNews } = scoutStretch(scout, observer, at.chain, source, framesLeft());
      if (hasNews || end.depth >= this.#maxDepth) {
        this.#kept.push(at);
        await observer.resume(at);
        if (!moves.every((move) => this.#playAndLook(move))) return;
        this.#takeScreen();
      }
      at = scout.checkpoint(hasNews ? observer.chain : end);
    } while (framesLeft() > 0 && this.#work - this.#prefixWork < limits.work);
    await observer.resume(at);
    observer.lookAtDisk();
    this.#playOn([]);
  }

  *#randomMoves(): Generator<Move> {
    for (const move of styledMoves(this.#random, this.#job.style, this.#observer.chain)) {
      if (!this.#hasTime) return;
      yield move;
    }
  }

  #playOn(moves: Iterable<Move>): void {
    for (const move of moves) if (!this.#playAndLook(move)) return;
    this.#takeScreen();
    this.#end = this.#observer.chain;
    this.#kept.push(this.#runner.checkpoint(this.#end));
  }

  /** It plays on a little between surveys, since a wall or a cutscene may hide what a button does. */
  async #survey(from: Checkpoint): Promise<void> {
    const moves = styledMoves(this.#random, this.#job.style, from.chain);
    for (let at = from; await this.#tryEachButton(at); at = this.#runner.checkpoint(this.#observer.chain)) {
      if (!this.#hasTime) return;
      for (let count = 0; count < SURVEY.movesBetween; count++) if (!this.#playAndLook(moves.next().value)) return;
    }
  }

  /** Returns whether the game outlived them all. It is then back at `from`. */
  async #tryEachButton(from: Checkpoint): Promise<boolean> {
    const observer = this.#observer;
    const states = [observer.state.slice()];
    const idle = changed(from.chain, { pads: 0, clicks: 0, frames: SURVEY.released });
    for (const button of [0, ...BUTTONS]) {
      const held = changed(idle, { pads: button << (8 * this.#job.style.player), frames: SURVEY.held });
      if (![changed(idle, { frames: 1 }), held, idle].every((move) => observer.play(move))) return false;
      observer.look();
      states.push(observer.state.slice());
      await observer.resume(from);
    }
    const [, waited, ...pressed] = states;
    const words = new Set<number>();
    for (const state of pressed) forEachDifference(state, waited, PROGRAM_MEMORY / 4, (word) => words.add(word));
    // A button that changes more than this has begun a new scene, which says nothing of what it steers.
    if (words.size <= SURVEY.words)
      this.#surveys.push([...words].map((word) => [word, ...states.map((state) => state[word])]));
    return true;
  }
}
