// Turns the font's sheet into code. The video core may have no data segment, so each glyph becomes a constant.
import { readFile, writeFile } from "node:fs/promises";
import { FIRST_CODE, readGlyphs } from "./glyph-sheet.js";

const SHEET = "assembly/core/video/font.txt";
const CELL = 8;

/** Each 16 bits hold two rows, the upper in the even bits, so that one mask leaves a row spaced as pixels are. */
function pack(glyph: string[]): bigint {
  let bits = 0n;
  for (const [y, row] of glyph.entries()) {
    for (let x = 0; x < CELL; x++) if (row[x] === "#") bits |= 1n << BigInt(16 * (y >> 1) + 2 * x + (y & 1));
  }
  return bits;
}

export async function buildFont(): Promise<void> {
  const cases = readGlyphs(SHEET, await readFile(SHEET, "utf8"), CELL)
    .map(pack)
    .map((bits, index) => (bits ? `    case ${FIRST_CODE + index}:\n      return 0x${bits.toString(16)};\n` : ""));
  await writeFile(
    SHEET.replace(".txt", ".ts"),
    "// The glyphs, which the build writes from font.txt: edit that. The switch compiles to one jump through a table.\n\n" +
      `export function glyph(code: u32): u64 {\n  switch (code) {\n${cases.join("")}  }\n  return 0;\n}\n`,
  );
}
