// Chooses the tones that are heard when frames run more than once.
//
// The synthesiser never goes back. A tone that a corrected frame makes again is not started twice, even if the
// correction has moved it by a few frames. One that the guess had missed starts late, unless it is stale by then.

import type { Tones } from "../machine/machine.js";
import { MAX_PREDICTION } from "./ledger.js";

/** A tone this many frames from an equal one that was undone is the same sound. One this old is not started. */
const TONE_SLACK = 20;
const CHANNELS = 4;

/** The four numbers of a `tone` call. */
export type ToneCall = number[];

const channelOf = (call: ToneCall): number => call[3] % CHANNELS;

/** A frame's last call on each channel, which is the one that sounds. */
export function audibleCalls({ count, values }: Tones): ToneCall[] {
  const last = new Map<number, number>();
  for (let at = 0; at < 4 * count; at += 4) last.set((values[at + 3] >>> 0) % CHANNELS, at);
  return [...last.values()].map((at) => [values[at], values[at + 1], values[at + 2], values[at + 3] >>> 0]);
}

interface Heard {
  frame: number;
  call: ToneCall;
  /** Its frame has been rolled back, and no frame has made it since. */
  isUndone: boolean;
}

export class ToneFilter {
  #heard: Heard[] = [];
  /** By channel. */
  readonly #due = new Map<number, Heard>();

  /** The frames from `frame` on are about to run again. */
  rewind(frame: number): void {
    for (const heard of this.#heard) heard.isUndone ||= heard.frame >= frame;
  }

  add(frame: number, calls: ToneCall[]): void {
    for (const call of calls) {
      const distance = (heard: Heard) => Math.abs(heard.frame - frame);
      const [same] = this.#heard
        .filter((heard) => heard.isUndone && distance(heard) <= TONE_SLACK)
        .filter((heard) => heard.call.every((value, index) => value === call[index]))
        .sort((a, b) => distance(a) - distance(b));
      if (same) {
        Object.assign(same, { frame, isUndone: false });
        // This one has been heard, and an earlier one that started now would cut it off.
        this.#due.delete(channelOf(call));
      } else {
        const heard = { frame, call, isUndone: false };
        this.#heard.push(heard);
        this.#due.set(channelOf(call), heard);
      }
    }
  }

  /** The tones to start now that the game has run up to `frame`. */
  take(frame: number): Tones {
    const due = [...this.#due.values()].filter((heard) => heard.frame >= frame - TONE_SLACK);
    this.#due.clear();
    this.#heard = this.#heard.filter((heard) => heard.frame >= frame - MAX_PREDICTION - TONE_SLACK);
    return { count: due.length, values: Int32Array.from(due.flatMap(({ call }) => call)) };
  }
}
