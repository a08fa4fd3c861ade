// Reads any part of memory as a sprite.

export interface SpriteLayout {
  address: number;
  width: number;
  height: number;
  /** Bits for each pixel: 1 or 2. */
  bpp: number;
}

/** A value for each pixel, row by row. As in `blit`, the first is in the highest bits, and past memory all are 0. */
export function spritePixels(memory: Uint8Array, { address, width, height, bpp }: SpriteLayout): Uint8Array {
  return new Uint8Array(width * height).map((_, pixel) => {
    const bit = pixel * bpp;
    return ((memory[address + (bit >> 3)] ?? 0) >> (8 - bpp - (bit & 7))) & ((1 << bpp) - 1);
  });
}
