// One small animation, as each of the ways in which people save it.
import { encodeAseprite } from "./aseprite-files.js";
import { drawn, encodePng, RGBA } from "./png-files.js";

export const PALETTE = ["#181830", "#3860a8", "#ffa838", "#fff4e0"];
export const MANIFEST = JSON.stringify({ cartwheel: { palette: PALETTE } });

/** A digit is the SDK's colour of that number, a dot is transparent, and the letters are in no palette. */
export const INKS = {
  ".": [0, 0, 0, 0],
  x: [200, 0, 0, 255],
  b: [0, 0, 0, 255],
  w: [255, 255, 255, 255],
  ...Object.fromEntries(PALETTE.map((color, index) => [index + 1, [...Buffer.from(color.slice(1), "hex"), 255]])),
};

export const png = (lines) => encodePng(drawn(lines, INKS), { type: RGBA });

export const CELLS = [
  ["12.", "34.", "..."],
  ["...", ".21", ".43"],
  ["4..", "...", "..1"],
  ["...", "...", "..."],
];
export const MILLISECONDS = [100, 50, 50, 125];
export const TAGS = [
  { name: "Run left", from: 0, to: 2, direction: "forward" },
  { name: "back", from: 0, to: 2, direction: "reverse" },
  { name: "déjà vu", from: 0, to: 3, direction: "pingpong" },
  { name: "width", from: 0, to: 2, direction: "pingpong_reverse", repeat: 3 },
  { name: "die", from: 1, to: 2, direction: "forward", repeat: 1 },
];

/** `celsOf` turns a cell's lines into its frame's cels. */
export const aseprite = (
  options = {},
  celsOf: (lines, index) => object[] = (lines) => [{ rows: drawn(lines, INKS) }],
) =>
  encodeAseprite({
    width: 3,
    height: 3,
    tags: TAGS,
    frames: CELLS.map((lines, index) => ({ cels: celsOf(lines, index), milliseconds: MILLISECONDS[index] })),
    ...options,
  });
