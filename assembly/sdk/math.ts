// Angles and lengths in whole numbers, which are small in a cartridge and quick on a chip with no floating point.
// An angle is in degrees: 0 points right and 90 down, so it turns clockwise on the screen.
import { ONE } from "./fixed";

/** The bits of fraction in the polynomials below. */
const BITS = 15;
const UNIT = 1 << BITS;

/** sin(90° × x) is close to x(A - x²(B - Cx²)) for x from 0 to 1. A - B + C is 1, so a right angle is exact. */
const SINE_A: u32 = 51455;
const SINE_B: u32 = 21029;
const SINE_C: u32 = 2342;

/** atan(r) is close to r(45 + (1 - r)(A + Br)) degrees for r from 0 to 1. These are in 64ths of a degree. */
const ARCTANGENT_A = 897;
const ARCTANGENT_B = 243;
const DEGREE_BITS = 6;

/** `radius` × the sine of `degrees`, rounded. Without a radius it is a `Fixed`. It is within 0.5 + `radius` / 5000. */
export function sine(degrees: i32, radius: i32 = ONE): i32 {
  const angle = ((degrees % 360) + 360) % 360;
  const x = u32(((90 - abs((angle % 180) - 90)) * UNIT + 45) / 90);
  const square = (x * x) >> BITS;
  const height = (x * (SINE_A - ((square * (SINE_B - ((square * SINE_C) >> BITS))) >> BITS))) >> BITS;
  // Rounding before the sign is put on keeps the two halves of a circle alike.
  const rounded = i32((i64(radius) * height + UNIT / 2) >> BITS);
  return angle < 180 ? rounded : -rounded;
}

export function cosine(degrees: i32, radius: i32 = ONE): i32 {
  return sine((degrees % 360) + 90, radius);
}

/** The direction of a step of `x` to the right and `y` down, from 0 to 359. It is within 0.65°, and 0 for no step. */
export function angleOf(x: i32, y: i32): i32 {
  const across = u32(abs(x));
  const down = u32(abs(y));
  const longer = max(across, down);
  if (longer === 0) return 0;
  // Both sides are scaled until the longer has 16 bits, which leaves room for the ratio's fraction.
  const shift = clz(longer);
  const ratio = i32((((min(across, down) << shift) >> 16) << BITS) / ((longer << shift) >> 16));
  const bulge = ((UNIT - ratio) * (ARCTANGENT_A + ((ARCTANGENT_B * ratio) >> BITS))) >> BITS;
  let angle = (((ratio * ((45 << DEGREE_BITS) + bulge)) >> (BITS + DEGREE_BITS - 1)) + 1) >> 1;
  if (down > across) angle = 90 - angle;
  if (x < 0) angle = 180 - angle;
  return y < 0 ? (360 - angle) % 360 : angle;
}

/** The square root, rounded down. It is exact, and 0 for a negative `value`. */
export function squareRoot(value: i32): i32 {
  return rootOf(max(value, 0));
}

/** The length of a step of `x` and `y`, rounded down. It is exact for any length that an `i32` holds. */
export function distance(x: i32, y: i32): i32 {
  return rootOf(i64(x) * x + i64(y) * y);
}

/** Finds the root a bit at a time, as long division finds a quotient. */
function rootOf(square: u64): i32 {
  let root: u64 = 0;
  for (let bit = u64(1) << ((63 - clz(square | 1)) & ~1); bit > 0; bit >>= 2) {
    const trial = root + bit;
    root >>= 1;
    if (square < trial) continue;
    square -= trial;
    root += bit;
  }
  return i32(root);
}
