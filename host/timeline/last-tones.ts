// The latest tone of each channel. The machine keeps no sound, and this is enough to pick it up at any frame.
import type { Tones } from "../machine/machine.js";
import { createSynth, type Synth } from "../machine/synth.js";
import { CHANNEL_NAMES, channelOf } from "../machine/tone-fields.js";

const CHANNELS = CHANNEL_NAMES.length;
const ARGUMENTS = 4;
/** For each channel: the tone's arguments, and the frame that played it. */
const WORDS = ARGUMENTS + 1;
/** Attack, decay, sustain and release are a byte each. The frame after them may still fade. */
const LONGEST_TONE = 4 * 255 + 1;
const NEVER = -LONGEST_TONE - 2;

export const LAST_TONES_SIZE = 4 * CHANNELS * WORDS;

export class LastTones {
  readonly #words = new Int32Array(CHANNELS * WORDS).fill(NEVER);
  readonly bytes = new Uint8Array(this.#words.buffer);

  clear(): void {
    this.#words.fill(NEVER);
  }

  note(frame: number, { count, values }: Tones): void {
    for (let tone = 0; tone < count * ARGUMENTS; tone += ARGUMENTS) {
      const at = channelOf(values[tone + 3]) * WORDS;
      for (let word = 0; word < ARGUMENTS; word++) this.#words[at + word] = values[tone + word];
      this.#words[at + ARGUMENTS] = frame;
    }
  }

  /** A synthesiser that has rendered `frame`. Only the phases of its waves differ from one that ran all along. */
  async synthAfter(frame: number): Promise<Synth> {
    const sounding = Array.from({ length: CHANNELS }, (_, channel) => ({
      values: this.#words.slice(channel * WORDS, channel * WORDS + ARGUMENTS),
      since: this.#words[channel * WORDS + ARGUMENTS],
    })).filter(({ since }) => frame - since <= LONGEST_TONE);
    const synth = await createSynth();
    for (let at = Math.min(...sounding.map(({ since }) => since)); at <= frame; at++) {
      const begun = sounding.filter(({ since }) => since === at);
      synth.render({ count: begun.length, values: Int32Array.from(begun.flatMap(({ values }) => [...values])) });
    }
    return synth;
  }
}
