// The `tone` import. It only lists the calls: a Synth turns them into samples where sound is wanted.
import type { CallGuard } from "./call-guard.js";
import { CALL_PRICE, MAX_TONES } from "./limits.js";
import type { Tones } from "./machine.js";

const CHANNEL_BITS = 3;

export class ToneList implements Tones {
  readonly #guard: CallGuard;
  count = 0;
  values = new Int32Array(64);

  readonly imports = {
    tone: (frequency: number, duration: number, volume: number, flags: number): void => {
      this.#guard.spend("tone", CALL_PRICE);
      const at = 4 * this.#placeFor(flags);
      if (at === this.values.length) {
        const larger = new Int32Array(2 * at);
        larger.set(this.values);
        this.values = larger;
      }
      this.values[at] = frequency;
      this.values[at + 1] = duration;
      this.values[at + 2] = volume;
      this.values[at + 3] = flags;
    },
  };

  constructor(guard: CallGuard) {
    this.#guard = guard;
  }

  /** Starts over from a `copy`. The buffer never shrinks, so that fits. */
  resetTo(values: Int32Array): void {
    this.values.set(values);
    this.count = values.length / 4;
  }

  copy(): Int32Array {
    return this.values.slice(0, 4 * this.count);
  }

  /** Past the limit a tone takes the place of the last on its channel, which it would have silenced anyway. */
  #placeFor(flags: number): number {
    for (let place = MAX_TONES; place < this.count; place++) {
      if ((this.values[4 * place + 3] & CHANNEL_BITS) === (flags & CHANNEL_BITS)) return place;
    }
    return this.count++;
  }
}
