// The `tone` import. It only lists the calls: a Synth turns them into samples where sound is wanted.
import { type Fault, hang } from "./faults.js";
import { MAX_TONES } from "./limits.js";
import type { Tones } from "./machine.js";

export class ToneList implements Tones {
  readonly #fail: (fault: Fault) => never;
  count = 0;
  values = new Int32Array(64);

  readonly imports = {
    tone: (frequency: number, duration: number, volume: number, flags: number): void => {
      if (this.count === MAX_TONES) this.#fail(hang(`played more than ${MAX_TONES} tones`, "tone"));
      const at = 4 * this.count++;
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

  constructor(fail: (fault: Fault) => never) {
    this.#fail = fail;
  }

  /** Starts over from a `copy`. The buffer never shrinks, so that fits. */
  resetTo(values: Int32Array): void {
    this.values.set(values);
    this.count = values.length / 4;
  }

  copy(): Int32Array {
    return this.values.slice(0, 4 * this.count);
  }
}
