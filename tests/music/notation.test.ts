// What a `.tune` file means, and what the build says of each mistake in one.
import fc from "fast-check";
import { expect, test } from "vitest";
import { AssetError } from "../../host/toolchain/assets/importer.js";
import { codeOf } from "../support/manual.js";
import { importFile } from "./importing.js";

const read = (text) => importFile("a.tune", text).code;
const SAMPLE = codeOf("docs/music.md", "tune");

test.each([
  ["Windows line ends and a byte order mark", `\ufeff${SAMPLE.replaceAll("\n", "\r\n")}`],
  ["UTF-16", Buffer.from(`\ufeff${SAMPLE}`, "utf16le")],
  ["capitals, tabs and colons", SAMPLE.toUpperCase().replaceAll("   ", ":\t")],
  [
    "a typesetter's signs",
    SAMPLE.replace(/(?<=\w)#/g, "♯")
      .replaceAll(" - ", "\u00a0– ")
      .replaceAll(")x", ")×"),
  ],
])("the manual's tune is the same with %s", (_, text) => {
  expect(read(text)).toBe(read(SAMPLE));
});

test.each([
  ["melody c#4 db4 e#4 cb5", "melody c#4 c#4 f4 b4"],
  ["melody c5 d\nbass e\nmelody f", "melody c5 d5 f5\nbass e2"],
  ["melody c--.|d-e. # two bars", "melody c - - . d - e ."],
  ["melody ((c d)x2 e)x2", "melody c d c d e c d c d e"],
  ["melody (c d |\nmelody e f)x2 | (g)x2 |", "melody c d e f c d e f g g"],
  ["melody c d e f\ndrums kick hat", "melody c d e f\ndrums kick hat kick hat"],
  ["melody c d\nsection\nbass e f", "melody c d . .\nbass . . e f"],
  ["steps 2\nmelody c\nsection\ntempo 60\nmelody d", "steps 2\nmelody c d -"],
  ["instrument mine bell\nmelody mine c", "melody bell c"],
])("%j means %j", (short, long) => {
  expect(read(short)).toBe(read(long));
});

test.each([
  ["melody c h d", 1, 10, /"h" is not a note .* an instrument \(square, /],
  ["melody cdef", 1, 8, /space between notes/],
  ["melody c10", 1, 8, /outside the range/],
  ["\nmelody - c", 2, 8, /no note to hold/],
  ["melody kick", 1, 8, /belongs on a line of drums/],
  ["drums kik", 1, 7, /not a drum \(snare, /],
  ["melody 120% c", 1, 8, /0% to 100%/],
  ["melody c d | e f g | a b", 1, 20, /has 3 steps, but .* has 2/],
  ["melody c d |\nmelody e f | g", 2, 14, /has 1 step, but .* has 2/],
  ["melody c d e\nbass c d", 2, 1, /"bass" has 2 steps .* "melody" has 3/],
  ["melody (c d", 1, 8, /has no "\)"/],
  ["melody c)x2", 1, 9, /has no "\("/],
  ["melody (c)", 1, 10, /how many times/],
  ["melody (((c)x999)x999)x999", 1, 17, /30 minutes/],
  ["tempo 10\nsteps 1\nmelody (c)x301", 3, 1, /30 minutes/],
  ["tempo fast", 1, 7, /"tempo" takes a number from 10 to 900/],
  ["tempo 900\nsteps 8\nmelody c", 3, 1, /more than a step on each frame/],
  ["melody c\ntempo 90", 2, 1, /begin a new "section"/],
  ["constructor c", 1, 1, /a line begins with melody, /],
  ["loop\nmelody c\nloop", 3, 1, /only one "loop"/],
  ["melody c\nloop", 2, 1, /nothing follows "loop"/],
  ["instrument bb", 1, 12, /already a note/],
  ["instrument mine speed 3", 1, 17, /"speed" is not a setting .* \(level, /],
  ["instrument mine decay 300", 1, 23, /from 0 to 255/],
  ["instrument mine duty 30", 1, 22, /12, 25 or 50/],
])("%j is an error at %i:%i", (text, line, column, message) => {
  expect(() => read(text)).toThrow(expect.objectContaining({ place: { line, column } }));
  expect(() => read(text)).toThrow(message);
});

test("a tune with no notes, too many instruments or too many bytes is an error", () => {
  const many = Array.from({ length: 33 }, (_, level) => `instrument i${level} level ${level}\nmelody i${level} c`);
  expect(() => read("# nothing yet")).toThrow("no notes");
  expect(() => read(many.join("\n"))).toThrow("more than 32 instruments");
  expect(() => read("tempo 900\nmelody (c d)x30000")).toThrow(/takes \d+ bytes, and a game has 58976/);
});

test("any change to a tune gives a tune, or an error that has a place", () => {
  const edit = fc.tuple(fc.nat(SAMPLE.length), fc.nat(8), fc.constantFrom("", " ", "\n", ...'()|-.#%x09"\\', "loop\n"));
  fc.assert(
    fc.property(edit, ([at, length, text]) => {
      try {
        expect(read(SAMPLE.slice(0, at) + text + SAMPLE.slice(at + length))).toMatch(/<u8>\(\[[\d,]+\], 4\)/);
      } catch (error) {
        if (!(error instanceof AssetError && error.place.line)) throw error;
      }
    }),
    { seed: 11, numRuns: 500 },
  );
});
