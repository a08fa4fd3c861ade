// A map's tiles and their pictures. The build makes a tile of its own for each way in which the map flips one.
import { List } from "./list";

/** A picture is stored as upright strips of this many pixels, so that a row of one fits a word wherever it lands. */
export const STRIP_WIDTH = 8;

/**
 * Its strips follow it, each from the top down. A row of a strip is 16 bits of pixels, in the screen's own order, and
 * then, unless the picture is opaque, 16 bits that are set where the pixels show.
 */
@unmanaged
export class TilePicture {
  /** From the bottom left corner of the cell, where Tiled stands a tile of any size. */
  readonly left: i16;
  readonly top: i16;
  readonly width: u16;
  readonly height: u16;
  /** The bytes in a row of a strip: 2 if the picture is opaque, and 4 if not. */
  readonly rowSize: i32;
}

/** What a cell holds. The map's own class adds the tile's properties. */
@unmanaged
export class Tile {
  picture: TilePicture | null;
  /** Its number in its tileset. */
  readonly id: u16;
  /** Tiles that `is` takes for the same share this. */
  readonly kind: u16;
  /** It stops a box from every side. */
  readonly solid: bool;
  /** It stops only a box that comes down on it. */
  readonly oneWay: bool;

  get isEmpty(): bool {
    return this.kind === 0;
  }

  /** Whether both have one class or, with no class, are one tile of the tileset. Flips and turns do not count. */
  is(other: Tile): bool {
    return this.kind === other.kind;
  }
}

/** One picture of an animated tile. Times are in milliseconds. */
@unmanaged
class TileFrame {
  readonly tile: Tile;
  readonly picture: TilePicture | null;
  readonly start: u32;
  /** That of the whole animation. */
  readonly duration: u32;
}

/** All the tiles of a map, and of the levels that came with it. The first is the empty one. */
@unmanaged
export class TileTable {
  readonly first: usize;
  readonly count: i32;
  readonly tileSize: i32;
  /** 0 if a cell is one byte, and 1 if the tiles are so many that it is two. */
  readonly cellShift: i32;
  /** Those of each tile are in order. */
  readonly frames: List<TileFrame>;

  /** Gives each animated tile the picture that it has after so many frames. */
  animate(age: u32): void {
    // Three of the game's frames last 50 ms.
    const time = (age * 50) / 3;
    for (let i = 0; i < this.frames.count; i++) {
      const frame = this.frames.at(i);
      if (time % frame.duration >= frame.start) frame.tile.picture = frame.picture;
    }
  }
}
