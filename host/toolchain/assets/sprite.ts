// Lays a picture out as the `Sprite` of assembly/sdk/art.ts, and imports a PNG file as one.
import { BLIT_1BPP, BLIT_2BPP, MEMORY_SIZE, PROGRAM_MEMORY } from "../../../assembly/abi.js";
import { listColors, matchColors } from "./colors.js";
import { AssetError, type Importer } from "./importer.js";
import type { Palette } from "./palette.js";
import type { Picture } from "./picture.js";
import { openPng } from "./png.js";
import { bytesOf16, dataLiteral } from "./source-text.js";

/** Two bits cannot hold this value, so its pixels are a second picture. As in assembly/sdk/art.ts. */
const FOURTH_INK = 4;
const HAS_FOURTH_INK = 0x80;
const ROOM = MEMORY_SIZE - PROGRAM_MEMORY;

/** As `blit` reads them: the first in a byte's highest bits, and no padding between rows. */
export function packValues(values: Uint8Array, bpp: 1 | 2): number[] {
  const bytes = new Array<number>(Math.ceil((values.length * bpp) / 8)).fill(0);
  values.forEach((value, pixel) => {
    const bit = pixel * bpp;
    bytes[bit >> 3] |= value << (8 - bpp - (bit & 7));
  });
  return bytes;
}

/** The indices of a picture that uses only 0 to 3. They are its values, so that its author can choose them. */
export function keptIndices({ width, height, indexAt }: Picture): Uint8Array | undefined {
  const indices = indexAt && new Uint8Array(width * height).map((_, pixel) => indexAt(pixel));
  return indices?.every((index) => index < 4) ? indices : undefined;
}

/** Refuses what would not fit even at one bit a pixel, before any work is spent on its pixels. */
export function checkSize(width: number, height: number, frames = 1): void {
  if (width * height * frames <= 8 * ROOM && Math.max(width, height * frames) <= 0xffff) return;
  const subject = frames === 1 ? "the picture is" : `the sheet has ${frames} frames of`;
  throw new AssetError(`${subject} ${width} by ${height}, which is too large for a cartridge's memory`);
}

/** An expression for a `Sprite` that keeps the picture's colours. It needs `Sprite` from "cartwheel/sdk/art". */
export function spriteExpression(picture: Picture, palette?: Palette): string {
  const { width, height, colorAt, file } = picture;
  checkSize(width, height);
  const colors = listColors([picture], palette);
  const values =
    keptIndices(picture) ?? new Uint8Array(width * height).map((_, pixel) => colors.indexOf(colorAt(pixel)));
  const matches = matchColors(colors, palette);
  const inks = values.reduce((all, value, pixel) => all | ((matches.get(colorAt(pixel)) as number) << (4 * value)), 0);

  const bpp = values.some((value) => value > 1) ? 2 : 1;
  const hasFourthInk = values.includes(FOURTH_INK);
  const planes = [
    packValues(
      values.map((value) => value % FOURTH_INK),
      bpp,
    ),
  ];
  if (hasFourthInk)
    planes.push(
      packValues(
        values.map((value) => Number(value === FOURTH_INK)),
        1,
      ),
    );
  const pixels = planes.flat();
  if (pixels.length > ROOM) {
    throw new AssetError(`it takes ${pixels.length} bytes, which is too large for a cartridge's memory of ${ROOM}`, {
      file,
    });
  }
  const flags = (bpp === 2 ? BLIT_2BPP : BLIT_1BPP) | (hasFourthInk ? HAS_FOURTH_INK : 0);
  const header = [...bytesOf16(width), ...bytesOf16(height), flags];
  const data = dataLiteral([...header, ...pixels, ...bytesOf16(inks), ...(hasFourthInk ? [inks >> 16] : [])]);
  return hasFourthInk ? `Sprite.withFourthInk(${data})` : `changetype<Sprite>(${data})`;
}

export const importPng: Importer = (file, { palette }) => ({
  code: `import { Sprite } from "cartwheel/sdk/art";
@lazy const sprite = ${spriteExpression(openPng(file), palette)};
export default sprite;`,
});
