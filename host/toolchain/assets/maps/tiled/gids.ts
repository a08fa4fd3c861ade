// Decodes the cells of a layer or a chunk, in every encoding and compression that Tiled saves.
import { gunzipSync, inflateSync } from "node:zlib";
import { Decompress } from "fzstd";
import { type Fields, quote } from "../fields.js";

const ZSTD_MAGIC = 0xfd2fb528;
/** The decoder copies its whole window for each block. Tiled's window is no larger than the layer. */
const MOST_ZSTD_WINDOW = 8 * 2 ** 20;
const MOST_ZSTD_BLOCKS = 1024;

/** From the header of a frame, as RFC 8878 lays it out. */
function zstdWindow(frame: Buffer): number {
  if (frame.readUInt32LE(0) !== ZSTD_MAGIC) throw new Error("it does not begin as zstd does");
  const flags = frame[4];
  if (!(flags & 0x20)) return 2 ** (10 + (frame[5] >> 3));
  const at = 5 + [0, 1, 2, 4][flags & 3];
  return flags >> 6 === 3 ? Number(frame.readBigUInt64LE(at)) : frame.readUIntLE(at, 2 ** (flags >> 6));
}

function unzstd(packed: Buffer, size: number): Buffer {
  if (zstdWindow(packed) > MOST_ZSTD_WINDOW) throw new Error("it is far larger than the layer");
  const blocks: Uint8Array[] = [];
  const isWhole = new Error();
  let length = 0;
  const decoder = new Decompress((block, isLast) => {
    length += block.length;
    if (length > size || blocks.push(block) > MOST_ZSTD_BLOCKS) throw new Error("it is larger than the layer");
    // Stopping here keeps the decoder from any frame that follows, whose window has not been checked.
    if (length === size || isLast) throw isWhole;
  });
  try {
    decoder.push(packed, true);
  } catch (error) {
    if (error !== isWhole) throw error;
  }
  return Buffer.concat(blocks);
}

const DECODERS = new Map<string, (packed: Buffer, size: number) => Buffer>([
  ["", (packed) => packed],
  ["zlib", (packed, size) => inflateSync(packed, { maxOutputLength: size + 1 })],
  ["gzip", (packed, size) => gunzipSync(packed, { maxOutputLength: size + 1 })],
  ["zstd", unzstd],
]);

function fromBase64(source: Fields, compression: string, cells: number): unknown[] {
  const decode = DECODERS.get(compression);
  if (!decode) throw source.error(`its compression is ${quote(compression)}, not zlib, gzip or zstd`);
  const text = source.text("data");
  if (/[^\w\s+/=]/.test(text)) throw source.error("its cells are not valid base64");
  let bytes: Buffer;
  try {
    bytes = decode(Buffer.from(text, "base64"), 4 * cells);
  } catch (error) {
    const reason =
      (error as { code?: string }).code === "ERR_BUFFER_TOO_LARGE"
        ? "it is larger than the layer"
        : (error as Error).message;
    throw source.error(`its ${compression} data is damaged: ${reason}`);
  }
  return Array.from({ length: Math.min(bytes.length >> 2, cells + 1) }, (_, cell) => bytes.readUInt32LE(4 * cell));
}

/** The global tile id of each cell, with its flags. `source` is `layer` itself or one of its chunks. */
export function readGids(source: Fields, layer: Fields, columns: number, rows: number): Uint32Array {
  const cells = columns * rows;
  const encoding = layer.text("encoding", "csv");
  let values: unknown[];
  if (typeof source.raw.data !== "string") values = source.array("data");
  else if (encoding === "csv") values = source.raw.data.split(",", cells + 1);
  else if (encoding === "base64") values = fromBase64(source, layer.text("compression", ""), cells);
  else throw source.error(`its encoding is ${quote(encoding)}, not csv or base64`);

  if (values.length !== cells) {
    throw source.error(
      `it is ${columns} by ${rows}, but its data has ${values.length > cells ? "more" : values.length} cells`,
    );
  }
  return Uint32Array.from(values, (value, cell) => {
    const gid = typeof value === "string" && value.trim() ? Number(value) : value;
    if (typeof gid === "number" && gid >>> 0 === gid) return gid;
    throw source.error(
      `${quote(value)}, at column ${cell % columns}, row ${Math.floor(cell / columns)}, is not a tile`,
    );
  });
}
