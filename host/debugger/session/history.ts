// Undo. Resuming, editing and loading all replace the recording, and a replay is small enough to keep each time.
import type { Replay } from "../../replay/replay.js";
import { openTimeline } from "../../timeline/timeline.js";
import type { Game } from "./platform.js";
import type { Session } from "./session.js";

const DEPTH = 50;

export class History {
  readonly #session: Session;
  readonly #past: { game: Game; replay: Replay; frame: number }[] = [];

  constructor(session: Session) {
    this.#session = session;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  /** Call it before a change. With a `warning`, the user is shown the way back. */
  remember(warning?: string): void {
    const { game, timeline } = this.#session;
    this.#past.push({ game, replay: timeline.replay(), frame: timeline.frame });
    if (this.#past.length > DEPTH) this.#past.shift();
    if (warning) this.#session.say(warning, { label: "Undo", run: () => this.undo() });
  }

  /** Makes the past belong to a new build, so that undoing an edit does not bring old code back. */
  rebase(game: Game): void {
    for (const entry of this.#past) {
      // A loaded state is one that only its own build can run.
      if (entry.replay.state) continue;
      entry.game = game;
      entry.replay = { ...entry.replay, cartridge: undefined };
    }
  }

  async undo(): Promise<void> {
    const session = this.#session;
    const past = this.#past;
    const entry = past.at(-1);
    if (!entry) return;
    session.end();
    await session.run("Undoing", async (pace) => {
      const timeline = await openTimeline(entry.game, { replay: entry.replay });
      await timeline.seek(entry.frame, pace);
      if (past.at(-1) === entry) past.pop();
      session.set({ notice: undefined });
      session.adopt(timeline, entry.game);
    });
  }
}
