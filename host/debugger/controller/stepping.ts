// Moves inside frames: by the game's lines, and from one hit of a breakpoint to another, in either direction.
//
// Each move resolves to the `Stop` that it made, which `view.current.stop` then holds until the playhead moves on. A move
// that has nowhere to go says so and resolves to "nowhere". One that fails or is cancelled resolves to undefined.
import type { Direction, Hit, Stride } from "../../inspect/answers.js";
import { inspectorOf } from "../../inspect/inspector.js";
import { Turns } from "../../inspect/turns.js";
import { compareMoments, type Moment } from "../../timeline/moment.js";
import type { WorkOptions } from "../../timeline/pace.js";
import type { ListedBreakpoint } from "./breakpoints.js";
import type { Parts } from "./parts.js";
import { AT_OWN_LINE, type Stop } from "./view.js";

export type Outcome = Stop | "nowhere" | undefined;

export const stopAtHit = (hit: Hit, among: ListedBreakpoint[]): Stop => ({
  reason: "breakpoint",
  moment: hit.moment,
  hit,
  breakpoint: among[hit.breakpoint],
});

/** Pauses on the moment of a stop. Resolves to whether it got there. */
export async function goToStop({ transport, view }: Parts, stop: Stop): Promise<boolean> {
  const isThere = await transport.seek(stop.moment);
  if (isThere) view.set({ stop, ...AT_OWN_LINE, ...(stop.reason !== "step" && { side: undefined }) });
  return isThere;
}

export class Stepping {
  readonly #parts: Parts;
  /** A step begins where the one before it ended, however quickly they are asked for. */
  readonly #turns = new Turns();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** A step over or out stops early at a breakpoint on its way. */
  step(stride: Stride, direction: Direction): Promise<Outcome> {
    const { timeline, notices } = this.#parts;
    return this.#move("Stepping", async (from, options) => {
      const to = await inspectorOf(timeline).stepFrom(from, stride, direction, options);
      if (!to) {
        const ahead = timeline.error ? "The game has crashed here." : "The recording ends here.";
        return void notices.say(direction === "forwards" ? ahead : "No line ran before this one.");
      }
      const hit = stride === "in" ? undefined : await this.#findHit(from, direction, options, to);
      return hit ?? { reason: (await this.#isCrash(to, options)) ? "crash" : "step", moment: to };
    });
  }

  /** Forwards, the recording's crash stops it if no breakpoint does. With neither, the playhead stays where it is. */
  continue(direction: Direction): Promise<Outcome> {
    const { timeline, breakpoints, notices } = this.#parts;
    const isForwards = direction === "forwards";
    return this.#move(`Looking for the ${isForwards ? "next" : "previous"} hit`, async (from, options) => {
      const hit = await this.#findHit(from, direction, options);
      if (hit) return hit;
      const crash = isForwards ? await inspectorOf(timeline).crashMoment(options) : undefined;
      if (crash && compareMoments(from, crash) < 0) return { reason: "crash", moment: crash };
      if (breakpoints.stopping.length === 0) notices.say("No breakpoint is set. Click beside a line in Source.");
      else notices.say(`No breakpoint is hit ${isForwards ? "in the rest of the recording" : "before this moment"}.`);
      return undefined;
    });
  }

  async #move(
    label: string,
    find: (from: Moment, options: WorkOptions) => Promise<Stop | undefined>,
  ): Promise<Outcome> {
    const { timeline, transport, jobs, notices } = this.#parts;
    let outcome: Outcome;
    transport.pause();
    await jobs.run(label, (options) =>
      this.#turns.take(async () => {
        await timeline.settled();
        const { moment, revision } = timeline;
        if (!notices.current?.isError) notices.dismiss();
        const stop = await find(moment, options);
        options.signal?.throwIfAborted();
        // The user has gone elsewhere during a long search.
        const hasMoved = timeline.revision !== revision || compareMoments(timeline.moment, moment) !== 0;
        if (hasMoved || transport.mode !== "paused") return;
        if (!stop) outcome = "nowhere";
        else if (await goToStop(this.#parts, stop)) outcome = stop;
      }),
    );
    return outcome;
  }

  async #findHit(from: Moment, direction: Direction, options: WorkOptions, until?: Moment): Promise<Stop | undefined> {
    const { timeline, breakpoints } = this.#parts;
    const { stopping } = breakpoints;
    if (stopping.length === 0) return undefined;
    const search = direction === "forwards" ? "nextHit" : "previousHit";
    const hit = await inspectorOf(timeline)[search](stopping, from, { ...options, until });
    return hit && stopAtHit(hit, stopping);
  }

  async #isCrash(moment: Moment, options: WorkOptions): Promise<boolean> {
    const { timeline } = this.#parts;
    if (timeline.recording.crash?.frame !== moment.frame) return false;
    return (await inspectorOf(timeline).crashMoment(options))?.step === moment.step;
  }
}
