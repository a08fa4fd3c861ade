// Runs stretches of a recording past a list of breakpoints. Its machine rests where it stopped, so a stretch that
// follows on from the last costs only its own frames.
import { lastWhere } from "../../arrays.js";
import { BOOT } from "../../timeline/moment.js";
import { heldAt, type Pace } from "../../timeline/pace.js";
import type { Breakpoint } from "../answers.js";
import { crashStepIn } from "../crash.js";
import type { Investigation } from "../investigation.js";
import { type HitListener, HitMachine } from "./hit-machine.js";

/** Hits are counted from the start of the recording. The counts are kept this often, so that is done only once. */
const FRAMES_BETWEEN_TALLIES = 256;
/** Frames that have never run are first run without probes, this many at a time, to learn of any crash. */
const FRAMES_AHEAD = 256;

export class HitScanner {
  readonly machine: HitMachine;
  readonly #investigation: Investigation;
  /** The counts before some frames, in order. There are none to keep if no breakpoint has a count. */
  readonly #tallies?: { frame: number; counts: number[] }[];
  /** The frame that the machine is ready to run. */
  #next?: number;

  constructor(investigation: Investigation, breakpoints: (Breakpoint | undefined)[]) {
    this.#investigation = investigation;
    this.machine = new HitMachine(investigation, breakpoints);
    const first = { frame: investigation.firstFrame, counts: [...this.machine.counts] };
    this.#tallies = this.machine.placed.some(({ count }) => count) ? [first] : undefined;
  }

  /** Whether no breakpoint could be set. */
  get isEmpty(): boolean {
    return this.machine.placed.every(({ triggers, write }) => triggers.length === 0 && !write);
  }

  /** The frame at which a stretch must begin to reach `frame`. It is earlier if hits have yet to be counted that far. */
  startFor(frame: number): number {
    const wanted = Math.max(frame, this.#investigation.firstFrame);
    if (!this.#tallies) return wanted;
    const tally = this.#tallies[lastWhere(this.#tallies, (each) => each.frame <= wanted)];
    return this.#next !== undefined && this.#next <= wanted ? Math.max(this.#next, tally.frame) : tally.frame;
  }

  /**
   * Tells `listener` of each hit from `first`, which `startFor` gave, to `last` or the end of the recording. It ends
   * early after a frame of which `afterFrame` says true. Cancelling takes effect only between frames.
   */
  async scan(
    first: number,
    last: number,
    listener: HitListener,
    afterFrame: (frame: number) => boolean,
    pace?: Pace,
  ): Promise<void> {
    const investigation = this.#investigation;
    const { recording, replayer } = investigation;
    const { machine } = this;
    const doneBy = (frame: number): number => (frame - first) / (Math.min(last, recording.last) - first + 1);
    for (let frame = first; frame <= Math.min(last, recording.last); frame++) {
      if (frame > recording.played) {
        const ahead = Math.min(frame + FRAMES_AHEAD, last, recording.last);
        replayer.giveBack(await replayer.take(ahead, heldAt(pace, doneBy(frame))));
        if (frame > recording.last) return;
      }
      const crash = frame === recording.crash?.frame ? await crashStepIn(investigation, frame) : undefined;
      const isReady = frame === this.#next;
      this.#next = undefined;
      if (!isReady) {
        await investigation.bringBefore(machine.cursor, frame, heldAt(pace, doneBy(frame)));
        const tally = this.#tallies?.findLast((each) => each.frame === frame);
        if (tally) machine.counts = [...tally.counts];
      }
      const booting = machine.run(frame, crash, listener);
      if (frame === BOOT) await booting;
      this.#next = machine.cursor.error ? undefined : frame + 1;
      this.#keepTally(frame + 1);
      if (afterFrame(frame)) return;
      const pause = pace?.(doneBy(frame + 1));
      if (pause) await pause;
    }
  }

  #keepTally(frame: number): void {
    const latest = this.#tallies?.at(-1);
    if (!latest || frame < latest.frame + FRAMES_BETWEEN_TALLIES) return;
    this.#tallies?.push({ frame, counts: [...this.machine.counts] });
  }
}
