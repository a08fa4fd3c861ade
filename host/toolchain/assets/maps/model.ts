// The one model that Tiled's and LDtk's files are read into. Lengths are in pixels, and names are as the author typed them.
import type { Picture } from "../picture.js";
import type { Fields } from "./fields.js";

export type Scalar =
  | { type: "bool" | "int" | "float"; number: number }
  | { type: "string"; text: string }
  | { type: "point"; point?: { x: number; y: number } }
  /** `key` is that of an object or a level. A link that leads nowhere has none. */
  | { type: "object" | "level"; key?: string };

export type Value = Scalar | { type: "list"; of: Scalar["type"]; items: Scalar[] };

/** What a tile, a layer, an object and a level have in common. */
export interface Owner {
  properties: Map<string, Value>;
  /** Its place in its file, for messages. */
  source: Fields;
}

export const FLIP_X = 1;
export const FLIP_Y = 2;
/** Swaps the axes, before the other two. */
export const FLIP_DIAGONAL = 4;

/** A rectangle of a tileset's picture, placed from the bottom left corner of a cell. */
export interface Stamp {
  /** The whole picture, and the rectangle of it. */
  sheet: Picture;
  part: Picture;
  flips: number;
  left: number;
  top: number;
  /** It is an image layer's, and stands in no other. */
  isImage?: boolean;
}

export interface Tile extends Owner {
  id: number;
  /** Its class, or else empty. */
  name: string;
  /** Tiles with no class count as the same if this is. */
  identity: string;
  /** From the back to the front. */
  stamps: Stamp[];
  /** The size of a cell that the stamps are cut to. */
  clip?: number;
  frames?: { stamps: Stamp[]; milliseconds: number }[];
}

/** Columns and rows. */
export interface Area {
  left: number;
  top: number;
  columns: number;
  rows: number;
}

export interface Layer extends Owner, Area {
  name: string;
  isVisible: boolean;
  x: number;
  y: number;
  tileWidth: number;
  tileHeight: number;
  parallax: [number, number];
  drawsLeftwards?: boolean;
  drawsUpwards?: boolean;
  /** Its one tile is a whole picture, which fits its cell. */
  isImage?: boolean;
  /** An index into the project's tiles for each cell, row by row. */
  cells: Uint16Array;
}

export interface MapObject extends Owner {
  key: string;
  kind: string;
  name: string;
  isVisible: boolean;
  x: number;
  y: number;
  width: number;
  height: number;
  tile: number;
  /** Its tile may be no more than an icon for the editor. */
  hasIcon?: boolean;
}

export interface Level extends Owner {
  key: string;
  name: string;
  left: number;
  top: number;
  width: number;
  height: number;
  worldX: number;
  worldY: number;
  /** Levels are neighbours only if they share this. */
  plane: string;
  parallaxOrigin: [number, number];
  /** From the back to the front. */
  layers: Layer[];
  objects: MapObject[];
}
