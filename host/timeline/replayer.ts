// Plays one recording to any frame on spare machines, for questions and exports. Its jobs may overlap.
import type { Tones } from "../machine/machine.js";
import type { Synth } from "../machine/synth.js";
import type { CartError } from "../wasm/cart-error.js";
import { Cursor } from "./cursor.js";
import { heldAt, type Pace } from "./pace.js";
import type { Recording } from "./recording.js";

/** A spare cursor stays where it was left, which is often near the next job. */
const MAX_SPARE_CURSORS = 3;

/** What a frame left. The arrays are live, so copy what you keep. */
export interface Visited {
  readonly frame: number;
  readonly memory: Uint8Array;
  readonly disk: Uint8Array;
  readonly tones: Tones;
  readonly traces: readonly string[];
  readonly error?: CartError;
}

export class Replayer {
  readonly #spare: Cursor[] = [];

  constructor(readonly recording: Recording) {}

  /** Hands over a cursor that has reached `frame`, or a crash before it. */
  async take(frame: number, pace?: Pace): Promise<Cursor> {
    const distance = (cursor: Cursor): number => (cursor.isAtOrBefore(frame) ? frame - cursor.frame : 2 ** 32);
    const cursor = this.#spare.sort((a, b) => distance(b) - distance(a)).pop() ?? new Cursor(this.recording);
    try {
      await cursor.reach(frame, pace);
    } catch (error) {
      this.giveBack(cursor);
      throw error;
    }
    return cursor;
  }

  giveBack(cursor: Cursor): void {
    if (this.#spare.length < MAX_SPARE_CURSORS) this.#spare.push(cursor);
  }

  /** Lends `work` a cursor that has just run `frame`. It is a `RangeError` if the recording has no such frame. */
  async after<Result>(frame: number, work: (cursor: Cursor) => Result | Promise<Result>, pace?: Pace): Promise<Result> {
    this.recording.check(frame);
    const cursor = await this.take(frame, pace);
    try {
      this.recording.check(frame);
      return await work(cursor);
    } finally {
      this.giveBack(cursor);
    }
  }

  /** Runs the frames that have not run yet, to learn their costs, their traces and any crash. */
  async catchUp(pace?: Pace): Promise<void> {
    this.giveBack(await this.take(this.recording.last, pace));
  }

  /** Shows `visitor` each frame of a stretch, both ends included, as far as there are any. */
  async visit(from: number, to: number, visitor: (visited: Visited) => void, pace?: Pace): Promise<void> {
    const [first, last] = [Math.max(from, this.recording.start + 1), Math.min(to, this.recording.last)];
    if (first > last) return;
    const cursor = await this.take(first - 1, heldAt(pace, 0));
    await cursor.runTo(last, () => {
      visitor(cursor);
      return pace?.((cursor.frame - first + 1) / (last - first + 1));
    });
    this.giveBack(cursor);
  }

  /** A new synthesiser that has rendered `frame`, so that a stretch begins with the tones that were sounding. */
  synthAfter(frame: number, pace?: Pace): Promise<Synth> {
    const nearest = this.recording.nearest(frame);
    return this.after(nearest, ({ lastTones }) => lastTones.synthAfter(nearest), pace);
  }
}
