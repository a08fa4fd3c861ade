// The video core by itself, with no cartridge and no machine, and ways to read its screen.
import video from "#core/video";
import videoSimd from "#core/video-simd";
import { DRAW_COLORS, FRAMEBUFFER, PROGRAM_MEMORY, ROW_SIZE } from "../../assembly/abi.js";

export const BUILDS = [video, videoSimd].map((bytes) => new WebAssembly.Module(bytes));

/** The core's exports after a reset, and its `memory` as bytes. */
export function createCore(module = BUILDS[0]) {
  const memory = new WebAssembly.Memory({ initial: 1, maximum: 1 });
  const { exports } = new WebAssembly.Instance(module, { env: { memory } });
  exports.reset();
  return { ...exports, memory: new Uint8Array(memory.buffer) };
}

export function setDrawColors(memory, colors) {
  memory[DRAW_COLORS] = colors;
  memory[DRAW_COLORS + 1] = colors >> 8;
}

export const pixelAt = (memory, x, y) => (memory[FRAMEBUFFER + y * ROW_SIZE + (x >> 2)] >> (2 * (x & 3))) & 3;

/** A part of the screen, as a string of pixel values for each row, with "." for 0. */
export const picture = (memory, width, height, left = 0, top = 0) =>
  Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => pixelAt(memory, left + x, top + y) || ".").join(""),
  );

/** The font as the core draws it, in the form of a sprite 8 wide whose 0 bits are ink. */
export function readFont() {
  const { memory, textUtf8 } = createCore();
  setDrawColors(memory, 0x21);
  const rows = [];
  for (let code = 32; code < 256; code++) {
    memory[PROGRAM_MEMORY] = code;
    textUtf8(PROGRAM_MEMORY, 1, 0, 0);
    rows.push(...picture(memory, 8, 8).map((row) => Number.parseInt(row.replaceAll(".", "0"), 2)));
  }
  return Uint8Array.from(rows);
}
