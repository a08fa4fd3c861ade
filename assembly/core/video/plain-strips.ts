// Paints a clipped sprite that is neither turned nor mirrored, as most are. It does what strips.ts would, but decides
// everything before its loops and reaches the framebuffer only by aligned words, which suits a small processor.
import { ROW_SIZE } from "../../abi";
import { drawColor, LOW_BITS, merge, pixelValue, WORD_PIXELS } from "./screen";
import { bytesAt, readForwards } from "./strips";

const HALF_PIXELS = WORD_PIXELS / 2;

/** A draw colour's pixel value in the low half of a word, and in the high half its mask. */
function inkOf(index: u32): u32 {
  const color = drawColor(index);
  return color ? pixelValue(color) | (3 << 16) : 0;
}

/** The arguments are those of `paintStrips`. */
export function paintPlainStrips(left: i32, top: i32, right: i32, bottom: i32, bit: u32, stepY: i32, depth: i32): void {
  do {
    const count = min(right - left, depth ? WORD_PIXELS : HALF_PIXELS);
    const offset = top * ROW_SIZE + ((left >> 4) << 2);
    const end = offset + (bottom - top) * ROW_SIZE;
    const shift = (left & 15) << 1;
    const strip = u32(-1) >> (32 - 2 * count);
    if (!depth) inline.always(paintHalves(offset, end, shift, strip, bit, stepY, 0));
    else if (count <= HALF_PIXELS) inline.always(paintHalves(offset, end, shift, strip, bit, stepY, 1));
    else inline.always(paintWords(offset, end, shift, strip, bit, stepY));
    bit += count << depth;
    left += count;
  } while (left < right);
}

/** Merges pixels that begin `shift` bits into a word, and may run on into the next. */
function mergeAcross(offset: u32, pixels: u32, mask: u32, shift: u32): void {
  inline.always(merge(offset, pixels << shift, mask << shift));
  const rest = (mask >> 1) >> (31 - shift);
  if (rest) inline.always(merge(offset + 4, pixels >> -shift, rest));
}

/** Eight pixels fill half a word, so one multiplication by an ink gives both their colours and their mask. */
function paintHalves(offset: u32, end: u32, shift: u32, strip: u32, bit: u32, step: i32, depth: i32): void {
  const ink0 = inline.always(inkOf(1));
  const ink1 = inline.always(inkOf(2)) ^ ink0;
  const ink2 = depth ? inline.always(inkOf(3)) ^ ink0 : 0;
  const ink3 = depth ? inline.always(inkOf(4)) ^ ink0 ^ ink1 ^ ink2 : 0;
  const blank = ink0 * 0x5555;
  do {
    const values = inline.always(readHalf(bit, depth));
    const low = values & 0x5555;
    let both = blank ^ (low * ink1);
    if (depth) {
      const high = (values >> 1) & 0x5555;
      both ^= (high * ink2) ^ ((low & high) * ink3);
    }
    inline.always(mergeAcross(offset, both, (both >> 16) & strip, shift));
    bit += step;
    offset += ROW_SIZE;
  } while (offset !== end);
}

/** Eight source values in the screen's order, from any bit. Only the bits that `paintHalves` keeps are right. */
function readHalf(bit: u32, depth: i32): u32 {
  const address = bit >> 3;
  let bits = (u32(load<u8>(address)) << 8) | load<u8>(address, 1);
  if (depth) {
    bits = ((((bits << 8) | load<u8>(address, 2)) << (bit & 7)) >> 8) & 0xffff;
    // Turning the half by 12 bits, or by 4, brings two of its four nibbles to their places in reverse order.
    bits |= bits << 16;
    bits = ((bits >> 12) & 0x0f0f) | ((bits >> 4) & 0xf0f0);
    return ((bits >> 2) & 0x3333) | ((bits & 0x3333) << 2);
  }
  bits = ((bits << (bit & 7)) >> 8) & 0xff;
  bits = ((bits >> 4) | (bits << 8)) & 0x0f0f;
  bits = ((bits >> 2) | (bits << 4)) & 0x3333;
  return (bits >> 1) | (bits << 2);
}

/** Sixteen pixels of two bits each. A pixel's colour and mask follow from its source bits as in strips.ts. */
function paintWords(offset: u32, end: u32, shift: u32, strip: u32, bit: u32, step: i32): void {
  const ink0 = inline.always(inkOf(1));
  const ink1 = inline.always(inkOf(2)) ^ ink0;
  const ink2 = inline.always(inkOf(3)) ^ ink0;
  const ink3 = inline.always(inkOf(4)) ^ ink0 ^ ink1 ^ ink2;
  const isOpaque = ink0 >> 16 !== 0 && (ink1 | ink2 | ink3) >> 16 === 0;
  do {
    const values = inline.always(readForwards(inline.always(bytesAt(bit)), 1));
    const low = values & LOW_BITS;
    const high = (values >> 1) & LOW_BITS;
    const pixels = ((ink0 & 3) * LOW_BITS) ^ (low * (ink1 & 3)) ^ (high * (ink2 & 3)) ^ ((low & high) * (ink3 & 3));
    let mask = strip;
    if (!isOpaque) {
      mask &= ((ink0 >> 16) * LOW_BITS) ^ (low * (ink1 >> 16)) ^ (high * (ink2 >> 16)) ^ ((low & high) * (ink3 >> 16));
    }
    inline.always(mergeAcross(offset, pixels, mask, shift));
    bit += step;
    offset += ROW_SIZE;
  } while (offset !== end);
}
