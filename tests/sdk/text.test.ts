// Fonts, text width, word wrap and typography, drawn by a real build.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readGlyphs } from "../../host/build/glyph-sheet.js";
import { describeProblem } from "../../host/toolchain/problems.js";
import { ROOT } from "../support/cli.js";
import { MANIFEST, png } from "../toolchain/sample-art.js";
import { buildScenes } from "./scenes.js";
import { buildSmallGame } from "./small-game.js";

/** A text, the width of its column in letters, and the lines that it should break into. */
const WRAPS = [
  ["the quick brown fox", 9, "the quick\nbrown fox"],
  ["the quick brown fox", 8, "the\nquick\nbrown\nfox"],
  ["one   two  \nthree\n\n  four", 6, "one\ntwo  \nthree\n\n  four"],
  ["a well-known -5", 7, "a well-\nknown\n-5"],
  ["an unbreakable word", 5, "an\nunbre\nakabl\ne\nword"],
  ["full\nline", 4, "full\nline"],
  ["ab", 0, "a\nb"],
] as const;
const literal = JSON.stringify;
const codes = Array.from({ length: 224 }, (_, index) => 32 + index);

const { show } = await buildScenes(
  `import { Align, drawText, drawWrapped, Font, textWidth, wrappedHeight } from "cartwheel/sdk";
  import darkOnLight from "./dark-on-light.png";
  import lightOnDark from "./light-on-dark.png";
  import outlined from "./outlined.png";
  const listed = Font.cut(outlined, 3, 2, "łA");
  const plain = Font.cut(darkOnLight, 3, 2);
  const inverse = Font.cut(lightOnDark, 3, 2);
  const glyphs = ${literal(codes.map((code) => String.fromCharCode(code)).join(""))};`,
  {
    ...Object.fromEntries(
      WRAPS.flatMap(([text, letters, lines], index) => [
        [
          `wrapped ${index}`,
          `drawWrapped(${literal(text)}, 8, 8, ${8 * letters}, 4); answer(wrappedHeight(${literal(text)}, ${8 * letters}));`,
        ],
        [`broken ${index}`, `drawText(${literal(lines)}, 8, 8, 4);`],
      ]),
    ),
    aligned: 'drawWrapped("in the middle", 20, 0, 60, 4, a, b ? Font.SMALL : null, c);',
    alignedByHand:
      'drawText(c === 4 ? "in t  " : b ? "in the middle" : "in the\\nmiddle", 20 + 30 * a, 0, 4, a, b ? Font.SMALL : null);',
    typography: 'drawText("←→↑↓ it’s ‘a’ “b” –—−", 0, 2, 4, Align.Left, a ? Font.SMALL : null);',
    typewriter: `drawText("\\x84\\x85\\x86\\x87 it's 'a' \\"b\\" ---", 0, 2, 4, Align.Left, a ? Font.SMALL : null);`,
    glyph: "drawWrapped(glyphs, a, 2, 9999, 4, Align.Left, Font.SMALL);",
    widths:
      'answer(textWidth("ab\\nabc\\n")); answer(textWidth("")); answer(textWidth("i m", Font.SMALL)); answer(textWidth("Ał?", listed));',
    listed: 'drawText("ła?A\\nA", 0, 0, 3, Align.Left, listed);',
    opaque: 'drawText("! \\"", 0, 0, 3, Align.Left, a ? inverse : plain);',
  },
  {
    "package.json": MANIFEST,
    "outlined.png": png([".4.424", ".4.2.4"]),
    "dark-on-light.png": png(["wwwwbwbbw", "wwwwbwwbw"]),
    "light-on-dark.png": png(["bbbbwbwwb", "bbbbwbbwb"]),
  },
);

test.each(WRAPS.map((wrap, index) => [...wrap, index] as const))(
  "%j in %i letters breaks as %j",
  (_text, _letters, lines, index) => {
    const wrapped = show(`wrapped ${index}`);
    expect([wrapped.lines(), wrapped.answers]).toEqual([
      show(`broken ${index}`).lines(),
      [11 * lines.split("\n").length],
    ]);
  },
);

test.each([
  [1, 0, 99],
  [2, 0, 99],
  [2, 1, 99],
  [1, 0, 4],
])("align %i in font %i places %i letters within the column", (...numbers) => {
  expect(show("aligned", ...numbers).lines()).toEqual(show("alignedByHand", ...numbers).lines());
});

test.each([0, 1])("arrows, curly quotes and dashes draw in font %i", (font) => {
  expect(show("typography", font).lines()).toEqual(show("typewriter", font).lines());
});

test("the small font draws its sheet, and has a letter of its own wherever the console has one", () => {
  const sheetOf = (file, width) => readGlyphs(file, readFileSync(join(ROOT, file), "utf8"), width);
  const glyphs = sheetOf("assembly/sdk/small-font.txt", 5);
  const hasInk = (glyph) => glyph.join("").includes("#");
  expect(glyphs.map(hasInk)).toEqual(sheetOf("assembly/core/video/font.txt", 8).map(hasInk));
  const letters = glyphs.filter((_, index) => /[\p{L}\d]/u.test(String.fromCharCode(32 + index))).map(String);
  expect(new Set(letters).size).toBe(letters.length);

  const trimmed = glyphs.map((glyph) => {
    const columns = [0, 1, 2, 3, 4].filter((x) => glyph.some((row) => row[x] === "#"));
    return glyph.map((row) => (hasInk(glyph) ? `${row.slice(columns[0], columns.at(-1) + 1)}.` : "..."));
  });
  const expected = glyphs[0].map((_, y) =>
    trimmed
      .map((glyph) => glyph[y])
      .join("")
      .replaceAll(".", "1")
      .replaceAll("#", "4"),
  );
  for (let left = 0; left < expected[0].length; left += 160) {
    expect(show("glyph", -left).lines(0, 0, 160, 8)).toEqual(
      expected.map((row) => row.slice(left, left + 160).padEnd(160, "1")),
    );
  }
});

test("a text is as wide as its widest line", () => {
  expect(show("widths").answers).toEqual([24, 0, 2 + 3 + 6, 4 + 2 + 2]);
});

test("a font from a PNG is proportional, keeps its outline, and gives capitals or a space for what it lacks", () => {
  expect(show("listed").lines(0, 0, 12, 5)).toEqual([
    "313231113231",
    "312131112131",
    "111111111111",
    "323111111111",
    "213111111111",
  ]);
});

test.each([0, 1])("the space of an opaque font shows which colour is its paper (%i)", (isInverse) => {
  expect(show("opaque", isInverse).lines(0, 0, 7, 2)).toEqual(["3111331", "3111131"]);
});

test("a build warns once of each character that cannot be drawn, but not of a comment, a path or a trace", async () => {
  const source = `import { drawText, LIGHT } from "cartwheel/sdk"; import art from "./żubr.png"; // ś
export function update(): void {
  drawText("← it’s — ł é", 0, 0, LIGHT);
  drawText(\`ł \\u20ac \${art.width} 😀\`, 0, 0, LIGHT);
  trace("ę");
}`;
  const { warnings } = await buildSmallGame({ "index.ts": source, "żubr.png": png(["1"]) }, { debug: true });
  expect(warnings.map(describeProblem)).toEqual([
    'index.ts:3:12: the font has no "ł" (U+0142), so a gap is drawn there',
    'index.ts:4:12: the font has no "€" (U+20AC) or "😀" (U+1F600), so a gap is drawn there',
  ]);
});
