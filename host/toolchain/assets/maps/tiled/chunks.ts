// The cells of a tile layer, which an infinite map keeps in chunks and any other in one piece.
import type { Fields } from "../fields.js";
import type { Area } from "../model.js";
import { ITEM_WORK, type Project } from "../project.js";
import { readGids } from "./gids.js";

/** Decoding a cell takes about as long as painting this many pixels. */
const CELL_WORK = 8;

export interface Chunk extends Area {
  gids: Uint32Array;
}

export function readChunks(layer: Fields, isInfinite: boolean, project: Project): Chunk[] {
  return (isInfinite ? layer.children("chunks") : [layer]).map((entry) => {
    const [left, top] = isInfinite ? [entry.whole("x"), entry.whole("y")] : [0, 0];
    const source = isInfinite ? entry.called(`chunk at ${left}, ${top}`) : entry;
    const [columns, rows] = ["width", "height"].map((key) => source.whole(key, undefined, 1));
    project.spendWork(CELL_WORK * (columns * rows + ITEM_WORK), source);
    return { left, top, columns, rows, gids: readGids(source, layer, columns, rows) };
  });
}

export function eachTile(chunks: Chunk[], visit: (gid: number, column: number, row: number) => void): void {
  for (const { left, top, columns, gids } of chunks) {
    gids.forEach((gid, cell) => {
      if (gid) visit(gid, left + (cell % columns), top + Math.floor(cell / columns));
    });
  }
}

/** An infinite map is as large as its tiles reach. */
export function usedArea(chunks: Chunk[]): Area {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  eachTile(chunks, (_, column, row) => {
    [left, top, right, bottom] = [
      Math.min(left, column),
      Math.min(top, row),
      Math.max(right, column),
      Math.max(bottom, row),
    ];
  });
  return left > right
    ? { left: 0, top: 0, columns: 0, rows: 0 }
    : { left, top, columns: right - left + 1, rows: bottom - top + 1 };
}
