// Makes a replay as short and plain as it can be while its last frame still does the same.

import {
  type Chain,
  changed,
  extend,
  IDLE,
  inputOf,
  isSameInput,
  type Move,
  type Origin,
  packMoves,
  rootOf,
  unpackMoves,
} from "./chain.js";
import type { ShrinkJob, ShrinkResult } from "./job.js";
import type { Checkpoint, Runner } from "./runner.js";
import { BUTTONS } from "./styles.js";

/** Joins neighbours with the same input, so that a move is a line of the file. */
function joined(moves: Move[]): Move[] {
  const lines: Move[] = [];
  for (const move of moves) {
    const last = lines.at(-1);
    if (last && isSameInput(last, move)) last.frames += move.frames;
    else lines.push(changed(move));
  }
  return lines;
}

/** Gives the mouse of the line before `index` to that line and to all after it that leave the mouse where it is. */
function unmoved(lines: Move[], index: number): Move[] {
  const [{ x, y }, moved] = [lines[index - 1] ?? IDLE, lines[index]];
  const next = lines.findIndex((line, at) => at > index && (line.x !== moved.x || line.y !== moved.y));
  return lines.map((line, at) => (at >= index && (next < 0 || at < next) ? changed(line, { x, y }) : line));
}

const PAD_BITS = [0, 8, 16, 24].flatMap((shift) => BUTTONS.map((button) => button << shift));

/** Ways to take one kind of input out of a line, the boldest first. */
const REMOVALS: ((line: Move) => Move)[] = [
  (line) => changed(IDLE, { frames: line.frames }),
  (line) => changed(line, { x: 0, y: 0, clicks: 0 }),
  (line) => changed(line, { pads: 0 }),
  (line) => changed(line, { pads: line.pads & 255 }),
  (line) => changed(line, { clicks: 0 }),
  (line) => changed(line, { clicks: line.clicks & 1 }),
  ...[0, 8, 16, 24].map((shift) => (line: Move) => changed(line, { pads: line.pads & ~(255 << shift) })),
  ...PAD_BITS.map((bit) => (line: Move) => changed(line, { pads: line.pads & ~bit })),
];
/** The first two move the mouse, which within a replay would add words to the next line. */
const LINE_REMOVALS = REMOVALS.slice(2);

const MAX_CHECKPOINTS = 64;

export class Shrinker {
  readonly #runner: Runner;
  readonly #job: ShrinkJob;
  readonly #skipShrinking: Int32Array;
  #origin: Origin;
  #lines: Move[];
  /** By how many lines lead there. They spare a try the lines before its change. */
  readonly #checkpoints = new Map<number, Checkpoint>();
  #successes = 0;
  /** Of the stop that it must keep. */
  #key?: string;

