// What the controller needs from whatever it runs in: a page, or a test.
import type { Input } from "../../machine/machine.js";
import type { Board } from "../../shim/board.js";
import type { CartridgeSource } from "../../timeline/cartridge.js";

export interface LiveControls extends Pick<Board, "now" | "readInput" | "play"> {
  /** Game keys are taken, and sound plays, only while this is on. */
  setActive(active: boolean): void;
}

export interface DebuggerHost {
  controls: LiveControls;
  /** Resolves at the display's next refresh, with its time. */
  nextRefresh(): Promise<number>;
  download(name: string, content: Uint8Array | string): void;
  /** Makes a PNG file of the pictures in these memories, in rows of `columns`. */
  encodeSheet(memories: Uint8Array[], columns: number): Promise<Uint8Array>;
  /** Hears of an error that is a fault of ours, and not the user's. */
  reportFault(error: unknown): void;
  /** Present inside the player, which records each new frame on the timeline itself so that it can keep the save. */
  record?(input: Input): void;
  /** Present inside the player: hands play back to it. */
  close?(): void;
  /** Present when a server has the cartridge's file: reads it again. */
  reload?(): Promise<CartridgeSource>;
}
