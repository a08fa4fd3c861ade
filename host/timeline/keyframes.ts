// The saved states from which a recording is run again. All but the first can be dropped: that costs time, never a frame.

import { lastWhere } from "../arrays.js";
import { ARRAY_OVERHEAD } from "../replay/byte-table.js";
import { decodeDelta, encodeDelta } from "./delta.js";

/** Thinning spares this many of the newest, since the recent past is visited most. */
const SPARED = 32;

export interface Keyframe {
  frame: number;
  delta: Uint8Array;
}

const sizeOf = ({ delta }: Keyframe): number => delta.length + ARRAY_OVERHEAD;

export class Keyframes {
  readonly #base: Uint8Array;
  /** In order of frame. */
  readonly #kept: Keyframe[] = [];
  #deltaSize = 0;

  /** States are stored as their differences from `base`. */
  constructor(base: Uint8Array) {
    this.#base = base;
  }

  /** The bytes that it holds. */
  get size(): number {
    return this.#base.length + this.#deltaSize;
  }

  add(frame: number, state: Uint8Array): void {
    this.#keep({ frame, delta: encodeDelta(this.#base, state) });
  }

  /** The latest that is earlier than `frame`, or else the first. */
  before(frame: number): Keyframe {
    return this.#kept[lastWhere(this.#kept, (keyframe) => keyframe.frame < frame)] ?? this.#kept[0];
  }

  stateOf({ delta }: Keyframe): Uint8Array {
    return decodeDelta(this.#base, delta);
  }

  /** A list that shares those of `frame` and before. */
  upTo(frame: number): Keyframes {
    const copy = new Keyframes(this.#base);
    for (const keyframe of this.#kept) if (keyframe.frame <= frame) copy.#keep(keyframe);
    return copy;
  }

  /** Drops those that leave the shortest gaps, until the rest fit in `room` bytes. */
  thin(room: number): void {
    const kept = this.#kept;
    const gapWithout = (index: number): number => kept[index + 1].frame - kept[index - 1].frame;
    while (this.size > room && kept.length > 1) {
      const candidates = kept.length - Math.min(SPARED, kept.length >> 1);
      let cheapest = 1;
      for (let index = 2; index < candidates; index++) if (gapWithout(index) < gapWithout(cheapest)) cheapest = index;
      this.#drop(cheapest);
    }
  }

  #keep(keyframe: Keyframe): void {
    this.#kept.push(keyframe);
    this.#deltaSize += sizeOf(keyframe);
  }

  #drop(index: number): void {
    this.#deltaSize -= sizeOf(this.#kept.splice(index, 1)[0]);
  }
}
