// Reads a PNG file of any kind into its colours, and its indices if it has them.
import { crc32, inflateSync } from "node:zlib";
import { PNG } from "pngjs";
import type { AssetFile } from "./files.js";
import { AssetError } from "./importer.js";
import { MAX_PIXELS, type Picture, pixelName, toColor } from "./picture.js";

const SIGNATURE = Buffer.from("\x89PNG\r\n\x1a\n", "latin1");
const INDEXED = 3;
/** By colour type. */
const CHANNELS = [1, 0, 3, 1, 2, 0, 4];

const damaged = (why: string) => new AssetError(`the PNG is damaged: ${why}`);

/** The data of each chunk, by type. Whatever follows the closing chunk is ignored, as viewers ignore it. */
function readChunks(file: Buffer): (type: string) => Buffer {
  if (!file.subarray(0, 8).equals(SIGNATURE)) {
    throw new AssetError(
      `not a PNG file: ${file.length ? "its first 8 bytes are not a PNG's signature" : "it is empty"}`,
    );
  }
  const chunks: Record<string, Buffer[]> = { IHDR: [], PLTE: [], tRNS: [], IDAT: [] };
  for (let at = 8, type = ""; type !== "IEND"; ) {
    const end = at + 12 > file.length ? file.length : at + 8 + file.readUInt32BE(at);
    if (end + 4 > file.length) throw damaged(`it is cut short at byte ${file.length}`);
    type = file.toString("latin1", at + 4, at + 8);
    if (type in chunks) {
      if (crc32(file.subarray(at + 4, end)) !== file.readUInt32BE(end)) {
        throw damaged(`its ${type} chunk, at byte ${at}, fails its checksum`);
      }
      chunks[type].push(file.subarray(at + 8, end));
    }
    at = end + 4;
  }
  return (type) => Buffer.concat(chunks[type]);
}

function chunk(type: string, data: Buffer): Buffer {
  const framed = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  framed.writeUInt32BE(data.length);
  framed.writeUInt32BE(crc32(framed.subarray(4, -4)), framed.length - 4);
  return framed;
}

/** Four raw samples for each pixel. pngjs hides indices, so an indexed picture is handed to it as a grey one. */
function readSamples(header: Buffer, transparency: Buffer, data: Buffer): ArrayLike<number> {
  const [width, height] = [header.readUInt32BE(0), header.readUInt32BE(4)];
  const isIndexed = header[9] === INDEXED;
  const size = (1 + Math.ceil((width * CHANNELS[header[9]] * header[8]) / 8)) * height;
  const chunks = [chunk("IHDR", isIndexed ? Buffer.from(header).fill(0, 9, 10) : header)];
  if (!isIndexed && transparency.length > 0) chunks.push(chunk("tRNS", transparency));
  chunks.push(chunk("IDAT", data), chunk("IEND", Buffer.alloc(0)));
  try {
    // pngjs pads data that is too short, and sets no bound on interlaced data.
    if (inflateSync(data, { maxOutputLength: 2 * size + 64 }).length < size) throw new Error("some rows are missing");
    return PNG.sync.read(Buffer.concat([SIGNATURE, ...chunks]), { skipRescale: true }).data;
  } catch (error) {
    throw damaged(`its pixels cannot be read (${(error as Error).message})`);
  }
}

export function readPng(bytes: Uint8Array): Picture {
  const dataOf = readChunks(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  const header = dataOf("IHDR");
  if (header.length !== 13 || !CHANNELS[header[9]]) throw damaged("its IHDR chunk is missing or wrong");
  const [width, height] = [header.readUInt32BE(0), header.readUInt32BE(4)];
  if (width * height === 0 || width * height > MAX_PIXELS) {
    throw new AssetError(`the picture is ${width} by ${height}: a picture has from 1 to ${MAX_PIXELS} pixels`);
  }
  const transparency = dataOf("tRNS");
  const samples = readSamples(header, transparency, dataOf("IDAT"));
  const locate = (pixel: number) => pixelName(pixel, width);

  if (header[9] !== INDEXED) {
    const max = 2 ** header[8] - 1;
    const colorAt = (i: number) =>
      toColor(samples[4 * i], samples[4 * i + 1], samples[4 * i + 2], samples[4 * i + 3], max);
    return { width, height, colorAt, locate };
  }
  const palette = dataOf("PLTE");
  const indexAt = (pixel: number) => samples[4 * pixel];
  for (let pixel = 0; pixel < width * height; pixel++) {
    if (3 * indexAt(pixel) + 3 > palette.length) {
      throw damaged(`index ${indexAt(pixel)}, at ${locate(pixel)}, is not in its palette`);
    }
  }
  const colorOf = (i: number) =>
    toColor(palette[3 * i], palette[3 * i + 1], palette[3 * i + 2], transparency[i] ?? 255, 255);
  return { width, height, indexAt, locate, colorAt: (pixel) => colorOf(indexAt(pixel)) };
}

/** As `readPng`, but every error, now or about one of its pixels later, names `file`. */
export function openPng(file: AssetFile): Picture {
  try {
    return { ...readPng(file.bytes), file: file.name };
  } catch (error) {
    throw error instanceof AssetError ? file.error(error.message) : error;
  }
}
