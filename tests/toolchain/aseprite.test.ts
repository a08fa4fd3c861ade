// Aseprite's files and exports. tests/sdk/animation.test.ts shows that the plainest of them draws as it should, so here
// every other way to save it must give that one's module.
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { describeProblem } from "../../host/toolchain/problems.js";
import { Sources } from "../../host/toolchain/sources.js";
import { scratchFolder } from "../support/cli.js";
import { encodeAseprite, FLIP_DIAGONAL, FLIP_X, FLIP_Y } from "./aseprite-files.js";
import { drawn } from "./png-files.js";
import { aseprite, CELLS, INKS, MILLISECONDS, png, TAGS } from "./sample-art.js";

const scratch = scratchFolder();

/** What the compiler reads for the first of `files`, or else the problem. */
async function imported(files: Record<string, string | Uint8Array>) {
  const folder = mkdtempSync(join(scratch, "game"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  const sources = new Sources(folder);
  const code = await sources.read(`${Object.keys(files)[0]}.ts`);
  return [...sources.problems, ...sources.warnings].map(describeProblem).join("\n") || code;
}

const own = (bytes) => imported({ "hero.aseprite": bytes });
const rows = (lines) => drawn(lines, INKS);
const only = (lines, kept) => lines.map((line) => line.replace(new RegExp(`[^${kept}]`, "g"), "."));
const FULL = rows(["xxx", "xxx", "xxx"]);
const PLAIN = await own(aseprite());

describe("its own file gives the same sheet", () => {
  const palette = [INKS[4], INKS[3], INKS.x, INKS[2], INKS[1]];
  const tiles = [CELLS[3], ["...", ".43", ".21"], [".13", ".24", "..."], ["..4", "...", "1.."]].map(rows);
  const indexed = (lines) => [{ rows: drawn(lines, { 4: [0], 3: [1], ".": [2], 2: [3], 1: [4] }) }];

  test.each([
    ["uncompressed", {}, (lines) => [{ rows: rows(lines), raw: true }]],
    ["indexed", { depth: 8, palette, transparentIndex: 2 }, indexed],
    ["from an old Aseprite", { depth: 8, palette, transparentIndex: 2, isOld: true }, indexed],
    [
      "in layers with UUIDs",
      { layers: [{}, {}], hasUuids: true },
      (lines) => [
        { layer: 1, rows: rows(only(lines, "12")) },
        { rows: rows(lines.map((line) => line.replace(/[12]/g, "x"))) },
      ],
    ],
    [
      "with a cel moved behind another",
      { layers: [{}, {}] },
      (lines) => [
        { rows: rows(lines) },
        { layer: 1, z: -1, rows: rows(lines.map((line) => line.replace(/\d/g, "x"))) },
      ],
    ],
    [
      "under layers that do not show",
      {
        layers: [
          {},
          { hidden: true },
          { reference: true },
          { opacity: 0 },
          { group: true, hidden: true },
          { depth: 1 },
        ],
      },
      (lines) => [{ rows: rows(lines) }, ...[1, 2, 3, 5].map((layer) => ({ layer, rows: FULL }))],
    ],
    [
      "with cels that pass the edges",
      {},
      (lines) => [{ x: -1, y: -1, rows: rows(["xxxxx", ...lines.map((line) => `x${line}x`)]) }],
    ],
    [
      "with linked cels",
      { layers: [{}, {}] },
      (lines, index) => [
        ...(index === 0 ? [{ rows: rows(["4"]), x: 1, y: 1 }] : index === 2 ? [{ link: 0 }] : []),
        { layer: 1, rows: rows(only(lines, index === 1 ? "1-4" : "1-3")) },
      ],
    ],
    [
      "as a tilemap with flips",
      { layers: [{ tileset: 0 }], tilesets: [tiles] },
      (_, index) => [{ tiles: [[[1 | FLIP_X | FLIP_Y, 2 | FLIP_DIAGONAL | FLIP_X, 3 | FLIP_X, 0][index]]] }],
    ],
  ])("%s", async (_, options, celsOf) => {
    expect(await own(aseprite(options, celsOf))).toBe(PLAIN);
  });

  test("in grey as in RGBA", async () => {
    const grey = { ".": [9, 0], 1: [0, 255], 2: [80, 255], 3: [160, 255], 4: [255, 255] };
    expect(await own(aseprite({ depth: 16 }, (lines) => [{ rows: drawn(lines, grey) }]))).toBe(
      await own(
        aseprite({}, (lines) => [{ rows: drawn(lines, grey).map((row) => row.map(([v, a]) => [v, v, v, a])) }]),
      ),
    );
  });

  test("a background shows the transparent index", async () => {
    const one = (options, pixels) =>
      own(encodeAseprite({ width: 2, height: 1, frames: [{ cels: [{ rows: [pixels] }] }], ...options }));
    const background = { depth: 8, palette: [INKS[1], INKS[4]], layers: [{ background: true }] };
    expect(await one(background, [[0], [1]])).toBe(await one({}, [INKS[1], INKS[4]]));
  });
});

const frameAt = (x, y, w, h, left = 0, top = 0) => ({
  frame: { x, y, w, h },
  rotated: false,
  spriteSourceSize: { x: left, y: top, w, h },
  sourceSize: { w: 3, h: 3 },
});
const STRIP = png(CELLS[0].map((_, y) => CELLS.map((cell) => cell[y]).join("")));
const IN_STRIP = CELLS.map((_, index) => frameAt(3 * index, 0, 3, 3));

/** `names` makes it a hash. */
function exported({
  frames = IN_STRIP as object[],
  names = undefined,
  image = "hero.png",
  tags = TAGS as object[],
  meta = {},
} = {}) {
  const entries = frames.map((frame, index) => JSON.stringify({ ...frame, duration: MILLISECONDS[index] }, null, 1));
  const list = names ? `{${entries.map((entry, index) => `"${names[index]}": ${entry}`)}}` : `[${entries}]`;
  const frameTags = tags.map(({ repeat, ...tag }: { repeat?: number }) => ({ ...tag, repeat: repeat && `${repeat}` }));
  return `{ "frames": ${list},\n"meta": ${JSON.stringify({ image, frameTags, ...meta })} }`;
}

describe("its export gives the same sheet", () => {
  const packed = [frameAt(3, 2, 2, 2), frameAt(3, 0, 2, 2, 1, 1), frameAt(0, 0, 3, 3), frameAt(0, 3, 1, 1)];
  const padded = IN_STRIP.map((frame, index) => ({ ...frame, frame: { x: 5 * index, y: 0, w: 5, h: 5 } }));
  const gap = ".".repeat(20);
  const sortKeys = (text) => {
    const { frames, meta } = JSON.parse(text);
    return JSON.stringify({ frames: Object.fromEntries(Object.entries(frames).sort()), meta });
  };
  const decomposed = TAGS.map((tag) => ({ ...tag, name: tag.name.normalize("NFD") }));

  test.each([
    ["as an array", { "hero.json": exported(), "hero.png": STRIP }],
    ["as a hash", { "hero.json": exported({ names: ["b 9", "b 10", "a", "c"] }), "hero.png": STRIP }],
    ["as a hash of numbers", { "hero.json": exported({ names: ["0", "1", "2", "3"] }), "hero.png": STRIP }],
    [
      "as a hash whose keys were sorted",
      { "hero.json": sortKeys(exported({ names: [8, 9, 10, 11].map((n) => `a1 ${n}.ase`) })), "hero.png": STRIP },
    ],
    [
      "trimmed and packed",
      { "hero.json": exported({ frames: packed }), "hero.png": png(["4..21", "...43", "..112", ".xx34"]) },
    ],
    [
      "with inner padding",
      {
        "hero.json": exported({ frames: padded }),
        "hero.png": png([gap, ...[0, 1, 2].map((y) => CELLS.map((cell) => `.${cell[y]}.`).join("")), gap]),
      },
    ],
    [
      "with a byte order mark and CRLF",
      { "hero.json": `\ufeff${exported().replaceAll("\n", "\r\n")}`, "hero.png": STRIP },
    ],
    ["in UTF-16", { "hero.JSON": Buffer.from(`\ufeff${exported()}`, "utf16le"), "hero.png": STRIP }],
    [
      "with accents apart from their letters",
      { "a.json": exported({ image: "he\u0301ros 1.png", tags: decomposed }), "héros 1.png": STRIP },
    ],
    [
      "beside a file that macOS named",
      { "a.json": exported({ image: "été/héros.png" }), ["été/héros.png".normalize("NFD")]: STRIP },
    ],
    ["with a Windows path", { "data/a.json": exported({ image: "..\\Art\\Hero.PNG" }), "art/hero.png": STRIP }],
    [
      "with another machine's path",
      { "a.json": exported({ image: "C:\\Users\\Zoë\\game\\art\\hero.png" }), "art/hero.png": STRIP },
    ],
    [
      "with another machine's path to a folder beside its own",
      { "data/a.json": exported({ image: "C:\\Users\\Zoë\\game\\art\\hero.png" }), "art/hero.png": STRIP },
    ],
    ["with no name for its picture", { "hero.json": exported({ image: null }), "hero.png": STRIP }],
  ])("%s", async (_, files) => {
    expect(await imported(files)).toBe(PLAIN);
  });
});

describe("what cannot work names the file and the place", () => {
  const withStrip = (json) => ({ "hero.json": json, "hero.png": STRIP });
  const stray = (lines, index) => [
    { rows: rows(lines) },
    ...(index === 2 ? [{ layer: 1, x: 2, y: 2, rows: rows(["x"]) }] : []),
  ];

  test.each([
    [
      { "a.ase": aseprite({ layers: [{}, { name: "hat" }] }, stray) },
      /^a\.ase: more than 4 colours: #c80000, at pixel \(2, 2\) of frame 3, on the layer "hat"/,
    ],
    [
      { "a.ase": aseprite({ layers: [{}, { name: "shade", blend: 1 }] }, stray) },
      /^a\.ase: the layer "shade" blends colours, at pixel \(2, 2\) of frame 3/,
    ],
    [
      { "a.ase": aseprite({ width: 60000, height: 60000 }) },
      /^a\.ase: the sheet has 4 frames of 60000 by 60000, which is too large/,
    ],
    [{ "a.ase": aseprite().subarray(0, -9) }, /^a\.ase: .* cut short in frame 4/],
    [{ "a.ase": STRIP }, /^a\.ase: not an Aseprite file/],
    [
      withStrip(exported({ frames: IN_STRIP.slice(0, 3) })),
      /^hero\.json: the tag "déjà vu" runs from frame 1 to 4, but there are 3/,
    ],
    [withStrip(exported({ frames: [frameAt(11, 0, 3, 3)] })), /^hero\.json: frame 1 lies outside hero\.png/],
    [
      withStrip(exported({ frames: [IN_STRIP[0], { ...IN_STRIP[1], sourceSize: { w: 4, h: 3 } }] })),
      /^hero\.json: frame 2 is 4 by 3/,
    ],
    [withStrip(exported({ meta: { size: { w: 24, h: 6 } } })), /^hero\.json: it describes a picture of 24 by 6/],
    [withStrip('{\n "frames": [1 2] }'), /^hero\.json:2:15: not valid JSON/],
    [
      withStrip(exported({ frames: [frameAt("0", 0, 3, 3)] })),
      /^hero\.json: "x" of frame 1 is "0": it must be a whole number/,
    ],
    [withStrip('{ "tilesets": [], "type": "map", "orientation": "isometric" }'), /^hero\.json: .*isometric/],
    [withStrip('{ "layers": [] }'), /^hero\.json: not a sheet from Aseprite/],
    [{ "art/hero.json": exported() }, /^art\/hero\.json: it needs "hero\.png", which is missing/],
    [
      { "hero.json": exported(), "hero.png": png(["1234........", "....x.......", "............"]) },
      /^hero\.png: more than 4 colours: #\w+, at pixel \(4, 1\), in frame 2/,
    ],
  ])("%#", async (files, message) => {
    expect(await imported(files)).toMatch(message);
  });

  test("a damaged byte anywhere gives a sheet, or a message of our own", async () => {
    const good = aseprite();
    const damage = fc.asyncProperty(fc.nat(good.length - 1), fc.nat(255), async (at, byte) => {
      expect(await own(Buffer.from(good).fill(byte, at, at + 1))).not.toMatch(/: cannot be read \(/);
    });
    await fc.assert(damage, { seed: 1, numRuns: 300 });
  });
});
