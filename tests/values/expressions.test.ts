// What expressions mean in any cartridge, even one with no debug information.
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { inspect } from "../inspect/support.js";
import { cart } from "../support/wat.js";
import { expectShown, show } from "./support.js";

let state;

beforeAll(async () => {
  const bytes = cart(`(global $day (mut i32) (i32.const 6)) (data (i32.const 0x2000) "\\fe\\ff\\01\\00")
    (func (export "update") (global.set $day (i32.add (global.get $day) (i32.const 1))))`);
  state = await (await inspect(bytes, 1)).stateAt({ frame: 0 });
});

test("integers are exact, and a float makes a float", () => {
  expectShown(state, {
    "1 + 2 * 3 - -4": "11",
    "-7 / 2": "-3",
    "-7 % 2": "-1",
    "7 / 2.0": "3.5",
    "0xffffffff * 0xffffffff": "18446744065119617025",
    "1 << 40 | 0b11": "1099511627779",
    "-1 >>> 28": "15",
    "~5 ^ 1": "-5",
    "1_000u + 255u8 + 0.5f": "1255.5",
    "'A' + 1": "66",
  });
});

test("bit operators bind tighter than comparisons, and logic stops as soon as it knows", () => {
  expectShown(state, {
    "6 & 1 != 1": "true",
    "1 < 2 and 2 === 2 or false": "true",
    "0 && 1 / 0": "false",
    "1 || 1 / 0": "true",
    "day > 6 ? 'late' : 1 / 0": '"late"',
  });
});

test("memory and wasm globals can be read with no debug information", () => {
  expectShown(state, {
    "global0 == day": "true",
    "i16[0x2000]": "-2",
    "u16[0x2000 + 2]": "1",
    "u8[0x2000..0x2004]": "[254, 255, 1, 0]",
    "u32[0xfffe]": "outside memory, at 0xfffe",
    "u32[0xfffe] + 1": "error: u32[0xfffe] is outside memory, at 0xfffe",
    "hero.x":
      "error: nothing is named hero here: the cartridge has no debug information, so write global0 or u16[0x19a0]",
  });
});

test.each([
  ["", "the expression is empty"],
  ["day = 7", "an expression cannot assign: write == to compare"],
  ["(day", "a ) is missing at the end"],
  ["day 7", "an operator is missing before 7"],
  ["day +", "a value is missing at the end"],
  ["'bat", "the string has no closing '"],
  ["day @ 2", '"@" has no meaning in an expression'],
  ["12abc", "12abc is not a number"],
  ["1 / (day - 7)", "cannot divide by day - 7, which is zero"],
  ["1.5 & 1", "1.5 is 1.5, not an integer"],
  ["day[0]", "day is 7, not an array, a map or a pointer"],
  ["&day", "day is not in memory, so it has no address"],
  ["1 << 129", "129 is 129, not a shift from 0 to 128"],
])("%j is an error that says why", (text, message) => {
  expect(show(state, text)).toBe(`error: ${message}`);
});

test("an expression has a greatest length and depth", () => {
  const nested = (depth) => `${"(".repeat(depth)}1${")".repeat(depth)}`;
  expect(show(state, `10${"+1".repeat(499)}`)).toBe("509");
  expect(show(state, `1${"+1".repeat(500)}`)).toBe("error: an expression has at most 1000 characters");
  expect(show(state, nested(50))).toBe("1");
  for (const text of [nested(51), `${"-".repeat(51)}1`])
    expect(show(state, text)).toBe("error: an expression nests at most 50 deep");
});

test("any text gives a value or an error for its author", () => {
  const atom = fc.constantFrom(..."day 0 1 -1 0.5 1e999 0x2000 0xffffffffffffffffff 'a' \"\" null true".split(" "));
  const operator = fc.constantFrom(..."+ - * / % & | << >>> == < && ..".split(" "));
  const forms = ["-$", "~$", "!$", "*$", "&$", "u8[$]", "f64[$]", "$.length", "$[0]", "$.has(1)", "u8[0..4][$]"];
  const { any } = fc.letrec<{ any: string }>((tie) => ({
    any: fc.oneof(
      { maxDepth: 4 },
      atom,
      fc.tuple(tie("any"), operator, tie("any")).map((parts) => parts.join(" ")),
      fc.tuple(fc.constantFrom(...forms), tie("any")).map(([form, inner]) => form.replace("$", () => inner)),
    ),
  }));
  const outcomes = new Set();
  const property = fc.property(fc.oneof(any, any, fc.string()), (text) => {
    const isError = show(state, text).startsWith("error: ");
    if (!isError) JSON.stringify(state.evaluate(text));
    outcomes.add(isError);
  });
  fc.assert(property, { seed: 15, numRuns: 5000 });
  expect(outcomes.size).toBe(2);
});
