// What an .aseprite file holds, as far as it decides a picture or an animation.
import { AssetError } from "../importer.js";
import type { Tag } from "../sheet.js";

export interface AsepriteLayer {
  name: string;
  /** False as well for a reference layer, and for one in a hidden group. */
  isVisible: boolean;
  isBackground: boolean;
  /** False if it or its group has a blend mode. */
  isNormal: boolean;
  /** From 0 to 1, with that of its groups. */
  opacity: number;
  tileset: number;
}

/** Pixels in the file's colour mode, or tiles. Nothing is inflated until it is drawn. */
export interface Grid {
  width: number;
  height: number;
  read(): Buffer;
}

export interface Cel {
  layer: number;
  x: number;
  y: number;
  opacity: number;
  zIndex: number;
  grid: Grid;
  /** Only a tilemap has these: the bits of a tile's number, and of its three flips. */
  masks?: number[];
}

export interface AsepriteFrame {
  milliseconds: number;
  cels: Map<number, Cel>;
  /** Four bytes for each entry. */
  palette: Buffer;
}

export interface AsepriteDocument {
  width: number;
  height: number;
  /** 4 for RGBA, 2 for grey and 1 for indexed. */
  pixelSize: number;
  transparentIndex: number;
  layers: AsepriteLayer[];
  frames: AsepriteFrame[];
  tags: Tag[];
  /** The tiles of each stand one below another. */
  tilesets: Map<number, Grid & { tileHeight: number }>;
}

export const damaged = (why: string) => new AssetError(`the Aseprite file is damaged: ${why}`);
