// Reads an .aseprite file, as docs/ase-file-specs.md of Aseprite's source describes it. It skips all that does not draw.
// The reader is our own, since ase-parser 0.0.19 takes no account of a layer's UUID or of the chunk count of older files.
import { AssetError } from "../importer.js";
import { ChunkReader } from "./chunks.js";
import { type AsepriteDocument, type AsepriteFrame, damaged } from "./document.js";

const [FILE_MAGIC, FRAME_MAGIC] = [0xa5e0, 0xf1fa];
const [HEADER_SIZE, FRAME_HEADER_SIZE, CHUNK_HEADER_SIZE] = [128, 16, 6];

function readFrames(file: Buffer, document: AsepriteDocument): void {
  const reader = new ChunkReader(document, file.readUInt32LE(14));
  let palette: Buffer = Buffer.alloc(4 * 256);
  for (let at = HEADER_SIZE; document.frames.length < file.readUInt16LE(6); ) {
    const name = `frame ${document.frames.length + 1}`;
    const end = at + (at + FRAME_HEADER_SIZE > file.length ? Infinity : file.readUInt32LE(at));
    if (end > file.length) throw damaged(`it is cut short in ${name}`);
    if (file.readUInt16LE(at + 4) !== FRAME_MAGIC || end < at + FRAME_HEADER_SIZE)
      throw damaged(`${name} has no header`);
    const frame: AsepriteFrame = {
      milliseconds: file.readUInt16LE(at + 8) || file.readUInt16LE(18),
      cels: new Map(),
      palette,
    };
    const chunks = file.readUInt32LE(at + 12) || file.readUInt16LE(at + 6);
    at += FRAME_HEADER_SIZE;
    try {
      for (let count = 0; count < chunks; count++) {
        const size = file.readUInt32LE(at);
        if (size < CHUNK_HEADER_SIZE || at + size > end) throw new RangeError();
        reader.read(file.readUInt16LE(at + 4), file.subarray(at + CHUNK_HEADER_SIZE, at + size), frame);
        at += size;
      }
    } catch (error) {
      throw error instanceof RangeError ? damaged(`a chunk of ${name}, at byte ${at}, has the wrong size`) : error;
    }
    document.frames.push(frame);
    [at, palette] = [end, frame.palette];
  }
}

export function readAseprite(file: Buffer): AsepriteDocument {
  if (file.length < HEADER_SIZE || file.readUInt16LE(4) !== FILE_MAGIC) {
    throw new AssetError(`not an Aseprite file: ${file.length ? "it does not begin as one" : "it is empty"}`);
  }
  const [count, width, height, depth] = [6, 8, 10, 12].map((at) => file.readUInt16LE(at));
  if (count * width * height === 0 || ![8, 16, 32].includes(depth)) throw damaged("its header is wrong");
  const document: AsepriteDocument = {
    width,
    height,
    pixelSize: depth / 8,
    transparentIndex: file[28],
    layers: [],
    frames: [],
    tags: [],
    tilesets: new Map(),
  };
  readFrames(file, document);
  return document;
}
