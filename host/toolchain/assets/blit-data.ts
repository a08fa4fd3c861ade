// Turns a PNG file into data for one call of `blit`, as `cartwheel sprite` prints it. Each pixel is a value from 0 to 3,
// so transparency counts as one of the four colours.
import { listColors } from "./colors.js";
import { AssetError } from "./importer.js";
import { parseColor } from "./palette.js";
import { colorName, type Picture, TRANSPARENT } from "./picture.js";
import { readPng } from "./png.js";
import { keptIndices, packValues } from "./sprite.js";

export interface SpriteData {
  width: number;
  height: number;
  bpp: 1 | 2;
  bytes: number[];
}

const MAX_VALUES = 4;

/** Reads a list such as `transparent,#fff,306850` into the names that `convertSprite` takes. */
export function parsePalette(text: string): string[] {
  const words = text.toLowerCase().match(/[^\s,]+/g) ?? [];
  const names = words.map((word) => {
    if (word === "transparent") return word;
    const color = parseColor(word);
    if (!color) throw new AssetError(`"${word}" is not a colour: write RRGGBB or "transparent".`);
    return color;
  });
  if (names.length < 1 || names.length > MAX_VALUES)
    throw new AssetError(`Give from 1 to 4 colours, not ${names.length}.`);
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated) throw new AssetError(`${repeated} is there twice.`);
  return names;
}

/** Each colour, with the first pixel that has it. */
function findColors({ width, height, colorAt, locate }: Picture): Map<number, number> {
  const colors = new Map<number, number>();
  for (let pixel = 0; pixel < width * height; pixel++) {
    const color = colorAt(pixel);
    if (colors.has(color)) continue;
    if (colors.size === MAX_VALUES) {
      const others = [...colors.keys()].map(colorName).join(", ");
      throw new AssetError(`more than 4 colours: ${colorName(color)}, at ${locate(pixel)}, comes after ${others}`);
    }
    colors.set(color, pixel);
  }
  return colors;
}

/** The value of each colour. */
function rankColors(picture: Picture, palette?: string[]): Map<number, number> {
  const colors = findColors(picture);
  if (!palette) return new Map(listColors([picture]).map((color, value) => [color, value]));
  const order = colors.has(TRANSPARENT) && !palette.includes("transparent") ? ["transparent", ...palette] : palette;
  return new Map(
    [...colors].map(([color, pixel]) => {
      const value = order.indexOf(colorName(color));
      const subject = `${colorName(color)}, at ${picture.locate(pixel)},`;
      if (value < 0) throw new AssetError(`${subject} is not in the palette ${palette.join(", ")}`);
      if (value >= MAX_VALUES)
        throw new AssetError(`more than 4 values: ${subject} comes after ${order.slice(0, -1).join(", ")}`);
      return [color, value];
    }),
  );
}

function pixelValues(picture: Picture, palette?: string[]): Uint8Array {
  const indices = palette ? undefined : keptIndices(picture);
  if (indices) return indices;
  const values = rankColors(picture, palette);
  return new Uint8Array(picture.width * picture.height).map((_, pixel) => values.get(picture.colorAt(pixel)) as number);
}

/** `palette` comes from `parsePalette`. Throws an `AssetError`. */
export function convertSprite(png: Uint8Array, palette?: string[]): SpriteData {
  const picture = readPng(png);
  const values = pixelValues(picture, palette);
  const bpp = values.some((value) => value > 1) ? 2 : 1;
  return { width: picture.width, height: picture.height, bpp, bytes: packValues(values, bpp) };
}
