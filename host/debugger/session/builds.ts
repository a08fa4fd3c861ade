// Runs the recorded inputs on another build of the cartridge: to carry on with it, or to find where it differs.
import { firstDifference } from "../../inspect/difference.js";
import type { Timeline } from "../../timeline/timeline.js";
import { counted } from "../format.js";
import type { Game } from "./platform.js";
import type { Session } from "./session.js";

export class Builds {
  readonly #session: Session;
  /** The build before the last rebuild. */
  #previous?: Game;
  /** Where the user was when a build crashed short of it. The build that mends the crash returns there. */
  #interrupted?: { timeline: Timeline; frame: number; wasLive: boolean };

  constructor(session: Session) {
    this.#session = session;
  }

  get canCompare(): boolean {
    return this.#previous !== undefined || this.#session.platform.reload !== undefined;
  }

  /** Returns to the same moment on a new build, and plays on if the user was playing. */
  async replace(game: Game): Promise<void> {
    const session = this.#session;
    const { timeline: old, transport } = session;
    const isStillAtCrash = this.#interrupted?.timeline === old && old.frame === old.crash?.frame;
    const here = { frame: transport.target, wasLive: transport.mode === "live" };
    const { frame, wasLive } = (isStillAtCrash && this.#interrupted) || here;
    session.end();
    await session.run("Replaying on the new build", async (pace) => {
      const timeline = await old.withCartridge(game);
      await timeline.seek(frame, pace);
      const hasCrashed = timeline.crash?.frame === timeline.frame;
      this.#previous = session.game;
      this.#interrupted = hasCrashed ? { timeline, frame, wasLive } : undefined;
      session.history.rebase(game);
      session.adopt(timeline, game);
      session.say(`Rebuilt, and replayed to frame ${timeline.frame}.`, {
        label: "Find the first difference",
        run: () => this.compare(),
      });
      if (wasLive && !hasCrashed) void transport.resume();
    });
  }

  /** Compares with the build before this one or, failing that, with the cartridge's file as it is now. */
  async compare(): Promise<void> {
    const session = this.#session;
    const previous = this.#previous;
    session.end();
    await session.run("Comparing", async (pace) => {
      const { timeline, platform } = session;
      if (previous) {
        const difference = await firstDifference(await timeline.withCartridge(previous), timeline, pace);
        if (!difference) return this.#sayAlike();
        await session.transport.seek(difference.frame, { dialog: { kind: "difference", difference } });
      } else if (platform.reload) {
        await this.load(await platform.reload());
      }
    });
  }

  /** Moves to another build, on the first frame that differs. */
  async load(game: Game): Promise<void> {
    const session = this.#session;
    const old = session.timeline;
    session.transport.pause();
    await session.run("Comparing", async (pace) => {
      const timeline = await old.withCartridge(game);
      if (timeline.recording.hash === old.recording.hash && game.sourceMap === session.game.sourceMap) {
        return session.say("This is the same cartridge, byte for byte. Rebuild it, then compare again.");
      }
      const difference = await firstDifference(old, timeline, pace);
      await timeline.seek(difference?.frame ?? old.frame, pace);
      session.history.remember();
      session.adopt(timeline, game);
      if (difference) session.set({ notice: undefined, dialog: { kind: "difference", difference } });
      else this.#sayAlike();
    });
  }

  #sayAlike(): void {
    const { start, last } = this.#session.timeline;
    this.#session.say(`The two builds look and sound the same on all ${counted(last - start, "frame")}.`);
  }
}
