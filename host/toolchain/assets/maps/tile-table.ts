// Lays out a project's tiles as the `TileTable` of assembly/sdk/maps/tile.ts, and their pictures.
import type { DataWriter } from "./data-writer.js";
import { flagsOf } from "./flags.js";
import type { Tile } from "./model.js";
import type { Pictures } from "./pictures.js";
import { remember } from "./project.js";
import type { PropertyWriter } from "./property-writer.js";
import type { Schema } from "./schema.js";

/** The bytes that hold the index of any of `tiles`. */
export const cellSizeOf = (tiles: Tile[]): 1 | 2 => (tiles.length > 256 ? 2 : 1);

/** Writes the records "tile table" and "named tiles". */
export function writeTiles(
  data: DataWriter,
  tiles: Tile[],
  pictures: Pictures,
  schema: Schema,
  properties: PropertyWriter,
): void {
  const kinds = new Map<string, number>();
  const start = data.record();
  for (const tile of tiles) {
    data.record(tile);
    data.link(pictures.get(tile.stamps));
    data.whole(
      2,
      tile.id,
      remember(kinds, tile.name ? `class ${tile.name}` : tile.identity, () => kinds.size),
    );
    data.whole(1, ...flagsOf(tile, tile.name));
    properties.write(tile, schema.tileProperties);
  }
  const tileSize = (data.record("tile table") - start) / tiles.length;
  data.link(tiles[0]);
  data.whole(4, tiles.length, tileSize, cellSizeOf(tiles) - 1);
  data.link("frames");
  data.record("named tiles");
  data.link(...schema.tiles.map(({ index }) => tiles[index]));

  data.list(
    "frames",
    tiles.flatMap((tile) => tile.frames ?? []),
  );
  for (const tile of tiles) {
    const { frames = [] } = tile;
    const duration = frames.reduce((sum, frame) => sum + frame.milliseconds, 0);
    let time = 0;
    for (const frame of frames) {
      data.record(frame);
      data.link(tile, pictures.get(frame.stamps));
      data.whole(4, time, duration);
      time += frame.milliseconds;
    }
  }
}

export function writePictures(data: DataWriter, pictures: Pictures): void {
  for (const picture of new Set(pictures.values())) {
    data.record(picture);
    data.whole(2, picture.left, picture.top, picture.width, picture.height);
    data.whole(4, picture.isOpaque ? 2 : 4);
    for (const word of picture.words) data.whole(2, word);
  }
}
