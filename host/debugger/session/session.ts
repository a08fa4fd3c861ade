// The debugger's one store: a game, its timeline, and the user's view of them.
import { PROGRAM_MEMORY } from "../../../assembly/abi.js";
import { ReplayError } from "../../replay/replay.js";
import type { Pace } from "../../timeline/pace.js";
import type { Timeline } from "../../timeline/timeline.js";
import { CartError } from "../../wasm/cart-error.js";
import { Builds } from "./builds.js";
import { History } from "./history.js";
import { isAbandoned, paceUntil } from "./pacing.js";
import type { Game, Platform } from "./platform.js";
import { Signal } from "./signal.js";
import { Transport } from "./transport.js";
import type { Notice, View } from "./view.js";

/** The user asked for something that cannot be done, and the message says why. */
export class Refusal extends Error {}

/** Something long that the user asked for. */
export interface Job {
  label: string;
  /** From 0 to 1. */
  done: number;
  cancel(): void;
}

export class Session {
  /** Anything that a panel shows has changed. */
  readonly changed = new Signal();
  /** The playhead or a job has moved on. This is too frequent for all the panels to follow. */
  readonly ticked = new Signal();
  readonly transport: Transport;
  readonly history = new History(this);
  readonly builds = new Builds(this);
  readonly jobs = new Set<Job>();
  view: View;
  /** Counts the changes to frames that were already recorded, after which earlier answers are stale. */
  revision = 0;

  constructor(
    public game: Game,
    public timeline: Timeline,
    readonly platform: Platform,
  ) {
    this.transport = new Transport(this);
    const sprite = { address: PROGRAM_MEMORY, width: 8, height: 8, bpp: 1 };
    this.view = { frame: timeline.frame, tab: "Memory", sprite, problems: [] };
  }

  set(changes: Partial<View> = {}): void {
    this.view = { ...this.view, ...changes };
    this.changed.emit();
  }

  /** Brings the panels to the playhead. A call or a place belongs to one frame, so leaving it lets them go. */
  follow(): void {
    const { frame } = this.timeline;
    this.set(frame === this.view.frame ? {} : { frame, call: undefined, place: undefined });
    this.ticked.emit();
  }

  /** Goes on with another timeline, and with another build if `game` is one. */
  adopt(timeline: Timeline, game = this.game): void {
    this.end();
    // A new build has moved its variables.
    if (game !== this.game) this.set({ watch: undefined, address: undefined });
    this.game = game;
    this.timeline = timeline;
    this.set({ call: undefined, place: undefined, stretch: undefined });
    this.follow();
    this.warn();
    void this.catchUp();
  }

  /** Passes on what the timeline could not use, such as a damaged source map. */
  warn(): void {
    if (this.timeline.warnings.length > 0) this.refuse(this.timeline.warnings.join("; "));
  }

  /** Runs the frames that have not run since they were loaded or edited, to learn their costs, traces and crash. */
  async catchUp(): Promise<void> {
    const { timeline } = this;
    if (timeline.played < timeline.last) await this.run("Running the recording", (pace) => timeline.catchUp(pace));
  }

  /** Stops playing and working. */
  end(): void {
    this.transport.pause();
    for (const job of this.jobs) job.cancel();
  }

  /** Does `work` with a progress bar. If it fails or is cancelled, the user is told and the result is undefined. */
  async run<Result>(label: string, work: (pace: Pace) => Promise<Result>): Promise<Result | undefined> {
    const stop = new AbortController();
    const job = { label, done: 0, cancel: () => stop.abort() };
    this.jobs.add(job);
    this.changed.emit();
    try {
      return await work(
        paceUntil(stop.signal, (done) => {
          job.done = done;
          this.ticked.emit();
        }),
      );
    } catch (error) {
      this.report(error);
    } finally {
      this.jobs.delete(job);
      this.follow();
    }
  }

  say(text: string, offer?: Notice["offer"]): void {
    this.set({ notice: { text, offer } });
  }

  /** Tells the user why what they asked for cannot be done. */
  refuse(text: string): void {
    this.report(new Refusal(text));
  }

  report(error: unknown, offer?: Notice["offer"]): void {
    if (isAbandoned(error)) return;
    const text = error instanceof Error ? error.message : String(error);
    this.set({ notice: { text, isError: true, offer } });
    // Anything else is a fault of ours, whose stack belongs in the console.
    if (![Refusal, ReplayError, CartError].some((kind) => error instanceof kind)) reportError(error);
  }
}
