// Writes Aseprite's files, sharing no code with the reader under test.
import { deflateSync } from "node:zlib";

const word = (...values) => values.flatMap((value) => [value & 255, (value >> 8) & 255]);
const dword = (...values) => values.flatMap((value) => word(value, value >>> 16));
const zeros = (count) => new Array(count).fill(0);
const string = (text) => [...word(Buffer.byteLength(text)), ...Buffer.from(text)];
const zipped = (bytes) => [...deflateSync(Buffer.from(bytes))];
const chunk = (type, data) => [...dword(data.length + 6), ...word(type), ...data];

export const [FLIP_X, FLIP_Y, FLIP_DIAGONAL] = [0x80000000, 0x40000000, 0x20000000];
const DIRECTIONS = ["forward", "reverse", "pingpong", "pingpong_reverse"];

function layerChunk(layer, hasUuids) {
  const { name = "Layer", hidden, background, reference, group, depth = 0, blend = 0, opacity = 255, tileset } = layer;
  const flags = 2 | (hidden ? 0 : 1) | (background ? 8 : 0) | (reference ? 64 : 0);
  const isTilemap = tileset !== undefined;
  const fields = [...word(flags, group ? 1 : isTilemap ? 2 : 0, depth, 0, 0, blend), opacity, 0, 0, 0];
  return chunk(0x2004, [...fields, ...string(name), ...(isTilemap ? dword(tileset) : []), ...zeros(hasUuids ? 16 : 0)]);
}

/** A cel has `rows` of pixels, each a list of its bytes; or rows of `tiles`; or a `link` to a frame. */
function celChunk({ layer = 0, x = 0, y = 0, opacity = 255, z = 0, rows, raw, tiles, link }) {
  const head = (type) => [...word(layer, x, y), opacity, ...word(type, z), ...zeros(5)];
  if (link !== undefined) return chunk(0x2005, [...head(1), ...word(link)]);
  if (tiles) {
    const format = [...word(tiles[0].length, tiles.length, 32), ...dword(0x1fffffff, FLIP_X, FLIP_Y, FLIP_DIAGONAL)];
    return chunk(0x2005, [...head(3), ...format, ...zeros(10), ...zipped(dword(...tiles.flat()))]);
  }
  const pixels = rows.flat(2);
  return chunk(0x2005, [
    ...head(raw ? 0 : 2),
    ...word(rows[0].length, rows.length),
    ...(raw ? pixels : zipped(pixels)),
  ]);
}

function tagsChunk(tags) {
  const entries = tags.flatMap(({ name, from, to, direction = "forward", repeat = 0 }) => [
    ...[...word(from, to), DIRECTIONS.indexOf(direction), ...word(repeat), ...zeros(10)],
    ...string(name),
  ]);
  return chunk(0x2018, [...word(tags.length), ...zeros(8), ...entries]);
}

function paletteChunk(palette, isOld) {
  if (isOld) return chunk(0x0004, [...word(1), 0, palette.length, ...palette.flatMap((color) => color.slice(0, 3))]);
  const entries = palette.flatMap((color) => [...word(1), ...color, ...string("a name")]);
  return chunk(0x2019, [...dword(palette.length, 0, palette.length - 1), ...zeros(8), ...entries]);
}

function tilesetChunk(tiles, id) {
  const data = zipped(tiles.flat(3));
  const size = word(tiles[0][0].length, tiles[0].length, 1);
  return chunk(0x2023, [
    ...dword(id, 6, tiles.length),
    ...size,
    ...zeros(14),
    ...string(""),
    ...dword(data.length),
    ...data,
  ]);
}

/** Each of `frames` is `{ cels, milliseconds }`. `isOld` writes the palette and the counts as Aseprite 1.0 did. */
export function encodeAseprite(options) {
  const { width, height, depth = 32, frames, layers = [{}], tags = [], palette = [[0, 0, 0, 255]] } = options;
  const { transparentIndex = 0, tilesets = [], hasUuids = false, isOld = false } = options;
  const opening = [
    paletteChunk(palette, isOld),
    ...tilesets.map(tilesetChunk),
    ...(tags.length > 0 ? [tagsChunk(tags)] : []),
    ...layers.map((layer) => layerChunk(layer, hasUuids)),
  ];
  const body = frames.flatMap(({ cels, milliseconds = 100 }, index) => {
    const chunks = [...(index === 0 ? opening : []), ...cels.map(celChunk)];
    const data = chunks.flat();
    const counts = [...word(0xf1fa, chunks.length, milliseconds, 0), ...dword(isOld ? 0 : chunks.length)];
    return [...dword(16 + data.length), ...counts, ...data];
  });
  const header = [
    ...[...dword(128 + body.length), ...word(0xa5e0, frames.length, width, height, depth)],
    ...[
      ...dword(hasUuids ? 5 : 1),
      ...word(100),
      ...zeros(8),
      transparentIndex,
      0,
      0,
      0,
      ...word(palette.length),
      1,
      1,
    ],
  ];
  return Buffer.from([...header, ...zeros(128 - header.length), ...body]);
}
