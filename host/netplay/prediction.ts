// The machine that the player sees. It runs ahead of the confirmed game on guesses, and when one proves wrong it goes
// back to the confirmed state and runs the frames since then again. So it keeps no snapshots, and it never traces or saves.
import type { Machine, Tones } from "../machine/machine.js";
import { type FrameInput, isSameInput } from "../replay/input-log.js";
import { CartError } from "../wasm/cart-error.js";
import { MAX_PREDICTION } from "./ledger.js";
import { audibleCalls, type ToneCall, ToneFilter } from "./tone-filter.js";

export class Prediction {
  /** How often a guess has proved wrong, and how many frames were run again for that. */
  readonly counts = { rollbacks: 0, framesRunAgain: 0 };
  readonly #machine: Machine;
  readonly #filter = new ToneFilter();
  /** The inputs that it has run past the confirmed game. */
  #guesses: FrameInput[] = [];
  /** Whether its state does not follow from the confirmed one. */
  #isAstray = true;
  #hasGuessedWrong = false;
  /** The tones of the frames confirmed since the last `run`, which a wrong guess may have missed. */
  #confirmed: ToneCall[][] = [];

  constructor(machine: Machine) {
    this.#machine = machine;
  }

  get memory(): Uint8Array {
    return this.#machine.memory;
  }

  /** The confirmed game has been replaced. */
  reset(): void {
    this.#guesses = [];
    this.#confirmed = [];
    this.#isAstray = true;
  }

  /** The confirmed game has run one more frame. */
  confirm(input: FrameInput, tones: Tones): void {
    const guess = this.#guesses.shift();
    if (!guess) this.#isAstray = true;
    else if (!isSameInput(guess, input)) this.#hasGuessedWrong = true;
    if (this.#confirmed.push(audibleCalls(tones)) > MAX_PREDICTION) this.#confirmed.shift();
  }

  /** Runs to the end of `inputs`, which begin at `frame`, the next of `confirmed`. Returns the tones to start. */
  run(confirmed: Machine, frame: number, inputs: FrameInput[]): Tones {
    const guesses = this.#guesses;
    const isWrong = this.#hasGuessedWrong || guesses.some((guess, at) => inputs[at] && !isSameInput(guess, inputs[at]));
    if (isWrong) {
      this.counts.rollbacks++;
      this.counts.framesRunAgain += guesses.length;
    }
    if (isWrong || this.#isAstray) this.#goBack(confirmed, frame);
    this.#confirmed = [];
    for (const input of inputs.slice(this.#guesses.length)) this.#step(frame + this.#guesses.length, input);
    return this.#filter.take(frame + inputs.length);
  }

  #goBack(confirmed: Machine, frame: number): void {
    this.#machine.restore(confirmed.snapshot());
    this.#guesses = [];
    this.#isAstray = this.#hasGuessedWrong = false;
    const first = frame - this.#confirmed.length;
    this.#filter.rewind(first);
    for (const [index, calls] of this.#confirmed.entries()) this.#filter.add(first + index, calls);
  }

  #step(frame: number, input: FrameInput): void {
    this.#guesses.push(input);
    try {
      this.#machine.step(input);
      this.#filter.add(frame, audibleCalls(this.#machine.tones));
    } catch (error) {
      // A crash on a guess may never happen. If it does, the confirmed game meets it.
      if (!(error instanceof CartError)) throw error;
    }
  }
}
