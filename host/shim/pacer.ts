// Turns timestamps into frames that are due: 60 a second, spread as evenly as the display allows.
// It counts in whole numbers, because an engine may allocate for each fraction that it computes.
import { FRAME_RATE } from "../../assembly/abi.js";

export const FRAME_MS = 1000 / FRAME_RATE;
/** A longer gap, in frames, was a pause (a hidden tab, a sleeping device) and is not made up for. */
export const LONGEST_GAP = 15;

/** Time in here has a unit that divides both a millisecond and a frame. */
const MILLISECOND = 256 * FRAME_RATE;
const FRAME = 256 * 1000;

/** How far a timestamp may stray, in percent of a beat, and still count as on the beat. */
const JITTER = 75;
/** A display this close to the beat, in percent, sets the pace itself: a game 0.1% slow beats a skipped frame. */
const RATE_TOLERANCE = 2;

const quotient = (time: number, unit: number): number => (time > 0 ? (time - (time % unit)) / unit : 0);
const isNear = (time: number, beat: number, percent: number): boolean => Math.abs(time - beat) < (beat / 100) * percent;

/** Time is handed out in beats of 240, 120, 60 or 30 Hz, whichever is nearest to the rate of the calls. */
function beatFor(interval: number): number {
  const percent = quotient(interval, FRAME / 100);
  return percent < 35 ? FRAME / 4 : percent < 70 ? FRAME / 2 : percent < 170 ? FRAME : 2 * FRAME;
}

export class Pacer {
  #isStarted = false;
  /** The moment up to which time has been counted, in milliseconds. */
  #last = 0;
  /** The mean time between calls. */
  #interval = FRAME;
  /** Time that has passed but is less than a beat. It is negative when a beat was taken early. */
  #late = 0;
  /** Beats that do not yet make a whole frame. */
  #owed = 0;

  /** Makes the next call the first. */
  reset(): void {
    this.#isStarted = false;
  }

  /**
   * How many frames to run at `now`, in milliseconds. `isRefresh` says that this is a display's refresh, whose rate
   * may be followed. `busy` is how many of the milliseconds since the last call are known to be no pause.
   */
  due(now: number, isRefresh: boolean, busy: number): number {
    const elapsed = Math.round((now - this.#last) * MILLISECOND);
    if (!(this.#isStarted && Math.abs(elapsed) <= LONGEST_GAP * FRAME + busy * MILLISECOND)) {
      this.#isStarted = true;
      this.#last = now;
      this.#late = this.#owed = 0;
      return 1;
    }
    // What the rounding left out is counted next time.
    this.#last += elapsed / MILLISECOND;

    this.#interval += (elapsed - this.#interval) >> 6;
    const beat = beatFor(this.#interval);
    this.#late += elapsed;
    const beats = isNear(this.#late, beat, JITTER) ? 1 : quotient(this.#late + beat / 2, beat);
    this.#late -= beats * beat;
    if (isRefresh && isNear(this.#interval, beat, RATE_TOLERANCE)) this.#late -= this.#late >> 3;

    this.#owed += beats * beat;
    const frames = quotient(this.#owed, FRAME);
    this.#owed -= frames * FRAME;
    return frames;
  }
}
