// Seeded operands for each of WebAssembly's types, crowded around the values at which arithmetic goes wrong.
import { createRandom } from "../../support/random.js";

/** How many operands each type has. */
export const POOL_SIZE = 1024;

const random = createRandom(13);
const pick = (choices) => choices[random(choices.length)];
const ones = (count) => (1n << BigInt(count)) - 1n;

/** Noise, or long runs of one bit: those make the carries, ties and exact results that noise never does. */
function pattern(width) {
  const noise = ((BigInt(random(2 ** 32)) << 32n) | BigInt(random(2 ** 32))) & ones(width);
  const [run, bit] = [ones(random(width + 1)), 1n << BigInt(random(width))];
  const top = ones(width) ^ run;
  return pick([noise, noise, noise & top, noise & run, noise | run, run, top, bit, top ^ bit, bit | 1n, 0n]);
}

function floats(fractionBits, bias, edges) {
  const [least, greatest, sign] = [0, 2 * bias + 1, 2 * bias + 2];
  const pack = (exponent, fraction) => (BigInt(exponent) << BigInt(fractionBits)) | fraction;
  const special = [least, 1, bias - 1, bias, bias + 31, bias + 32, greatest - 1, greatest].flatMap((exponent) =>
    [0n, 1n, ones(fractionBits)].flatMap((fraction) => [pack(exponent, fraction), pack(exponent + sign, fraction)]),
  );
  const near = (middle, reach) => Math.min(Math.max(middle - reach + random(2 * reach + 1), least), greatest);
  const ordinary = () => {
    const anywhere = [random(sign), near(pick([least, greatest]), 3), near(pick(edges), 2)];
    return pick([near(bias, 2), near(bias, 2), near(bias + 8, 12), near(bias + 16, fractionBits), pick(anywhere)]);
  };
  const next = () => pack(ordinary() + sign * random(2), pattern(fractionBits));
  return Array.from({ length: POOL_SIZE }, (_, index) => special[index] ?? next());
}

function integers(width) {
  const special = [0n, 1n, 2n, ones(16), ones(16) + 1n, ones(width - 1), ones(width - 1) + 1n, ones(width)];
  const next = () => BigInt.asUintN(width, pattern(pick([width, 1 + random(width)])) * pick([1n, 1n, -1n]));
  return Array.from({ length: POOL_SIZE }, (_, index) => special[index] ?? next());
}

/** The bits of each operand. The listed exponents are where the short paths end, and where a double outgrows a float. */
export const POOLS = {
  f32: floats(23, 127, [25, 51, 65, 190, 253]),
  f64: floats(52, 1023, [54, 128, 512, 768, 874, 885, 897, 1150, 1279, 1535, 1919]),
  i32: integers(32),
  i64: integers(64),
};
