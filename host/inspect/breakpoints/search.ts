// Finds the next hit of a list of breakpoints, or the previous one.
import { compareMoments, type Moment } from "../../timeline/moment.js";
import { heldAt, type Pace } from "../../timeline/pace.js";
import type { Breakpoint, Hit } from "../answers.js";
import { crashStepIn } from "../crash.js";
import type { Investigation } from "../investigation.js";
import { isOwn } from "../stepping/lines.js";
import { Turns } from "../turns.js";
import type { Passed } from "./hit-machine.js";
import { HitScanner } from "./hit-scanner.js";

/** Frames only run forwards, so a search backwards takes stretches that begin at this length and double. */
const FIRST_STRETCH = 16;

export class HitSearch {
  readonly #investigation: Investigation;
  readonly #scanner: HitScanner;
  readonly #turns = new Turns();

  constructor(investigation: Investigation, breakpoints: Breakpoint[]) {
    this.#investigation = investigation;
    const stopping = breakpoints.map((breakpoint) => (breakpoint.log === undefined ? breakpoint : undefined));
    this.#scanner = new HitScanner(investigation, stopping);
  }

  /** The first after `from`, and no later than `until`. */
  next(from: Moment, until: Moment = { frame: Infinity }, pace?: Pace): Promise<Hit | undefined> {
    return this.#turns.take(async () => {
      const first = from.frame + Number(from.step === undefined);
      if (this.#scanner.isEmpty || first > this.#investigation.recording.last) return undefined;
      const isWithin = (moment: Moment) => compareMoments(moment, from) > 0 && compareMoments(moment, until) <= 0;
      return this.#find(this.#scanner.startFor(first), until.frame, "first", isWithin, pace);
    });
  }

  /** The last before `from`, and no earlier than `until`. */
  previous(from: Moment, until: Moment = { frame: -Infinity }, pace?: Pace): Promise<Hit | undefined> {
    return this.#turns.take(async () => {
      if (this.#scanner.isEmpty) return undefined;
      const step = from.step ?? (await crashStepIn(this.#investigation, from.frame, heldAt(pace, 0)));
      const here = { ...from, step };
      const isWithin = (moment: Moment) => compareMoments(moment, here) < 0 && compareMoments(moment, until) >= 0;
      const earliest = Math.max(this.#investigation.firstFrame, until.frame);
      for (let last = from.frame, length = FIRST_STRETCH; last >= earliest; length *= 2) {
        const first = this.#scanner.startFor(Math.max(earliest, last - length + 1));
        const [behind, frames, all] = [from.frame - last, last - first + 1, from.frame - Math.min(first, earliest) + 1];
        const part: Pace | undefined = pace && ((done) => pace((behind + done * frames) / all));
        const hit = await this.#find(first, last, "last", isWithin, part);
        if (hit) return hit;
        last = first - 1;
      }
      return undefined;
    });
  }

  /** The moments of all the hits in one frame, in order. */
  within(frame: number, pace?: Pace): Promise<Moment[]> {
    return this.#turns.take(async () => {
      const moments: Moment[] = [];
      const { machine } = this.#scanner;
      const note = ({ step }: Passed) => void (machine.cursor.frame === frame && moments.push({ frame, step }));
      if (!this.#scanner.isEmpty)
        await this.#scanner.scan(this.#scanner.startFor(frame), frame, note, () => false, pace);
      return moments;
    });
  }

  async #find(
    first: number,
    last: number,
    which: "first" | "last",
    isWithin: (moment: Moment) => boolean,
    pace?: Pace,
  ): Promise<Hit | undefined> {
    const { machine } = this.#scanner;
    let found: { frame: number; passed: Passed } | undefined;
    const listener = (passed: Passed): void => {
      const { frame } = machine.cursor;
      // Of the breakpoints that are hit at one moment, both directions name the first.
      const isKept = found && (which === "first" || (found.frame === frame && found.passed.step === passed.step));
      if (!isKept && isWithin({ frame, step: passed.step })) found = { frame, passed };
    };
    await this.#scanner.scan(first, last, listener, () => which === "first" && found !== undefined, pace);
    if (!found) return undefined;
    const hit = machine.describe(found.frame, found.passed);
    if (!hit.change || isOwn(hit)) return hit;
    // A setter or a `memcpy` wrote it, and only the stack tells which line of the game called that.
    const location = await this.#investigation.locate({ frame: found.frame, step: found.passed.step }, heldAt(pace, 1));
    return { ...hit, site: location?.site ?? hit.site };
  }
}
