// Gives a PNG's pixels the values that WASM-4's `w4 png2src` gives them, for art that was drawn for that tool.
import { PNG } from "pngjs";
import type { SpriteData } from "./blit-data.js";
import { AssetError } from "./importer.js";
import { readPng } from "./png.js";
import { packValues } from "./sprite.js";

const MAX_VALUES = 4;

/** Luma by ITU-R BT.709, times opacity, so transparency ranks with black. */
function brightness(color: number): number {
  const [red, green, blue, alpha] = [24, 16, 8, 0].map((shift) => (color >>> shift) & 255);
  return (0.2126 * red + 0.7152 * green + 0.0722 * blue) * alpha;
}

/** The colours by their values. A palette keeps its order, and closes its gaps unless it has four entries and one gap. */
function orderColors(used: number[], palette?: number[][]): number[] {
  if (!palette) return used.toSorted((a, b) => brightness(b) - brightness(a));
  const entries = palette.map((entry) => Buffer.from(entry).readUInt32BE());
  return entries.length === 4 && used.length === 3 ? entries : entries.filter((entry) => used.includes(entry));
}

/** Every RGBA value is a colour of its own there, even among pixels that are wholly transparent. */
export function convertAsWasm4(bytes: Uint8Array): SpriteData {
  // Our own reader goes first, since it bounds the work and says what is wrong with a damaged file.
  const { width, height, locate } = readPng(bytes);
  let png: PNG & { palette?: unknown };
  try {
    png = PNG.sync.read(Buffer.from(bytes));
  } catch (error) {
    throw new AssetError(`WASM-4 cannot read this PNG: ${(error as Error).message}`);
  }
  const pixels = new Uint32Array(width * height).map((_, pixel) => png.data.readUInt32BE(4 * pixel));
  const used: number[] = [];
  pixels.forEach((color, pixel) => {
    if (used.includes(color) || used.push(color) <= MAX_VALUES) return;
    throw new AssetError(
      `more than 4 colours: #${color.toString(16).padStart(8, "0")}, at ${locate(pixel)}, is a fifth`,
    );
  });
  const order = orderColors(used, Array.isArray(png.palette) ? png.palette : undefined);
  if (order.length > MAX_VALUES)
    throw new AssetError("its palette repeats colours, so that there are more than 4 values");
  const bpp = order.length > 2 ? 2 : 1;
  return {
    width,
    height,
    bpp,
    bytes: packValues(
      Uint8Array.from(pixels, (color) => order.lastIndexOf(color)),
      bpp,
    ),
  };
}
