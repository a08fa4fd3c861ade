// What log points print over a whole recording. Asked again after it has grown, it runs only the new frames.
import type { Pace } from "../../timeline/pace.js";
import type { Breakpoint, Log } from "../answers.js";
import type { Investigation } from "../investigation.js";
import { Turns } from "../turns.js";
import type { HitListener } from "./hit-machine.js";
import { HitScanner } from "./hit-scanner.js";

const MAX_ENTRIES = 100_000;
const MAX_TEXT = 500;

export class Logbook {
  readonly #scanner: HitScanner;
  readonly #turns = new Turns();
  readonly #entries: Log["entries"] = [];
  #isComplete = true;
  #nextFrame: number;

  constructor(investigation: Investigation, breakpoints: Breakpoint[]) {
    const logging = breakpoints.map((breakpoint) => (breakpoint.log === undefined ? undefined : breakpoint));
    this.#scanner = new HitScanner(investigation, logging);
    this.#nextFrame = investigation.firstFrame;
  }

  read(pace?: Pace): Promise<Log> {
    const afterFrame = (frame: number): boolean => {
      this.#nextFrame = frame + 1;
      return !this.#isComplete;
    };
    return this.#turns.take(async () => {
      if (this.#isComplete && !this.#scanner.isEmpty) {
        await this.#scanner.scan(this.#nextFrame, Infinity, this.#note, afterFrame, pace);
      }
      return { entries: [...this.#entries], complete: this.#isComplete };
    });
  }

  readonly #note: HitListener = ({ breakpoint, step, error, check }, stopped) => {
    this.#isComplete = this.#entries.length < MAX_ENTRIES;
    if (!this.#isComplete) return;
    const text = error === undefined ? (check.template?.format(stopped) ?? "") : `<${error}>`;
    const moment = { frame: this.#scanner.machine.cursor.frame, step };
    this.#entries.push({ moment, breakpoint, text: text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT)}…` : text });
  };
}
