// `cartwheel/shim`: what a port needs to run a cartridge at 60 frames a second on a `Board` of its own.
//
// The shim paces frames, latches input, renders sound, saves the disk when it changes, and drives small panels. It uses
// nothing of Node or the DOM, and sets no timer: the port calls it. Whatever is exported here is kept in every release.
//
//   const loop = await bootBoard(prepare(bytes), board);
//   for (;;) loop.tick();
import { asBytes } from "../machine/arguments.js";
import { prepare as prepareWithOptions } from "../wasm/prepare.js";
import type { Prepared } from "../wasm/prepared.js";

export { BUTTON_A, BUTTON_B, BUTTON_DOWN, BUTTON_LEFT, BUTTON_RIGHT, BUTTON_UP } from "../../assembly/abi.js";
export { CartError } from "../wasm/cart-error.js";
export type { Prepared } from "../wasm/prepared.js";
export type { Board, BoardInput } from "./board.js";
export { bootBoard } from "./boot-board.js";
export { withDpadPointer } from "./dpad-pointer.js";
export { InputLatch } from "./input-latch.js";
export type { Loop } from "./loop.js";
export type { Panel, PixelFormat } from "./panel.js";
export { openSharpMemory, type SharpMemoryBus, type SharpMemoryOptions } from "./panels/sharp-memory.js";
export { openSt7789, type St7789Bus, type St7789Options } from "./panels/st7789.js";
export { createPresenter, type PresenterOptions } from "./presenter.js";

/** Checks a cartridge and adds hang protection. Throws a `CartError` for a file that cannot run. */
export const prepare = (cart: Uint8Array | ArrayBuffer): Prepared =>
  prepareWithOptions(asBytes(cart, "prepare takes a cartridge's bytes"));
