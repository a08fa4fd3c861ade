// One game being played: it joins a machine to the browser's devices, screen and storage, through the shim's loop.
//
// This is the one place that decides who may change the save. Only two things do: a frame of the player's own game
// that writes its disk, and a save or a state that the player chose. Moving in time and watching a replay never do. A
// match is its host's own game and no guest's, and only its confirmed frames count.
import type { BootOptions, Input, Machine } from "../machine/machine.js";
import { type Loop, loopAround } from "../shim/loop.js";
import type { BrowserDevices } from "./devices.js";
import { listen } from "./dom.js";
import { button } from "./menu/sheet.js";
import type { GameIdentity } from "./stored/records.js";
import { openSaves, type Saves } from "./stored/saves.js";
import type { PlayerView } from "./view.js";

/** A machine, or a timeline that stands in for one. */
export interface Playable extends Pick<Machine, "step" | "memory" | "disk" | "tones" | "snapshot" | "restore"> {
  /** It is false while a timeline holds a replay. */
  readonly isOwn?: boolean;
}

export interface PlayableGame extends GameIdentity {
  boot(options: BootOptions): Promise<Playable>;
}

export interface Session {
  readonly game: PlayableGame;
  readonly saves: Saves;
  /** Also hears each message about the save, for whatever covers the player's own notices. */
  onNotice?: (text: string) => void;
  /** Throws if the game has not booted. */
  machine(): Playable;
  /** Whether the machine has stopped in the middle of a frame. */
  hasCrashed(): boolean;
  /** Boots the game with its stored save. */
  restart(): Promise<void>;
  /** Runs one frame, and stores whatever that saves. */
  step(input: Input): void;
  /** Stores the disk that a frame of the player's own game has left, if it is not the one from `before`. */
  keep(disk: Uint8Array, before: Uint8Array): void;
  /** Returns to a snapshot, whose disk becomes the save. */
  loadState(snapshot: Uint8Array): Promise<void>;
  /** Plays on after a jump in time. */
  resume(): Promise<void>;
  /** Runs the frames that are due at a refresh of the display, and returns how many ran. */
  tick(refreshTime: number): number;
  /** Forgets the time that has passed, so that a pause is not made up for. */
  resetClock(): void;
}

/** Each stays on the screen for as long as it is true. */
const WHY_NOT_SAVING = {
  replay: "This is a replay, so nothing is saved until you restart.",
  refused: "Cannot save: the browser’s storage is blocked or full. Export your save from the menu.",
  stale: "Another tab has a newer save, so what you save here is only set aside.",
};

export function createSession(
  game: PlayableGame,
  devices: BrowserDevices,
  view: PlayerView,
  onCrash: (error: Error) => void,
  signal: AbortSignal,
): Session {
  const saves = openSaves(game);
  let current: Playable | undefined;
  let loop: Loop | undefined;
  let crashed = false;
  let pinned: { reason?: keyof typeof WHY_NOT_SAVING; remove?(): void } = {};

  function explainSaving(hasSetAside?: boolean): void {
    const problem = saves.problem();
    const reason = current?.isOwn === false ? "replay" : problem;
    if (reason !== pinned.reason) {
      pinned.remove?.();
      const offer = reason === "stale" && button("Use the newer save", "", session.restart, "offer");
      pinned = { reason, remove: reason && view.pin(WHY_NOT_SAVING[reason], offer) };
      if (reason) session.onNotice?.(WHY_NOT_SAVING[reason]);
    }
    if (!hasSetAside || problem) return;
    const text = "Your newer save was set aside. It is in the menu, under Saves.";
    view.notify(text);
    session.onNotice?.(text);
  }

  function keep(disk: Uint8Array, before: Uint8Array): void {
    if (disk !== before && current?.isOwn !== false) explainSaving(saves.save(disk, before));
  }

  const session: Session = {
    game,
    saves,
    keep,
    machine() {
      if (!current) throw new Error("The game is not running.");
      return current;
    },
    hasCrashed: () => crashed,
    async restart() {
      current = loop = undefined;
      try {
        const disk = saves.load();
        current = await game.boot({ disk, onTrace: (line) => console.log(line) });
        keep(current.disk, disk);
        await session.resume();
      } catch (error) {
        onCrash(error as Error);
      }
    },
    step(input) {
      const machine = session.machine();
      const before = machine.disk;
      try {
        machine.step(input);
      } finally {
        // What was saved just before a crash is still the player's.
        keep(machine.disk, before);
      }
    },
    loadState(snapshot) {
      session.machine().restore(snapshot);
      explainSaving(saves.replace(session.machine().disk));
      return session.resume();
    },
    async resume() {
      const machine = session.machine();
      loop = undefined;
      crashed = false;
      explainSaving();
      view.present(machine.memory);
      const started = await loopAround(session.step, machine, { ...devices, present: view.present });
      if (machine === current) loop = started;
    },
    tick(refreshTime) {
      try {
        return loop?.tick(refreshTime) ?? 0;
      } catch (error) {
        crashed = true;
        onCrash(error as Error);
        return 0;
      }
    },
    resetClock: () => loop?.reset(),
  };
  // Another tab has saved or made room, or this is the last chance to store what is waiting.
  for (const type of ["storage", "pagehide"] as const) listen(window, type, () => current && explainSaving(), signal);
  return session;
}
