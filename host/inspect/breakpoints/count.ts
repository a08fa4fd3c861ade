// Reads which of a breakpoint's hits should stop.

const TESTS: Record<string, (hit: number, count: number) => boolean> = {
  "": (hit, count) => hit === count,
  "=": (hit, count) => hit === count,
  "==": (hit, count) => hit === count,
  ">": (hit, count) => hit > count,
  ">=": (hit, count) => hit >= count,
  "<": (hit, count) => hit < count,
  "<=": (hit, count) => hit <= count,
  "%": (hit, count) => hit % count === 0,
};

/** Returns a test of a hit's number, which counts from 1. Throws a `RangeError` for any other text. */
export function parseCount(text: string): (hit: number) => boolean {
  const [, operator, digits] = /^(==?|[<>]=?|%|)\s*(\d+)$/.exec(text.trim()) ?? [];
  const count = Number(digits);
  if (count > 0 || (count === 0 && operator.startsWith(">"))) return (hit) => TESTS[operator](hit, count);
  throw new RangeError(`a hit count is such as 5, >= 5 or % 5, where the first hit is 1, and not "${text}"`);
}
