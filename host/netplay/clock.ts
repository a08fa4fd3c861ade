// Keeps this page's frames level with the other players', whatever their displays and crystals do.
//
// Each input tells how far its sender has come, and both delays tell how long ago that was. A page that is ahead of the
// others leaves out a frame now and then, and one that is behind runs an extra one.
import { FRAME_RATE } from "../../assembly/abi.js";

const framesIn = (milliseconds: number): number => (milliseconds * FRAME_RATE) / 1000;

/** Jitter only ever delays a message, so of the samples in this many milliseconds the quickest is believed. */
const INPUT_WINDOW = 1000;
const PING_WINDOW = 3000;
/** Players share up to this many frames of one player's way to the relay. That player alone bears the rest. */
const SHARED_LAG = 8;
/** In frames: a lead that is left alone, and a lag that is made up at once. */
const TOLERANCE = 1.5;
const JUMP = 10;
/** How many ticks pass between two corrections. */
const TICKS_PER_CORRECTION = 6;
/** A player is taken to be at most this many frames past their last input, in case they have stopped. */
const MAX_UNHEARD = 6;

const sharedLag = (delay: number): number => Math.min(framesIn(delay) / 2, SHARED_LAG);

class Samples {
  #samples: { time: number; value: number }[] = [];

  add(time: number, value: number, window: number): void {
    // One that is older and no larger can never be the largest again.
    this.#samples = this.#samples.filter((sample) => sample.time > time - window && sample.value > value);
    this.#samples.push({ time, value });
  }

  get largest(): number {
    return this.#samples[0]?.value ?? 0;
  }
}

export class MatchClock {
  readonly #pings = new Samples();
  /** By pad: their last frame, and the frame that they would have been on at time 0. */
  readonly #players = new Map<number, { last: number; origins: Samples }>();
  #ticksSinceCorrection = 0;

  /** The round trip to the relay, in milliseconds. */
  get delay(): number {
    return Math.abs(this.#pings.largest);
  }

  notePing(now: number, roundTrip: number): void {
    this.#pings.add(now, -roundTrip, PING_WINDOW);
  }

  /** `delay` is that player's round trip. */
  noteInput(now: number, pad: number, frame: number, delay: number): void {
    const origins = this.#players.get(pad)?.origins ?? new Samples();
    const last = frame + sharedLag(delay);
    origins.add(now, last - framesIn(now), INPUT_WINDOW);
    this.#players.set(pad, { last, origins });
  }

  /** A player has stopped, so what was known of their pace no longer holds. */
  forget(pad: number): void {
    this.#players.delete(pad);
  }

  /** How many frames to run in this tick, to stay level with `pads`. `frame` is that of this page's next input. */
  framesDue(now: number, frame: number, pads: number[], isPlaying: boolean): number {
    const players = pads.flatMap((pad) => this.#players.get(pad) ?? []);
    if (players.length === 0) return 1;
    // A page that sends no input has no reason to be ahead of what it has heard.
    const lag = isPlaying ? framesIn(this.delay) - sharedLag(this.delay) : 0;
    const leadOver = (frames: number[]) => frame - lag - frames.reduce((sum, each) => sum + each) / frames.length;
    const expected = players.map(({ origins }) => origins.largest + framesIn(now));
    const behind = -leadOver(players.map(({ last }, index) => Math.min(expected[index], last + MAX_UNHEARD)));
    if (behind > JUMP) return Math.round(behind);
    if (++this.#ticksSinceCorrection < TICKS_PER_CORRECTION) return 1;
    const due = behind > TOLERANCE ? 2 : leadOver(expected) > TOLERANCE ? 0 : 1;
    if (due !== 1) this.#ticksSinceCorrection = 0;
    return due;
  }
}
