// Writes PNG files of every kind, sharing no code with the reader under test.
import { crc32, deflateSync } from "node:zlib";

export const [GREY, RGB, INDEXED, GREY_ALPHA, RGBA] = [0, 2, 3, 4, 6];

/** For each pass of Adam7: first column, first row, column step, row step. */
const PASSES = ["0088", "4088", "0448", "2044", "0224", "1022", "0112"].map((pass) => [...pass].map(Number));

function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), Buffer.from(data)]);
  return Buffer.concat([u32(data.length), body, u32(crc32(body))]);
}

const u32 = (value) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");

function scanline(pixels, depth) {
  const bits = pixels.flat().map((sample) => sample.toString(2).padStart(depth, "0"));
  const bytes = bits.join("").match(/.{1,8}/g);
  return bytes ? [0, ...bytes.map((byte) => Number.parseInt(byte.padEnd(8, "0"), 2))] : [];
}

/** `rows` holds each pixel's samples. `size` overrides what the header claims. */
export function encodePng(rows, { type, depth = 8, interlaced = false, palette, transparency, size }) {
  const lines = (interlaced ? PASSES : [[0, 0, 1, 1]]).flatMap(([left, top, across, down]) =>
    rows
      .filter((_, y) => y % down === top)
      .flatMap((row) =>
        scanline(
          row.filter((_, x) => x % across === left),
          depth,
        ),
      ),
  );
  const [width, height] = size ?? [rows[0].length, rows.length];
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", [...u32(width), ...u32(height), depth, type, 0, 0, Number(interlaced)]),
    ...(palette ? [chunk("PLTE", palette.flat())] : []),
    ...(transparency ? [chunk("tRNS", transparency)] : []),
    chunk("IDAT", deflateSync(Buffer.from(lines))),
    chunk("IEND", []),
  ]);
}

/** Rows of characters, each of which `key` turns into samples. */
export const drawn = (lines, key) => lines.map((line) => [...line].map((character) => key[character]));
