// A grid of tiles. Columns and rows are numbered as the editor shows them, so an infinite map has negative ones.
import { Box } from "../box";
import { Tile, TileTable } from "./tile";

/** Farther than any map reaches, in pixels, and near enough that no sum overflows. */
export const FAR = 1 << 28;

/** Rounds down, below zero too. */
function cellsIn(pixels: i32, cellSize: i32): i32 {
  return pixels / cellSize - i32(pixels % cellSize < 0);
}

/** A layer of any map. */
@unmanaged
export class Layer {
  /** Where the corner of column 0 and row 0 is in the world. Change them to slide the layer. */
  x: i32;
  y: i32;
  readonly tileWidth: i32;
  readonly tileHeight: i32;
  readonly firstColumn: i32;
  readonly firstRow: i32;
  readonly columns: i32;
  readonly rows: i32;
  /** How many frames it has been drawn for, which is the clock of its animated tiles. */
  age: u32;
  readonly tiles: TileTable;
  readonly cells: usize;
  /** How far a picture may stick out of its cell, in pixels. */
  readonly overhang: i32;
  /** How fast `drawParallax` scrolls it, in 256ths of the camera's speed. */
  readonly parallaxX: i16;
  readonly parallaxY: i16;
  /** Tiled's render order, which shows where large tiles overlap. */
  readonly drawsLeftwards: bool;
  readonly drawsUpwards: bool;
  /** Whether `drawMap` draws it. A hidden layer still blocks. */
  isVisible: bool;
  /** Makes each of its tiles solid. */
  solid: bool;
  /** Makes each of its tiles one-way. */
  oneWay: bool;

  /** The column that holds the world's `x`. */
  columnAt(x: i32): i32 {
    return cellsIn(x - this.x, this.tileWidth);
  }

  rowAt(y: i32): i32 {
    return cellsIn(y - this.y, this.tileHeight);
  }

  /** The world's `x` at the left of a column. */
  leftOf(column: i32): i32 {
    return this.x + column * this.tileWidth;
  }

  topOf(row: i32): i32 {
    return this.y + row * this.tileHeight;
  }

  /** `tile` is one of this map's. Outside the layer, nothing happens. */
  setTile(column: i32, row: i32, tile: Tile): void {
    const tiles = this.tiles;
    const index = (changetype<usize>(tile) - tiles.first) / tiles.tileSize;
    assert(index < u32(tiles.count), "The tile belongs to another map");
    if (!hasCell(this, column, row)) return;
    if (tiles.cellShift) store<u16>(cellAddress(this, column, row), index);
    else store<u8>(cellAddress(this, column, row), index);
  }

  /** Whether the box lies on, or comes within `reach` pixels of, any cell whose tile `is` this one. */
  touches(box: Box, tile: Tile, reach: i32 = 0): bool {
    return this.search(tile, null, box, reach) > 0;
  }

  /** How many cells have a tile that `is` this one. */
  count(tile: Tile): i32 {
    return this.search(tile, null, null, 0);
  }

  /** Puts `next` in each cell whose tile `is` `tile`, or only within `reach` pixels of `box`. Gives how many there were. */
  replace(tile: Tile, next: Tile, box: Box | null = null, reach: i32 = 0): i32 {
    return this.search(tile, next, box, reach);
  }

  private search(tile: Tile, next: Tile | null, box: Box | null, reach: i32): i32 {
    const cells = box
      ? cellsUnder(this, box.x - reach, box.y - reach, box.width + 2 * reach, box.height + 2 * reach)
      : cellsUnder(this, -FAR, -FAR, 2 * FAR, 2 * FAR);
    // A game may search a whole layer on each frame, so what is the same for every cell is read once.
    const right = cells.right;
    const first = this.tiles.first;
    const tileSize = this.tiles.tileSize;
    const cellShift = this.tiles.cellShift;
    const kind = tile.kind;
    let count = 0;
    for (let row = cells.top; row <= cells.bottom; row++) {
      let cell = cellAddress(this, cells.left, row);
      for (let column = cells.left; column <= right; column++, cell += 1 << cellShift) {
        if (changetype<Tile>(first + tileSize * indexIn(cell, cellShift)).kind !== kind) continue;
        if (next) this.setTile(column, row, next);
        count++;
      }
    }
    return count;
  }
}

/** A layer whose tiles have the properties of its own map. */
@unmanaged
export class TileLayer<T extends Tile> extends Layer {
  /** Outside the layer, every cell is empty. */
  tileAt(column: i32, row: i32): T {
    if (!hasCell(this, column, row)) return changetype<T>(this.tiles.first);
    return changetype<T>(tileIn(this, cellAddress(this, column, row)));
  }

  /** The tile at a point of the world. */
  tileAtPoint(x: i32, y: i32): T {
    return this.tileAt(this.columnAt(x), this.rowAt(y));
  }
}

function hasCell(layer: Layer, column: i32, row: i32): bool {
  return u32(column - layer.firstColumn) < u32(layer.columns) && u32(row - layer.firstRow) < u32(layer.rows);
}

export function cellAddress(layer: Layer, column: i32, row: i32): usize {
  return layer.cells + (((row - layer.firstRow) * layer.columns + column - layer.firstColumn) << layer.tiles.cellShift);
}

export function tileIn(layer: Layer, cell: usize): Tile {
  const tiles = layer.tiles;
  return changetype<Tile>(tiles.first + tiles.tileSize * indexIn(cell, tiles.cellShift));
}

function indexIn(cell: usize, cellShift: i32): i32 {
  return cellShift ? i32(load<u16>(cell)) : i32(load<u8>(cell));
}

/** Columns and rows, the last ones included. There is one of these, so each use ends the one before. */
@unmanaged
class CellRange {
  left: i32;
  top: i32;
  right: i32;
  bottom: i32;
}

/** The layer's cells that a rectangle of the world lies on. One of no size counts as a pixel. */
export function cellsUnder(layer: Layer, x: i32, y: i32, width: i32, height: i32): CellRange {
  const range = changetype<CellRange>(memory.data(offsetof<CellRange>(), 4));
  range.left = max(layer.firstColumn, layer.columnAt(x));
  range.top = max(layer.firstRow, layer.rowAt(y));
  range.right = min(layer.firstColumn + layer.columns - 1, layer.columnAt(x + max(width, 1) - 1));
  range.bottom = min(layer.firstRow + layer.rows - 1, layer.rowAt(y + max(height, 1) - 1));
  return range;
}
