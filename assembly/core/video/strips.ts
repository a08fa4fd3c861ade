// Paints a clipped sprite in upright strips one word wide: each row of a strip is read, coloured and merged whole.
import { ROW_SIZE } from "../../abi";
import { drawColor, LOW_BITS, merge, offsetOf, pixelValue, WORD_PIXELS } from "./screen";

/**
 * `bit` is the address, in bits, of the source of the top left pixel, and the steps lead to its neighbours on screen.
 * `depth` is 0 for one bit a pixel, and 1 for two.
 */
export function paintStrips(
  left: i32,
  top: i32,
  right: i32,
  bottom: i32,
  bit: u32,
  stepX: i32,
  stepY: i32,
  depth: i32,
  isRotated: bool,
): void {
  // A pixel's colour is c0 ^ low * c1 ^ high * c2 ^ (low & high) * c3 for its two source bits, and so is its mask.
  const c0 = pixelValue(drawColor(1));
  const c1 = pixelValue(drawColor(2)) ^ c0;
  const c2 = pixelValue(drawColor(3)) ^ c0;
  const c3 = pixelValue(drawColor(4)) ^ c0 ^ c1 ^ c2;
  const m0: u32 = drawColor(1) ? 3 : 0;
  const m1: u32 = (drawColor(2) ? 3 : 0) ^ m0;
  const m2: u32 = (drawColor(3) ? 3 : 0) ^ m0;
  const m3: u32 = (drawColor(4) ? 3 : 0) ^ m0 ^ m1 ^ m2;

  do {
    const count = min(right - left, WORD_PIXELS);
    const shift = (left & 3) << 1;
    const unused = 32 - 2 * count;
    const strip = u32(-1) >> unused;
    let offset = offsetOf(left, top);
    const end = offset + (bottom - top) * ROW_SIZE;
    const last = bit + (count - 1) * stepX;
    let source = isRotated || stepX < 0 ? last : bit;
    do {
      let values: u32;
      if (isRotated) values = readColumn(source, stepX, count, depth);
      else if (stepX < 0) values = readBackwards(inline.always(bytesAt(source)), depth) >> unused;
      else values = readForwards(inline.always(bytesAt(source)), depth);
      const low = values & LOW_BITS;
      let pixels = (c0 * LOW_BITS) ^ (low * c1);
      let mask = (m0 * LOW_BITS) ^ (low * m1);
      if (depth) {
        const high = (values >> 1) & LOW_BITS;
        pixels ^= (high * c2) ^ ((low & high) * c3);
        mask ^= (high * m2) ^ ((low & high) * m3);
      }
      mask &= strip;
      inline.always(merge(offset, pixels << shift, mask << shift));
      if (shift > unused) inline.always(merge(offset + 4, pixels >> -shift, mask >> -shift));
      source += stepY;
      offset += ROW_SIZE;
    } while (offset !== end);
    bit = last + stepX;
    left += count;
  } while (left < right);
}

/** The four bytes that begin at any bit, first byte lowest. */
export function bytesAt(bit: u32): u32 {
  const bytes = load<u32>(bit >> 3);
  const skew = bit & 7;
  if (skew === 0) return bytes;
  const own = ((0xff << skew) & 0xff) * 0x01010101;
  return ((bytes << skew) & own) | ((load<u32>(bit >> 3, 1) >> (8 - skew)) & ~own);
}

/** Sixteen source values in the screen's order, which within a byte is the reverse of a sprite's. */
export function readForwards(bytes: u32, depth: i32): u32 {
  if (depth) {
    bytes = ((bytes >> 4) & 0x0f0f0f0f) | ((bytes & 0x0f0f0f0f) << 4);
    return ((bytes >> 2) & 0x33333333) | ((bytes & 0x33333333) << 2);
  }
  bytes = (bytes & 0xff) | ((bytes & 0xff00) << 8);
  bytes = ((bytes >> 4) | (bytes << 8)) & 0x0f0f0f0f;
  bytes = ((bytes >> 2) | (bytes << 4)) & 0x33333333;
  return (bytes >> 1) | (bytes << 2);
}

/** Sixteen source values, the last one leftmost. */
function readBackwards(bytes: u32, depth: i32): u32 {
  if (depth) return bswap(bytes);
  bytes = ((bytes >> 8) & 0xff) | ((bytes & 0xff) << 16);
  bytes = (bytes | (bytes << 4)) & 0x0f0f0f0f;
  bytes = (bytes | (bytes << 2)) & 0x33333333;
  return bytes | (bytes << 1);
}

/** One value from each of `count` rows of the source, starting with the rightmost on screen. */
function readColumn(bit: u32, step: i32, count: i32, depth: i32): u32 {
  let values: u32 = 0;
  if ((step & 7) === 0) {
    // Each row has the column in the same bits of a byte.
    const shift = 7 - depth - (bit & 7);
    const mask = (1 + 2 * depth) << shift;
    let address = bit >> 3;
    do {
      values = rotl(values, 2) | (load<u8>(address) & mask);
      address -= step >> 3;
    } while (--count);
    return rotr(values, shift);
  }
  do {
    values = (values << 2) | (((u32(load<u8>(bit >> 3)) << (bit & 7)) & 0xff) >> (7 - depth));
    bit -= step;
  } while (--count);
  return values;
}
