// Reads the picture out of a machine's memory.
import {
  DRAW_COLORS,
  FRAMEBUFFER,
  FRAMEBUFFER_SIZE,
  PALETTE,
  PALETTE_SIZE,
  SCREEN_SIZE,
  SYSTEM_FLAGS,
  SYSTEM_PRESERVE_FRAMEBUFFER,
} from "../../assembly/abi.js";
import { sameBytes } from "../arrays.js";

export const PIXEL_COUNT = SCREEN_SIZE * SCREEN_SIZE;

export const framebufferOf = (memory: Uint8Array): Uint8Array =>
  memory.subarray(FRAMEBUFFER, FRAMEBUFFER + FRAMEBUFFER_SIZE);

/** The two parts of memory that decide the picture, in the order in which hashes take them. */
export const pictureParts = (memory: Uint8Array): Uint8Array[] => [
  memory.subarray(PALETTE, PALETTE + PALETTE_SIZE),
  framebufferOf(memory),
];

/** Whether the next frame will begin with this picture, not with a cleared screen. */
export const isPreserved = (memory: Uint8Array): boolean => (memory[SYSTEM_FLAGS] & SYSTEM_PRESERVE_FRAMEBUFFER) !== 0;

/** Four colours of the form 0xRRGGBB. */
export function paletteOf(memory: Uint8Array): number[] {
  return [0, 4, 8, 12].map(
    (at) => memory[PALETTE + at] | (memory[PALETTE + at + 1] << 8) | (memory[PALETTE + at + 2] << 16),
  );
}

export const drawColorsOf = (memory: Uint8Array): number => memory[DRAW_COLORS] | (memory[DRAW_COLORS + 1] << 8);

/** The palette index of the pixel with this number, counted row by row. */
export const colorOf = (framebuffer: Uint8Array, pixel: number): number =>
  (framebuffer[pixel >> 2] >> ((pixel & 3) * 2)) & 3;

export const pixelAt = (memory: Uint8Array, x: number, y: number): number =>
  colorOf(framebufferOf(memory), y * SCREEN_SIZE + x);

/** A palette index for each pixel, row by row. */
export function pixelsOf(memory: Uint8Array): Uint8Array {
  const framebuffer = framebufferOf(memory);
  const pixels = new Uint8Array(PIXEL_COUNT);
  for (let pixel = 0; pixel < PIXEL_COUNT; pixel++) pixels[pixel] = colorOf(framebuffer, pixel);
  return pixels;
}

/** For each pixel, row by row: 1 where the two memories show another colour. */
export function differingPixels(a: Uint8Array, b: Uint8Array): Uint8Array {
  const [paletteA, paletteB, pixelsB] = [paletteOf(a), paletteOf(b), pixelsOf(b)];
  return pixelsOf(a).map((color, at) => Number(paletteA[color] !== paletteB[pixelsB[at]]));
}

export function samePicture(a: Uint8Array, b: Uint8Array): boolean {
  const others = pictureParts(b);
  return pictureParts(a).every((part, index) => sameBytes(part, others[index]));
}
