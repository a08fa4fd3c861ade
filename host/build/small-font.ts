// Turns the small font's sheet into a sprite in source, so that the SDK itself imports no art.
import { readFile, writeFile } from "node:fs/promises";
import { bytesOf16 } from "../toolchain/assets/source-text.js";
import { packValues } from "../toolchain/assets/sprite.js";
import { readGlyphs } from "./glyph-sheet.js";

const SHEET = "assembly/sdk/small-font.txt";
const WIDTH = 5;
const HEIGHT = 8;

export async function buildSmallFont(): Promise<void> {
  // In one column each glyph is five whole bytes, so the packer finds what accented letters share.
  const rows = readGlyphs(SHEET, await readFile(SHEET, "utf8"), WIDTH).flat();
  const pixels = packValues(
    Uint8Array.from(rows.join(""), (pixel) => Number(pixel === "#")),
    1,
  );
  const bytes = [...bytesOf16(WIDTH), ...bytesOf16(rows.length), 0, ...pixels, ...bytesOf16(0)];
  const lines = `${bytes.join(", ")}, `.match(/.{1,114}, /g)?.map((line) => `    ${line.trim()}\n`);
  await writeFile(
    SHEET.replace(".txt", ".ts"),
    `// The glyphs of \`Font.SMALL\`, each ${WIDTH} by ${HEIGHT}, which the build writes from small-font.txt: edit that.\n\n` +
      "/** The address of a `Sprite`. */\nexport function smallGlyphs(): usize {\n  // biome-ignore format: generated\n" +
      `  return memory.data<u8>([\n${lines?.join("")}  ]);\n}\n`,
  );
}