  constructor(runner: Runner, skipShrinking: Int32Array, job: ShrinkJob) {
    [this.#runner, this.#skipShrinking, this.#job] = [runner, skipShrinking, job];
    this.#origin = job.origin;
    this.#lines = joined(unpackMoves(job.moves));
  }

  async run(): Promise<ShrinkResult> {
    const [runner, { outcome }] = [this.#runner, this.#job];
    if ("hang" in outcome) this.#key = outcome.hang;
    // The key of a crash is an offset, which differs from one build to another.
    if ("crash" in outcome) this.#key = ((await runner.boot(this.#origin)) ?? runner.replay(this.#lines))?.key;
    return this.#shrink();
  }

  async #shrink(): Promise<ShrinkResult> {
    await this.#dropSave();
    if (this.#lines.length === 0 || (await this.#runner.boot(this.#origin))) return this.#result(true);
    this.#checkpoints.set(0, this.#runner.checkpoint(rootOf(this.#origin)));
    for (let before = -1; before < this.#successes && this.#hasTime; ) {
      before = this.#successes;
      for (const removal of REMOVALS) await this.#try(this.#lines.map(removal));
      for (let size = this.#lines.length >> 1; size > 1; size >>= 1) await this.#dropRuns(size);
      await this.#dropLines();
      // Polish is wasted on lines that may yet go.
      if (this.#successes > before) continue;
      const isMinimal = this.#hasTime;
      for (let index = 0; index < this.#lines.length && this.#hasTime; index++) await this.#polish(index);
      // The save may have mattered only to lines that have now gone.
      if (this.#successes === before) return (await this.#dropSave()) ? this.#shrink() : this.#result(isMinimal);
    }
    return this.#result(false);
  }

  /** Returns whether it has taken the save away, since the outcome comes without it too. */
  async #dropSave(): Promise<boolean> {
    if (this.#origin.disk.length === 0) return false;
    const origin = { ...this.#origin, disk: new Uint8Array() };
    const stop = await this.#runner.boot(origin);
    this.#runner.forget();
    const lines = stop ? stop.key === this.#key && [] : this.#playToOutcome(this.#lines);
    if (!lines) return false;
    [this.#origin, this.#lines] = [origin, lines];
    this.#checkpoints.clear();
    return true;
  }

  #result(isMinimal: boolean): ShrinkResult {
    return { origin: this.#origin, moves: packMoves(this.#lines), isMinimal };
  }

  get #hasTime(): boolean {
    return this.#runner.work < this.#job.maxWork && Atomics.load(this.#skipShrinking, 0) === 0;
  }

  /** Where timing matters a run of lines cannot go, but it may become one line of waiting, or of its first input. */
  async #dropRuns(size: number): Promise<void> {
    for (let index = 0; index < this.#lines.length && this.#hasTime; ) {
      const lines = this.#lines;
      if (await this.#try(lines.toSpliced(index, size))) continue;
      const frames = lines.slice(index, index + size).reduce((sum, line) => sum + line.frames, 0);
      const wait = changed(lines[index - 1] ?? IDLE, { pads: 0, clicks: 0, frames });
      index += (await this.#try(lines.toSpliced(index, size, wait))) ? 1 : size;
    }
  }

  async #dropLines(): Promise<void> {
    for (let index = 0; index < this.#lines.length && this.#hasTime; ) {
      const lines = this.#lines;
      const [line, previous] = [lines[index], lines[index - 1] ?? IDLE];
      const movesMouse = line.x !== previous.x || line.y !== previous.y;
      const isGone =
        (await this.#try(lines.toSpliced(index, 1))) ||
        // In the file, a move of the mouse goes with its line.
        (movesMouse && (await this.#try(unmoved(lines, index).toSpliced(index, 1)))) ||
        // A press goes with its release.
        (await this.#try(lines.toSpliced(index, 2))) ||
        (index > 0 && (await this.#try(lines.with(index, changed(previous, { frames: line.frames })))));
      if (!isGone) index++;
    }
  }

  /** Takes needless words out of a line, and finds the fewest frames that it can last. */
  async #polish(index: number): Promise<void> {
    const count = this.#lines.length;
    const change = (edit: (line: Move) => Move): Promise<boolean> | false =>
      this.#lines.length === count && this.#try(this.#lines.with(index, edit(this.#lines[index])));
    await this.#try(unmoved(this.#lines, index));
    for (const removal of LINE_REMOVALS) await change(removal);
    if (await change((line) => changed(line, { frames: 1 }))) return;
    for (let cut = (this.#lines[index]?.frames ?? 0) >> 1; cut > 0; cut >>= 1) {
      await change((line) => changed(line, { frames: Math.max(1, line.frames - cut) }));
    }
  }

  /** Keeps the candidate, cut where it has its outcome, if it has it at all. */
  async #try(candidate: Move[]): Promise<boolean> {
    if (!this.#hasTime) return false;
    const [runner, lines, old] = [this.#runner, joined(candidate), this.#lines];
    const isKept = (line: Move, at: number) =>
      at < old.length && isSameInput(line, old[at]) && line.frames === old[at].frames;
    const shared = lines.findIndex((line, at) => !isKept(line, at));
    // The outcome comes only on the very last frame, so no mere beginning of the lines has it.
    if (shared < 0) return false;

    const from = Math.max(...[...this.#checkpoints.keys()].filter((count) => count <= shared));
    const checkpoint = this.#checkpoints.get(from) as Checkpoint;
    await runner.resume(checkpoint);
    if (from < shared) {
      const between = lines.slice(from, shared);
      runner.replay(between);
      runner.forget();
      if (this.#checkpoints.size > MAX_CHECKPOINTS) this.#dropCheckpoints(0);
      this.#checkpoints.set(
        shared,
        runner.checkpoint(between.reduce<Chain>((chain, line) => extend(chain, line), checkpoint.chain)),
      );
    }
    const rest = this.#playToOutcome(lines.slice(shared));
    if (!rest) return false;
    this.#lines = [...lines.slice(0, shared), ...rest];
    this.#dropCheckpoints(shared);
    this.#successes++;
    return true;
  }

  #dropCheckpoints(after: number): void {
    for (const count of this.#checkpoints.keys()) if (count > after) this.#checkpoints.delete(count);
  }

  #playToOutcome(lines: Move[]): Move[] | undefined {
    const [runner, { outcome }] = [this.#runner, this.#job];
    for (const [index, line] of lines.entries()) {
      const input = inputOf(line);
      for (let frames = 1; frames <= line.frames; frames++) {
        const stop = runner.step(input);
        const isReached = "cost" in outcome ? !stop && runner.cost >= outcome.cost : stop && stop.key === this.#key;
        if (isReached) return [...lines.slice(0, index), changed(line, { frames })];
        if (stop) return undefined;
        // A hang is known by the turns of its own frame.
        if ("hang" in outcome) runner.report();
      }
    }
    return undefined;
  }
}
