// Runs the recorded inputs on another build of the cartridge: to carry on with it, or to find where it differs.
import { signal } from "@preact/signals-core";
import type { Difference } from "../../inspect/answers.js";
import { firstDifference } from "../../inspect/difference.js";
import { type Inspector, inspectorOf } from "../../inspect/inspector.js";
import { type Cartridge, type CartridgeSource, loadCartridge } from "../../timeline/cartridge.js";
import { openRecording } from "../../timeline/cursor.js";
import type { Moment } from "../../timeline/moment.js";
import type { Recording } from "../../timeline/recording.js";
import { counted } from "../format.js";
import type { Parts } from "./parts.js";
import { sameMomentIn } from "./same-line.js";
import { goToStop } from "./stepping.js";

export class Builds {
  readonly #parts: Parts;
  /** The build before the last rebuild. */
  readonly #previous = signal<Cartridge | undefined>(undefined);
  /**
   * Where the user was when a rebuild began. It stands while that recording does, if the build has yet to get there or
   * crashed short of it, so the build that mends the crash returns to the same place.
   */
  #goal?: { revision: number; moment: Moment; inspector: Inspector; wasLive: boolean };

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  get canCompare(): boolean {
    return this.#previous.value !== undefined || this.#parts.host.reload !== undefined;
  }

  /** Returns to the same moment on a new build, and plays on if the user was playing. */
  async replace(source: CartridgeSource): Promise<void> {
    const { timeline, transport, jobs, notices } = this.#parts;
    const moment = transport.target === timeline.frame ? timeline.moment : { frame: transport.target };
    const inspector = inspectorOf(timeline);
    const here = { revision: timeline.revision, moment, inspector, wasLive: transport.mode === "live" };
    const goal = this.#goal?.revision === timeline.revision ? this.#goal : here;
    this.#goal = goal;
    transport.stop();
    const isDone = await jobs.run("Replaying on the new build", async (options) => {
      const previous = timeline.cartridge;
      notices.dismiss();
      await timeline.rebuild(loadCartridge(source), goal.moment.frame, options);
      this.#previous.value = previous;
      this.#goal = timeline.error && { ...goal, revision: timeline.revision };
      const isInFrame = timeline.frame === goal.moment.frame;
      const same = isInFrame && (await sameMomentIn(inspectorOf(timeline), goal.inspector, goal.moment, options));
      if (same) await goToStop(this.#parts, { reason: "step", moment: same });
      const offer = { label: "Find the first difference", run: () => this.compare() };
      if (!notices.current) notices.say(`Rebuilt, and replayed to frame ${timeline.frame}.`, offer);
      if (goal.wasLive && !timeline.error) void transport.resume();
    });
    if (!isDone && this.#goal === here && jobs.running.length === 0) this.#goal = undefined;
  }

  /** Compares with the build before this one or, failing that, with the cartridge's file as it is now. */
  async compare(): Promise<void> {
    const { timeline, host, transport, jobs, view } = this.#parts;
    const previous = this.#previous.value;
    transport.stop();
    await jobs.run("Comparing", async (options) => {
      if (!previous) return host.reload && this.load(await host.reload());
      const difference = await firstDifference(await this.#recordingOn(previous), timeline.recording, options);
      if (!difference) this.#sayAlike();
      else if (await transport.seek(difference.frame)) view.set({ dialog: { kind: "difference", difference } });
    });
  }

  /** Moves to another build, on the first frame that differs. */
  async load(source: CartridgeSource): Promise<void> {
    const { timeline, transport, jobs, notices } = this.#parts;
    transport.pause();
    await jobs.run("Comparing", async (options) => {
      const [old, cartridge] = [timeline.cartridge, loadCartridge(source)];
      if (cartridge.prepared.hash === old.prepared.hash && cartridge.sourceMap === old.sourceMap) {
        return notices.say("This is the same cartridge, byte for byte. Rebuild it, then compare again.");
      }
      const difference = await firstDifference(timeline.recording, await this.#recordingOn(cartridge), options);
      notices.dismiss();
      await timeline.load({ cartridge, frame: difference?.frame ?? timeline.frame }, options);
      this.#show(difference);
    });
  }

  async #recordingOn(cartridge: Cartridge): Promise<Recording> {
    return (await openRecording(cartridge, this.#parts.timeline.recording.replay(cartridge))).recording;
  }

  #show(difference?: Difference): void {
    if (difference) this.#parts.view.set({ dialog: { kind: "difference", difference } });
    else this.#sayAlike();
  }

  #sayAlike(): void {
    const { start, last } = this.#parts.timeline.recording;
    this.#parts.notices.say(`The two builds look and sound the same on all ${counted(last - start, "frame")}.`);
  }
}
