// Enlarges the screen by a whole number, so that its pixels stay sharp wherever the picture is shown.
import { SCREEN_SIZE } from "../../assembly/abi.js";

/** `pixels` has a byte for each pixel of the screen, row by row. Each becomes a square of `scale` by `scale`. */
export function enlarged(pixels: Uint8Array, scale: number): Uint8Array {
  if (scale === 1) return pixels;
  const size = SCREEN_SIZE * scale;
  const result = new Uint8Array(size * size);
  for (let y = 0; y < SCREEN_SIZE; y++) {
    const row = y * scale * size;
    for (let x = 0; x < size; x++) result[row + x] = pixels[y * SCREEN_SIZE + Math.floor(x / scale)];
    for (let copy = 1; copy < scale; copy++) result.copyWithin(row + copy * size, row, row + size);
  }
  return result;
}
