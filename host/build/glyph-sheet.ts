// Reads a font's sheet: bands of glyphs, side by side, with # for ink. Any line that is not a row of pixels is a caption.

export const FIRST_CODE = 32;
const GLYPH_COUNT = 224;
const HEIGHT = 8;

/** The rows of each glyph, from `FIRST_CODE` on. */
export function readGlyphs(file: string, sheet: string, width: number): string[][] {
  const rows = sheet.split("\n").flatMap((line) => (/^[.#]/.test(line) ? [line.trim().split(/\s+/)] : []));
  const glyphs: string[][] = [];
  for (let top = 0; top < rows.length; top += HEIGHT) {
    const band = rows.slice(top, top + HEIGHT);
    glyphs.push(...band[0].map((_, column) => band.map((row) => row[column])));
  }
  const whole = new RegExp(`^([.#]{${width}},){${HEIGHT}}$`);
  const broken = glyphs.findIndex((glyph) => !whole.test(`${glyph},`));
  if (broken >= 0) {
    throw new Error(`${file}: glyph ${(FIRST_CODE + broken).toString(16)} is not ${width} by ${HEIGHT} of . and #`);
  }
  if (glyphs.length !== GLYPH_COUNT) throw new Error(`${file} has ${glyphs.length} glyphs, not ${GLYPH_COUNT}`);
  return glyphs;
}
