// A picture of any colours, as an importer reads it from a file, which can say where each pixel came from.
import { AssetError } from "./importer.js";

export const MAX_PIXELS = 2 ** 22;
/** The colour of any pixel under half opacity. Every other is 0xRRRRGGGGBBBB. */
export const TRANSPARENT = -1;

/** Pixels count along each row, from the top left. */
export interface Picture {
  width: number;
  height: number;
  colorAt(pixel: number): number;
  /** Only an indexed picture has this. */
  indexAt?(pixel: number): number;
  /** The file that holds it, if that is not the one that the game imports. */
  file?: string;
  /** Where an author finds the pixel, such as `pixel (3, 4)`. */
  locate(pixel: number): string;
}

export const pixelName = (pixel: number, width: number): string =>
  `pixel (${pixel % width}, ${Math.floor(pixel / width)})`;

/** From channels that run from 0 to `max`. */
export function toColor(red: number, green: number, blue: number, alpha: number, max: number): number {
  return 2 * alpha < max ? TRANSPARENT : (red * 2 ** 32 + green * 2 ** 16 + blue) * (0xffff / max);
}

const channels = (color: number) => [2 ** 32, 2 ** 16, 1].map((unit) => Math.floor(color / unit) % 2 ** 16);

/** `#rrggbb` or `transparent`. */
export function colorName(color: number): string {
  if (color === TRANSPARENT) return "transparent";
  return `#${Buffer.from(channels(color).map((channel) => Math.round(channel / 257))).toString("hex")}`;
}

/** Luma from 0 to 1, by the weights of ITU-R BT.601. */
export function lightness(color: number): number {
  const [red, green, blue] = channels(color);
  return (299 * red + 587 * green + 114 * blue) / (1000 * 0xffff);
}

/** From four bytes for each pixel. */
export function fromRgba(width: number, height: number, rgba: ArrayLike<number>): Picture {
  const colorAt = (i: number) => toColor(rgba[4 * i], rgba[4 * i + 1], rgba[4 * i + 2], rgba[4 * i + 3], 255);
  return { width, height, colorAt, locate: (pixel) => pixelName(pixel, width) };
}

/** A part of `picture`, whose pixels are still located in the whole. */
export function crop(picture: Picture, x: number, y: number, width: number, height: number): Picture {
  const { file } = picture;
  if (!(x >= 0 && y >= 0 && x + width <= picture.width && y + height <= picture.height)) {
    const part = `${width} by ${height} pixels at (${x}, ${y})`;
    throw new AssetError(`the picture is ${picture.width} by ${picture.height}, so it has no ${part}`, { file });
  }
  const inWhole = (pixel: number) => (y + Math.floor(pixel / width)) * picture.width + x + (pixel % width);
  return {
    width,
    height,
    file,
    colorAt: (pixel) => picture.colorAt(inWhole(pixel)),
    locate: (pixel) => picture.locate(inWhole(pixel)),
  };
}
