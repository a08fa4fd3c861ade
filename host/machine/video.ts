// The video core, linked to one cartridge's memory.
import plain from "#core/video";
import simd from "#core/video-simd";
import { DRAWING_IMPORTS, type DrawingCall } from "../wasm/import-table.js";
import { compile, load } from "./loader.js";

/** Two builds of one source, which paint and spend alike. A small runtime may have no SIMD. */
const bytes = WebAssembly.validate(simd) ? simd : plain;

/** In the order of the core's CALL_ constants. */
export const DRAWING_CALLS = Object.keys(DRAWING_IMPORTS) as DrawingCall[];

export interface VideoCore extends Record<DrawingCall, (...args: number[]) => void> {
  reset(): void;
  beginFrame(gamepads: number, mouseX: number, mouseY: number, mouseButtons: number): void;
  spent(): number;
  fault: { value: number };
  faultCall: { value: number };
  faultA: { value: number };
  faultB: { value: number };
}

export async function loadVideo(memory: WebAssembly.Memory): Promise<VideoCore> {
  return load(await compile(bytes), { env: { memory } });
}
