// Drives the playhead: seeking, watching the recording in either direction, and live play, which records.
import { signal } from "@preact/signals-core";
import type { Input } from "../../machine/machine.js";
import { loopAround } from "../../shim/loop.js";
import { Pacer } from "../../shim/pacer.js";
import type { Moment } from "../../timeline/moment.js";
import type { Timeline } from "../../timeline/timeline.js";
import { CartError } from "../../wasm/cart-error.js";
import { counted } from "../format.js";
import type { DebuggerHost } from "./host.js";
import type { Jobs } from "./jobs.js";
import type { Notices } from "./notices.js";
import type { Shown } from "./shown.js";

export type Mode = "paused" | "forward" | "backward" | "live";

export const SPEEDS = [1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 4, 8, 16];

interface TransportNeeds {
  timeline: Timeline;
  host: DebuggerHost;
  shown: Shown;
  jobs: Jobs;
  notices: Notices;
}

export class Transport {
  readonly #needs: TransportNeeds;
  readonly #mode = signal<Mode>("paused");
  readonly #speed = signal(1);
  /** An unfinished seek, and where it is heading, so that quick steps add up. */
  readonly #seeking = signal<{ frame: number; stop: AbortController } | undefined>(undefined);
  /** Stops whatever is playing. Each change of mode has a new one. */
  #playing = new AbortController();

  constructor(needs: TransportNeeds) {
    this.#needs = needs;
  }

  get mode(): Mode {
    return this.#mode.value;
  }

  get speed(): number {
    return this.#speed.value;
  }

  set speed(speed: number) {
    this.#speed.value = speed;
  }

  /** The frame that the playhead is on, or is on its way to. */
  get target(): number {
    return this.#seeking.value?.frame ?? this.#needs.shown.live.frame;
  }

  pause(): void {
    this.#begin("paused");
  }

  /** Pauses, and cancels all work. */
  stop(): void {
    this.pause();
    this.#needs.jobs.cancel();
  }

  /** Pauses on a frame or a moment. Resolves to whether it got there, since a newer seek takes its place. */
  async seek(to: number | Moment): Promise<boolean> {
    const { timeline, jobs } = this.#needs;
    const wanted = typeof to === "number" ? to : to.frame;
    const seeking = { frame: timeline.recording.nearest(wanted), stop: new AbortController() };
    this.pause();
    this.#seeking.value?.stop.abort();
    this.#seeking.value = seeking;
    const isDone = await jobs.run("Seeking", (options) => timeline.seek(to, options), seeking.stop);
    if (this.#seeking.value === seeking) this.#seeking.value = undefined;
    return isDone && timeline.frame === wanted;
  }

  /** One step past the end records a new frame, with no button held. */
  async step(frames: number): Promise<void> {
    const { timeline, jobs } = this.#needs;
    const { recording } = timeline;
    const isAtEnd = timeline.frame === recording.last && !recording.crash && jobs.running.length === 0;
    if (frames !== 1 || !isAtEnd || this.mode !== "paused") return void (await this.seek(this.target + frames));
    this.#untilCrash(() => this.#record(recording.inputAt(recording.end + 1)));
  }

  /** Shows the recording until it runs out. Forwards from its end, the only thing to show is live play. */
  async play(direction: "forward" | "backward"): Promise<void> {
    const { timeline, host, notices } = this.#needs;
    if (direction === "forward" && this.target >= timeline.recording.last) return this.resume();
    const signal = this.#begin(direction);
    const pacer = new Pacer();
    const sign = direction === "forward" ? 1 : -1;
    let owed = 0;
    try {
      for (let now = await host.nextRefresh(); !signal.aborted; now = await host.nextRefresh()) {
        owed += pacer.due(now, true, 0) * this.speed;
        if (owed < 1) continue;
        await timeline.seek(this.target + sign * Math.floor(owed), { signal });
        owed %= 1;
        const { start, last } = timeline.recording;
        if (!signal.aborted && timeline.frame === (sign > 0 ? last : start)) this.pause();
      }
    } catch (error) {
      if (!signal.aborted) notices.report(error);
    }
  }

  /** Gives the game the controls, from the playhead on. What was recorded after it is dropped. */
  async resume(): Promise<void> {
    const { timeline, host, notices } = this.#needs;
    const signal = this.#begin("live");
    await timeline.settled();
    if (signal.aborted) return;
    if (timeline.error) {
      this.pause();
      return notices.say("The game has crashed here. Go back to an earlier frame to play on from it.");
    }
    const { now, readInput, play } = host.controls;
    const loop = await loopAround((input) => this.#record(input), timeline, { now, readInput, play, present() {} });
    for (let time = await host.nextRefresh(); !signal.aborted; time = await host.nextRefresh()) {
      this.#untilCrash(() => loop.tick(time));
    }
  }

  /** Takes back the last change to the recording, or makes it again. */
  async retrace(direction: "undo" | "redo"): Promise<void> {
    const { timeline, jobs, notices } = this.#needs;
    this.pause();
    notices.dismiss();
    await jobs.run(direction === "undo" ? "Undoing" : "Redoing", async (options) => {
      const { revision } = timeline;
      await timeline[direction](options);
      if (timeline.revision === revision) notices.say(`There is nothing to ${direction}.`);
      else if (direction === "undo") notices.say("Undone.", { label: "Redo", run: () => this.retrace("redo") });
    });
  }

  /** Says what has changed, and offers the way back. */
  offerUndo(text: string): void {
    this.#needs.notices.say(text, { label: "Undo", run: () => this.retrace("undo") });
  }

  #record(input: Input): void {
    const { timeline, host } = this.#needs;
    const dropped = timeline.recording.last - timeline.frame;
    if (dropped > 0) this.offerUndo(`Playing from here drops ${counted(dropped, "later frame")}.`);
    if (host.record) host.record(input);
    else timeline.step(input);
  }

  #begin(mode: Mode): AbortSignal {
    this.#playing.abort();
    this.#playing = new AbortController();
    this.#mode.value = mode;
    this.#needs.host.controls.setActive(mode === "live");
    this.#needs.shown.setRunning(mode !== "paused");
    return this.#playing.signal;
  }

  /** A crash is no failure of the debugger's: the recording keeps it, and the panels show it. */
  #untilCrash(run: () => void): void {
    try {
      run();
    } catch (error) {
      this.pause();
      if (!(error instanceof CartError)) this.#needs.notices.report(error);
    }
  }
}
