// The console's font, as the video core draws it: no letter with a mark passes for another letter.
import { expect, test } from "vitest";
import { readFont } from "../support/core.js";

const font = readFont();
/** Eight bytes, whose 1 bits are ink. */
const rowsOf = (character) =>
  [...font.subarray(8 * (character.charCodeAt(0) - 32)).slice(0, 8)].map((row) => row ^ 255);
const distance = (a, b) =>
  rowsOf(a).reduce((sum, row, y) => sum + (row ^ rowsOf(b)[y]).toString(2).replaceAll("0", "").length, 0);

const LETTERS = Array.from({ length: 224 }, (_, index) => String.fromCharCode(32 + index)).filter((character) =>
  /\p{L}/u.test(character),
);
const MARKED = LETTERS.filter((letter) => letter.normalize("NFD").length > 1);
const baseOf = (letter) => letter.normalize("NFD")[0].toLowerCase();

test.each([..."ûÛôÔâÂîÎñÑõÕãÃöÖüÜ"])("a clear row parts %s from its mark", (letter) => {
  const inked = rowsOf(letter).map((row) => (row ? "#" : "."));
  expect(inked.join("")).toMatch(/^\.?#+\.#+\.$/);
});

test("a marked letter is at least 5 pixels from every other letter of the alphabet", () => {
  const pairs = MARKED.flatMap((letter) => LETTERS.map((other) => letter + other));
  expect(pairs.filter(([a, b]) => baseOf(a) !== baseOf(b) && /[a-z]/i.test(b) && distance(a, b) < 5)).toEqual([]);
});

test("a marked letter is more than a pixel from each of its relatives", () => {
  const pairs = MARKED.flatMap((letter) => LETTERS.map((other) => letter + other));
  expect(pairs.filter(([a, b]) => a !== b && distance(a, b) < 2)).toEqual([]);
});

test("marked capitals stand on the same line as the others", () => {
  expect(MARKED.filter((letter) => /[^\P{Lu}Ç]/u.test(letter) && rowsOf(letter)[7] !== 0)).toEqual([]);
});
