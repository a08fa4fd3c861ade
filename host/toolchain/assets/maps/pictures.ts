// Paints each tile, flipped and in the console's colours, as the `TilePicture` of assembly/sdk/maps/tile.ts.
import { listColors, matchColors } from "../colors.js";
import { AssetError } from "../importer.js";
import type { Palette } from "../palette.js";
import { colorName, type Picture } from "../picture.js";
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, type Stamp, type Tile } from "./model.js";
import { type Project, remember } from "./project.js";

const STRIP_WIDTH = 8;
const CLEAR = 0;

export interface TilePicture {
  left: number;
  top: number;
  width: number;
  height: number;
  isOpaque: boolean;
  /** For each row of each strip its pixels and then, unless the picture is opaque, its mask. */
  words: number[];
}

/** By a tile's stamps, or by those of a frame. What is all clear has no picture, and equal pictures are one. */
export type Pictures = Map<Stamp[], TilePicture>;

const stampListsOf = (tile: Tile) => [tile.stamps, ...(tile.frames ?? []).map((frame) => frame.stamps)];

/** The tiles that a game is sure to draw. */
function shownTiles({ levels, tiles }: Project): Tile[] {
  const indices = levels.flatMap(({ layers, objects }) => [
    ...layers.flatMap((layer) => (layer.isVisible ? [...new Set(layer.cells)] : [])),
    ...objects.flatMap((object) => (object.isVisible && !object.hasIcon ? object.tile : [])),
  ]);
  return [...new Set(indices)].map((index) => tiles[index]);
}

/**
 * Whole tilesets decide the colours if they can, so that a colour stays the same as a map comes to use more tiles. Only
 * the tiles that are shown must fit, since a hidden layer of walls is often painted in red.
 */
function findColors(project: Project, palette?: Palette): Map<number, number> {
  const shown = shownTiles(project);
  const colorsOf = (tiles: Tile[], key: "sheet" | "part") => {
    const pictures = new Set<Picture>(tiles.flatMap((tile) => stampListsOf(tile).flat()).map((stamp) => stamp[key]));
    return matchColors(listColors([...pictures], palette), palette);
  };
  for (const [tiles, key] of [
    [project.tiles, "sheet"],
    [shown, "sheet"],
    [project.tiles, "part"],
  ] as const) {
    try {
      return colorsOf(tiles, key);
    } catch (error) {
      if (!(error instanceof AssetError)) throw error;
    }
  }
  return colorsOf(shown, "part");
}

const sizeOf = ({ part, flips }: Stamp) =>
  flips & FLIP_DIAGONAL ? [part.height, part.width] : [part.width, part.height];

interface Canvas {
  left: number;
  top: number;
  width: number;
  height: number;
  pixels: Uint8Array;
}

/** Several stamps come only with a clip. */
function paint(stamps: Stamp[], clip: number | undefined, colorAt: (part: Picture, pixel: number) => number): Canvas {
  const [left, top, width, height] = clip
    ? [0, -clip, clip, clip]
    : [stamps[0].left, stamps[0].top, ...sizeOf(stamps[0])];
  const pixels = new Uint8Array(width * height);
  for (const stamp of stamps) {
    const [across, down] = sizeOf(stamp);
    const [startX, startY] = [stamp.left - left, stamp.top - top];
    for (let y = Math.max(0, -startY); y < Math.min(down, height - startY); y++) {
      for (let x = Math.max(0, -startX); x < Math.min(across, width - startX); x++) {
        const u = stamp.flips & FLIP_X ? across - 1 - x : x;
        const v = stamp.flips & FLIP_Y ? down - 1 - y : y;
        const color = colorAt(stamp.part, stamp.flips & FLIP_DIAGONAL ? u * down + v : v * across + u);
        if (color !== CLEAR) pixels[(startY + y) * width + startX + x] = color;
      }
    }
  }
  return { left, top, width, height, pixels };
}

/** Leaves out the clear rows at the top and the bottom. */
function toStrips({ left, top, width, pixels }: Canvas): TilePicture | undefined {
  const first = pixels.findIndex((color) => color !== CLEAR);
  if (first < 0) return undefined;
  let last = pixels.length - 1;
  while (pixels[last] === CLEAR) last--;
  const [firstRow, endRow] = [Math.floor(first / width), Math.floor(last / width) + 1];
  const isOpaque = width % STRIP_WIDTH === 0 && !pixels.subarray(firstRow * width, endRow * width).includes(CLEAR);
  const words: number[] = [];
  for (let strip = 0; strip < width; strip += STRIP_WIDTH) {
    for (let row = firstRow; row < endRow; row++) {
      let [colors, mask] = [0, 0];
      for (let x = 0; x < Math.min(STRIP_WIDTH, width - strip); x++) {
        const color = pixels[row * width + strip + x];
        if (color === CLEAR) continue;
        colors |= (color - 1) << (2 * x);
        mask |= 3 << (2 * x);
      }
      words.push(...(isOpaque ? [colors] : [colors, mask]));
    }
  }
  return { left, top: top + firstRow, width, height: endRow - firstRow, isOpaque, words };
}

export function paintTiles(project: Project, palette?: Palette): Pictures {
  const sheets = new Set<Picture>();
  for (const tile of project.tiles) {
    for (const { sheet, part } of stampListsOf(tile).flat()) {
      project.spendWork(Math.max(part.width * part.height, (tile.clip ?? 0) ** 2), tile.source);
      if (!sheets.has(sheet)) project.spendWork(sheet.width * sheet.height, tile.source);
      sheets.add(sheet);
    }
  }
  const colors = findColors(project, palette);
  const distinct = new Map<string, TilePicture>();
  const pictures: Pictures = new Map();
  for (const tile of project.tiles) {
    const colorAt = (part: Picture, pixel: number) => {
      const color = colors.get(part.colorAt(pixel));
      if (color === undefined) {
        const subject = `${colorName(part.colorAt(pixel))}, at ${part.locate(pixel)} of ${part.file},`;
        project.warn("colour", tile.source, `${subject} is not one of the map's four colours, so it is left clear`);
      }
      return color ?? CLEAR;
    };
    for (const stamps of stampListsOf(tile)) {
      const picture = stamps.length > 0 ? toStrips(paint(stamps, tile.clip, colorAt)) : undefined;
      if (!picture) continue;
      const keep = () => {
        project.memory.spend(2 * picture.words.length, "pictures", tile.source);
        return picture;
      };
      pictures.set(stamps, remember(distinct, JSON.stringify(picture), keep));
    }
  }
  return pictures;
}
