// What the debugger borrows from the page around it. mount.tsx supplies the player's own parts.

import type { Cartridge } from "../../inspect/answers.js";
import type { Board } from "../../shim/board.js";

export interface Game extends Cartridge {
  name: string;
}

export interface Devices extends Pick<Board, "now" | "readInput" | "play"> {
  /** Game keys are taken, and sound plays, only while this is on. */
  setActive(active: boolean): void;
  watchMouse(canvas: HTMLElement): void;
}

export interface Platform {
  devices: Devices;
  createScreen(label: string): { canvas: HTMLCanvasElement; draw(memory: Uint8Array): void };
  /** The content of a `<dl>` that names the game's keys. */
  keyLegend(): Node[];
  download(name: string, content: BlobPart): void;
  /** Present inside the player: hands play back to it. */
  close?(): void;
  /** Present when a server has the cartridge's file: reads it again. */
  reload?(): Promise<Game>;
}
