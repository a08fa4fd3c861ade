// The versions of a timeline that undo and redo return to. Each is a replay, which is small enough to keep many of.
import { forAnyCartridge, type Replay } from "../replay/replay.js";
import type { Cartridge } from "./cartridge.js";

const DEPTH = 50;

export interface Version {
  cartridge: Cartridge;
  replay: Replay;
  frame: number;
  isOwn: boolean;
}

/** How the present version is left: by a new change, by going back, or by going forwards again. */
export type Departure = "change" | "undo" | "redo";

export class History {
  readonly #past: Version[] = [];
  readonly #future: Version[] = [];
  #own?: Version;

  /** The version that an undo or a redo would return to. */
  next(departure: "undo" | "redo"): Version | undefined {
    return (departure === "undo" ? this.#past : this.#future).at(-1);
  }

  /** The player's own game as it was last left, however many changes ago that was. */
  get own(): Version | undefined {
    return this.#own;
  }

  leave(present: Version, departure: Departure): void {
    if (present.isOwn) this.#own = present;
    if (departure === "undo") this.#past.pop();
    else if (departure === "redo") this.#future.pop();
    else this.#future.length = 0;
    // A recording with no frames is not worth an undo.
    if (departure === "change" && present.replay.inputs.length === 0) return;
    (departure === "undo" ? this.#future : this.#past).push(present);
    if (this.#past.length > DEPTH) this.#past.shift();
  }

  /** Moves every version to a new build, so that undoing an edit does not bring old code back. */
  rebase(cartridge: Cartridge): void {
    for (const version of [...this.#past, ...this.#future, ...(this.#own ? [this.#own] : [])]) {
      // A loaded state is one that only its own build can run.
      if (!version.replay.state) Object.assign(version, { cartridge, replay: forAnyCartridge(version.replay) });
    }
  }
}
