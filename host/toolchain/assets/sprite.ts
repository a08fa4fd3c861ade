// Turns a PNG file into sprite data: gives each pixel a value from 0 to 3, and packs the values as `blit` reads them.
import { ArtError, type Picture, place, readPng, TRANSPARENT } from "./png.js";

export interface SpriteData {
  width: number;
  height: number;
  bpp: 1 | 2;
  bytes: number[];
}

const MAX_VALUES = 4;

const channels = (color: number) => [2 ** 32, 2 ** 16, 1].map((unit) => Math.floor(color / unit) % 2 ** 16);

/** `#rrggbb` or `transparent`. */
function colorName(color: number): string {
  if (color === TRANSPARENT) return "transparent";
  return `#${Buffer.from(channels(color).map((channel) => Math.round(channel / 257))).toString("hex")}`;
}

/** Luma, by the weights of ITU-R BT.601. */
function lightness(color: number): number {
  const [red, green, blue] = channels(color);
  return color === TRANSPARENT ? Number.MAX_SAFE_INTEGER : 299 * red + 587 * green + 114 * blue;
}

/** Reads a list such as `transparent,#fff,306850` into the names that `convertSprite` takes. */
export function parsePalette(text: string): string[] {
  const words = text.toLowerCase().match(/[^\s,]+/g) ?? [];
  const names = words.map((word) => {
    if (word === "transparent") return word;
    const digits = /^(?:#|0x)?((?:[\da-f]{3}){1,2})$/.exec(word)?.[1];
    if (!digits) throw new ArtError(`"${word}" is not a colour: write RRGGBB or "transparent".`);
    return `#${digits.length === 3 ? digits.replace(/./g, "$&$&") : digits}`;
  });
  if (names.length < 1 || names.length > MAX_VALUES)
    throw new ArtError(`Give from 1 to 4 colours, not ${names.length}.`);
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated) throw new ArtError(`${repeated} is there twice.`);
  return names;
}

/** Each colour, with the first pixel that has it. */
function findColors({ width, height, colorAt }: Picture): Map<number, number> {
  const colors = new Map<number, number>();
  for (let pixel = 0; pixel < width * height; pixel++) {
    const color = colorAt(pixel);
    if (colors.has(color)) continue;
    if (colors.size === MAX_VALUES) {
      const others = [...colors.keys()].map(colorName).join(", ");
      throw new ArtError(`more than 4 colours: ${colorName(color)}, at ${place(pixel, width)}, comes after ${others}`);
    }
    colors.set(color, pixel);
  }
  return colors;
}

/** The value of each colour. */
function rankColors(picture: Picture, palette?: string[]): Map<number, number> {
  const colors = findColors(picture);
  if (!palette) {
    const sorted = [...colors.keys()].sort((a, b) => lightness(b) - lightness(a) || b - a);
    return new Map(sorted.map((color, value) => [color, value]));
  }
  const order = colors.has(TRANSPARENT) && !palette.includes("transparent") ? ["transparent", ...palette] : palette;
  return new Map(
    [...colors].map(([color, pixel]) => {
      const value = order.indexOf(colorName(color));
      const subject = `${colorName(color)}, at ${place(pixel, picture.width)},`;
      if (value < 0) throw new ArtError(`${subject} is not in the palette ${palette.join(", ")}`);
      if (value >= MAX_VALUES)
        throw new ArtError(`more than 4 values: ${subject} comes after ${order.slice(0, -1).join(", ")}`);
      return [color, value];
    }),
  );
}

function pixelValues(picture: Picture, palette?: string[]): Uint8Array {
  const pixels = new Uint8Array(picture.width * picture.height);
  const { indexAt, colorAt } = picture;
  const indices = indexAt && !palette ? pixels.map((_, pixel) => indexAt(pixel)) : undefined;
  if (indices?.every((index) => index < MAX_VALUES)) return indices;
  const values = rankColors(picture, palette);
  return pixels.map((_, pixel) => values.get(colorAt(pixel)) as number);
}

/** `palette` comes from `parsePalette`. Throws an `ArtError`. */
export function convertSprite(png: Uint8Array, palette?: string[]): SpriteData {
  const picture = readPng(png);
  const values = pixelValues(picture, palette);
  const bpp = values.some((value) => value > 1) ? 2 : 1;
  const bytes = new Array<number>(Math.ceil((values.length * bpp) / 8)).fill(0);
  values.forEach((value, pixel) => {
    const bit = pixel * bpp;
    bytes[bit >> 3] |= value << (8 - bpp - (bit & 7));
  });
  return { width: picture.width, height: picture.height, bpp, bytes };
}
