// Reads each kind of chunk in an .aseprite file.
import { inflateSync } from "node:zlib";
import { AssetError } from "../importer.js";
import { MAX_PIXELS } from "../picture.js";
import { DIRECTIONS } from "../sheet.js";
import { type AsepriteDocument, type AsepriteFrame, type AsepriteLayer, damaged, type Grid } from "./document.js";

const [LAYERS_HAVE_OPACITY, GROUPS_HAVE_OPACITY] = [1, 2];
const [VISIBLE, BACKGROUND, REFERENCE] = [1, 8, 64];
const [GROUP_LAYER, TILEMAP_LAYER] = [1, 2];
const [RAW_CEL, LINKED_CEL, TILEMAP_CEL] = [0, 1, 3];
const [EXTERNAL_TILES, OWN_TILES] = [1, 2];

const stringEnd = (data: Buffer, at: number) => at + 2 + data.readUInt16LE(at);
const stringAt = (data: Buffer, at: number) => data.toString("utf8", at + 2, stringEnd(data, at));

function toGrid(width: number, height: number, unit: number, data: Buffer, isRaw = false): Grid {
  let bytes: Buffer | undefined;
  const size = width * height * unit;
  const read = () => {
    if (width * height > MAX_PIXELS) throw new AssetError(`a cel or a tileset has over ${MAX_PIXELS} pixels`);
    try {
      bytes ??= isRaw ? data : inflateSync(data, { maxOutputLength: size + 1 });
    } catch (error) {
      throw damaged(`its pixels cannot be read (${(error as Error).message})`);
    }
    if (bytes.length < size) throw damaged("some of its pixels are missing");
    return bytes;
  };
  return { width, height, read };
}

/** Collects the chunks of a file, in order. */
export class ChunkReader {
  readonly #document: AsepriteDocument;
  readonly #flags: number;
  /** The last layer at each depth. */
  readonly #parents: AsepriteLayer[] = [];
  #hasNewPalette = false;

  constructor(document: AsepriteDocument, flags: number) {
    this.#document = document;
    this.#flags = flags;
  }

  read(type: number, data: Buffer, frame: AsepriteFrame): void {
    if (type === 0x2004) this.#layer(data);
    if (type === 0x2005) this.#cel(data, frame);
    if (type === 0x2018) this.#tags(data);
    if (type === 0x2019) this.#palette(data, frame);
    if (type === 0x2023) this.#tileset(data);
    if (type === 0x0004 && !this.#hasNewPalette) this.#oldPalette(data, frame, 255);
    if (type === 0x0011 && !this.#hasNewPalette) this.#oldPalette(data, frame, 63);
  }

  #layer(data: Buffer): void {
    const [flags, type, depth] = [0, 2, 4].map((at) => data.readUInt16LE(at));
    const parent: AsepriteLayer | undefined = this.#parents[depth - 1];
    const blends = type !== GROUP_LAYER || (this.#flags & GROUPS_HAVE_OPACITY) !== 0;
    const opacity = blends && this.#flags & LAYERS_HAVE_OPACITY ? data.readUInt8(12) / 255 : 1;
    this.#parents[depth] = {
      name: stringAt(data, 16),
      isVisible: (flags & (VISIBLE | REFERENCE)) === VISIBLE && parent?.isVisible !== false,
      isBackground: (flags & BACKGROUND) !== 0,
      isNormal: (!blends || data.readUInt16LE(10) === 0) && parent?.isNormal !== false,
      opacity: opacity * (parent?.opacity ?? 1),
      tileset: type === TILEMAP_LAYER ? data.readUInt32LE(stringEnd(data, 16)) : -1,
    };
    this.#document.layers.push(this.#parents[depth]);
  }

  #cel(data: Buffer, frame: AsepriteFrame): void {
    const [layer, type, zIndex] = [data.readUInt16LE(0), data.readUInt16LE(7), data.readInt16LE(9)];
    if (layer >= this.#document.layers.length) throw damaged("a cel is on a layer that is missing");
    const place = { layer, x: data.readInt16LE(2), y: data.readInt16LE(4), opacity: data[6] / 255, zIndex };
    if (type === LINKED_CEL) {
      const original = this.#document.frames[data.readUInt16LE(16)]?.cels.get(layer);
      if (!original) throw damaged("a cel is linked to one that is missing");
      frame.cels.set(layer, { ...original, ...place });
      return;
    }
    const [width, height] = [data.readUInt16LE(16), data.readUInt16LE(18)];
    if (type === TILEMAP_CEL) {
      const masks = [22, 26, 30, 34].map((at) => data.readUInt32LE(at));
      frame.cels.set(layer, { ...place, masks, grid: toGrid(width, height, 4, data.subarray(48)) });
    } else {
      const grid = toGrid(width, height, this.#document.pixelSize, data.subarray(20), type === RAW_CEL);
      frame.cels.set(layer, { ...place, grid });
    }
  }

  #tags(data: Buffer): void {
    for (let count = data.readUInt16LE(0), at = 10; count > 0; count--, at = stringEnd(data, at + 17)) {
      const [from, to, repeat] = [0, 2, 5].map((offset) => data.readUInt16LE(at + offset));
      const direction = DIRECTIONS[data[at + 4]] ?? "forward";
      this.#document.tags.push({ name: stringAt(data, at + 17), from, to, direction, repeat });
    }
  }

  #palette(data: Buffer, frame: AsepriteFrame): void {
    this.#hasNewPalette = true;
    frame.palette = Buffer.from(frame.palette);
    // A pixel cannot name an entry past 255.
    for (let index = data.readUInt32LE(4), at = 20; index <= Math.min(data.readUInt32LE(8), 255); index++) {
      frame.palette.writeUInt32BE(data.readUInt32BE(at + 2), 4 * index);
      at = data[at] & 1 ? stringEnd(data, at + 6) : at + 6;
    }
  }

  #oldPalette(data: Buffer, frame: AsepriteFrame, max: number): void {
    frame.palette = Buffer.from(frame.palette);
    for (let packets = data.readUInt16LE(0), at = 2, index = 0; packets > 0; packets--) {
      index += data.readUInt8(at++);
      for (let count = data.readUInt8(at++) || 256; count > 0; count--, at += 3) {
        const color = [0, 1, 2].map((channel) => Math.round((data.readUInt8(at + channel) * 255) / max));
        frame.palette.set([...color, 255], 4 * index++);
      }
    }
  }

  #tileset(data: Buffer): void {
    const [id, flags, count] = [0, 4, 8].map((at) => data.readUInt32LE(at));
    if (!(flags & OWN_TILES)) return;
    const [width, tileHeight] = [data.readUInt16LE(12), data.readUInt16LE(14)];
    const pixels = data.subarray(stringEnd(data, 32) + (flags & EXTERNAL_TILES ? 12 : 4));
    const grid = toGrid(width, tileHeight * count, this.#document.pixelSize, pixels);
    this.#document.tilesets.set(id, { ...grid, tileHeight });
  }
}
