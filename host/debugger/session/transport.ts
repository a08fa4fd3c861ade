// Moves the playhead: seeking, watching the recording in either direction, and live play, which records.
import { createLoop } from "../../shim/loop.js";
import { Pacer } from "../../shim/pacer.js";
import { CartError } from "../../wasm/cart-error.js";
import { clamp, counted } from "../format.js";
import type { Session } from "./session.js";
import type { View } from "./view.js";

export type Mode = "paused" | "forward" | "backward" | "live";

export const SPEEDS = [1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 4, 8, 16];
/** How often the panels follow a moving playhead. */
const FOLLOW_MS = 200;

const nextRefresh = (): Promise<number> => new Promise(requestAnimationFrame);

export class Transport {
  readonly #session: Session;
  mode: Mode = "paused";
  speed = 1;
  /** Counts the orders given. Whatever is carrying out an earlier one stops. */
  #order = 0;
  /** Where an unfinished seek is heading, so that quick steps add up. */
  #heading?: number;
  #followed = 0;

  constructor(session: Session) {
    this.#session = session;
  }

  /** The frame that the playhead is on, or is on its way to. */
  get target(): number {
    return this.#heading ?? this.#session.timeline.frame;
  }

  pause(): void {
    this.#begin("paused");
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.#session.set();
  }

  /** Pauses on `frame`, and then makes the given changes to the view. */
  async seek(frame: number, changes?: Partial<View>): Promise<void> {
    const session = this.#session;
    const { timeline } = session;
    const order = this.#begin("paused");
    const target = clamp(frame, timeline.start, timeline.last);
    this.#heading = target;
    await session.run("Seeking", (pace) => timeline.seek(target, pace));
    if (order !== this.#order) return;
    this.#heading = undefined;
    if (timeline.frame === target) session.set(changes);
  }

  /** One step past the end records a new frame, with no button held. */
  async step(frames: number): Promise<void> {
    const { timeline } = this.#session;
    if (frames !== 1 || this.#heading !== undefined || timeline.frame < timeline.last || timeline.crash) {
      return this.seek(this.target + frames);
    }
    this.pause();
    const mouse = { ...timeline.inputAt(timeline.last).mouse, buttons: 0 };
    this.#untilCrash(() => timeline.recording.step({ mouse }));
    this.#session.follow();
  }

  /** Shows the recording until it runs out. Forwards from its end, the only thing to show is live play. */
  async play(direction: "forward" | "backward"): Promise<void> {
    const session = this.#session;
    const { timeline } = session;
    if (direction === "forward" && timeline.frame >= timeline.last) return this.resume();
    const order = this.#begin(direction);
    const pacer = new Pacer();
    const sign = direction === "forward" ? 1 : -1;
    let owed = 0;
    for (let now = await nextRefresh(); order === this.#order; now = await nextRefresh()) {
      owed += pacer.due(now, true, 0) * this.speed;
      if (owed < 1) continue;
      await timeline.seek(timeline.frame + sign * Math.floor(owed)).catch((error) => session.report(error));
      owed %= 1;
      if (order === this.#order && timeline.frame === (sign > 0 ? timeline.last : timeline.start)) this.pause();
      this.#moved();
    }
  }

  /** Gives the game the controls, from the playhead on. What was recorded after it is dropped. */
  async resume(): Promise<void> {
    const session = this.#session;
    const { timeline, platform } = session;
    // A seek may be under way, or an edit may have been stopped before the playhead was run again.
    await this.seek(this.target);
    if (timeline.crash?.frame === timeline.frame) {
      return session.say("The game has crashed here. Go back to an earlier frame to play on from it.");
    }
    const dropped = timeline.last - timeline.frame;
    if (dropped > 0) session.history.remember(`Playing from here drops ${counted(dropped, "later frame")}.`);

    session.revision++;
    const order = this.#begin("live");
    const { now, readInput, play } = platform.devices;
    const loop = await createLoop(timeline.recording, { now, readInput, play, present: () => this.#moved() });
    for (let time = await nextRefresh(); order === this.#order; time = await nextRefresh()) {
      this.#untilCrash(() => loop.tick(time));
    }
  }

  #begin(mode: Mode): number {
    const session = this.#session;
    this.mode = mode;
    this.#heading = undefined;
    session.platform.devices.setActive(mode === "live");
    if (mode !== "paused") session.set({ call: undefined, place: undefined });
    session.follow();
    return ++this.#order;
  }

  #moved(): void {
    const now = performance.now();
    if (this.mode === "paused" || now - this.#followed >= FOLLOW_MS) {
      this.#followed = now;
      this.#session.follow();
    } else {
      this.#session.ticked.emit();
    }
  }

  /** A crash is no failure of the debugger's: the timeline keeps it, and the panels show it. */
  #untilCrash(run: () => void): void {
    try {
      run();
    } catch (error) {
      this.pause();
      if (!(error instanceof CartError)) this.#session.report(error);
    }
  }
}
