// `drawMap` against Tiled's own `tmxrasterizer`, from cameras inside each map and across its edges.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { boot } from "cartwheel";
import { PNG } from "pngjs";
import { beforeAll, describe, expect, test } from "vitest";
import { FRAMEBUFFER, PROGRAM_MEMORY, SCREEN_SIZE } from "../../assembly/abi.js";
import { compileGame } from "../../host/toolchain/compile.js";
import { lacks } from "../setup/tools.js";
import { scratchFolder } from "../support/cli.js";
import { bootPeer } from "../support/peer.js";
import {
  COLORS,
  csv,
  FLIP_DIAGONAL,
  grid,
  layer,
  pixelOf,
  runTiled,
  scatter,
  speckles,
  tag,
  tileset,
  tmx,
  writeFiles,
  xml,
} from "./map-files.js";

/** Tiles from `first` on, with every flip, and empty in `gaps` cells of 8. */
const strewn = (width, height, first, count, gaps = 0) =>
  grid(width, height, (x, y) =>
    scatter(8, x, y, first, gaps) < gaps
      ? 0
      : first + scatter(count, y, x, gaps) + scatter(8, x + 9, y) * FLIP_DIAGONAL,
  );

const chunk = (x, y) => tag("chunk", { x, y, width: 16, height: 16 }, csv(strewn(16, 16, 1, 1, 2)));
const frame = (tileid, duration) => tag("frame", { tileid, duration });
const outer = tag("tileset", { firstgid: 1, source: "sets/outer.tsx" });

/** Tiles of 12 by 10, among which stand larger ones that overlap. */
const overlapping = (renderorder) =>
  tmx(
    { width: 15, height: 17, tilewidth: 12, tileheight: 10, renderorder },
    tileset({ firstgid: 1, tilewidth: 12, tileheight: 10 }, "small.png"),
    tileset({ firstgid: 2, tilewidth: 20, tileheight: 14 }, "large.png", tag("tileoffset", { x: -3, y: 2 })),
    layer({ name: "all" }, strewn(15, 17, 1, 2, 2)),
  );

/** `origin` is the world's point at the corner of the rasterizer's picture. */
const MAPS = {
  "flips, margins, several tilesets, groups, offsets and hidden layers": {
    origin: [-5, 0],
    text: tmx(
      { width: 30, height: 24 },
      outer,
      tileset({ firstgid: 100 }, { source: "keyed.png", trans: "ff00ff" }),
      layer({ name: "back" }, strewn(30, 24, 1, 6, 1)),
      tag("group", { name: "hidden", visible: 0 }, layer({ name: "inside" }, strewn(30, 24, 1, 2))),
      tag(
        "group",
        { offsetx: -7, offsety: 1 },
        tag("group", { offsety: 2 }, layer({ name: "front", offsetx: 2 }, strewn(30, 24, 100, 2, 5))),
      ),
      layer({ name: "unseen", visible: 0 }, strewn(30, 24, 1, 1)),
    ),
  },
  "more than 256 different tiles": {
    text: tmx(
      { width: 34, height: 30, tilewidth: 4, tileheight: 4 },
      tileset({ firstgid: 1, tilewidth: 4, tileheight: 4 }, "many.png"),
      layer({}, strewn(34, 30, 1, 36)),
    ),
  },
  "large tiles drawn right and down": { text: overlapping("right-down") },
  "large tiles drawn left and down": { text: overlapping("left-down") },
  "large tiles drawn right and up": { text: overlapping("right-up") },
  "an infinite map": {
    origin: [-128, -128],
    text: tmx(
      { width: 4, height: 4, infinite: 1 },
      outer,
      layer({}, [[0]], tag("data", { encoding: "csv" }, chunk(-16, -16), chunk(0, 0), chunk(-16, 0))),
    ),
  },
  "a collection of pictures, over a picture that repeats": {
    origin: [0, 0],
    text: tmx(
      { width: 22, height: 21 },
      tag(
        "tileset",
        { firstgid: 1, name: "loose", tilewidth: 20, tileheight: 14 },
        ["small.png", "large.png"].map((source, id) => tag("tile", { id }, tag("image", { source }))),
      ),
      tag("imagelayer", { name: "sky", repeatx: 1, offsetx: 0, offsety: 9 }, tag("image", { source: "many.png" })),
      layer({}, strewn(22, 21, 1, 2, 7)),
    ),
  },
  "animated tiles": {
    text: tmx(
      { width: 6, height: 6 },
      tileset(
        { firstgid: 1 },
        "many.png",
        tag("tile", { id: 0 }, tag("animation", {}, frame(4, 105), frame(0, 210), frame(7, 45))),
      ),
      layer({}, strewn(6, 6, 1, 2)),
    ),
  },
};
const names = Object.keys(MAPS);

/** The gamepad chooses a map, and the mouse is the camera. The stripes show what a map leaves clear. */
const GAME = `import { drawMap, setCamera } from "cartwheel/sdk";
${names.map((_, index) => `import map${index} from "./${index}.tmx";`).join("\n")}
export function update(): void {
  memory.fill(${FRAMEBUFFER}, 0xe4, 6400);
  setCamera(load<i16>(0x1a), load<i16>(0x1c));
  ${names.map((_, index) => `if (load<u8>(0x16) === ${index}) drawMap(map${index});`).join("\n")}
}`;

const CAMERAS = [
  [0, 0],
  [1, 3],
  [18, 5],
  [43, 29],
  [-9, -14],
  [-130, -101],
  [94, 87],
  [-159, 2],
  [3000, -3000],
];

describe.skipIf(lacks("tiled"))("drawMap draws as tmxrasterizer does", () => {
  const folder = scratchFolder();
  let bytes;
  beforeAll(async () => {
    writeFiles(folder, {
      ...Object.fromEntries(names.map((name, index) => [`${index}.tmx`, MAPS[name].text])),
      "sets/outer.tsx": xml(tileset({ margin: 2, spacing: 1 }, "../spaced.png")),
      "spaced.png": speckles(30, 21, 10),
      "keyed.png": speckles(16, 8, 0, 0xff00ff),
      "small.png": speckles(12, 10, 10),
      "large.png": speckles(20, 14),
      "many.png": speckles(24, 24, 8),
      "index.ts": GAME,
    });
    ({ bytes } = await compileGame(folder, { debug: false }));
  });

  function rasterize(index, ...flags) {
    runTiled("tmxrasterizer", folder, "--no-smoothing", ...flags, `${index}.tmx`, "out.png");
    return PNG.sync.read(readFileSync(join(folder, "out.png")));
  }

  /** The pixels of the screen that differ from the picture, where it has any. */
  function differences(memory, picture, left, top) {
    const wrong = [];
    for (let y = Math.max(0, -top); y < Math.min(SCREEN_SIZE, picture.height - top); y++) {
      for (let x = Math.max(0, -left); x < Math.min(SCREEN_SIZE, picture.width - left); x++) {
        const at = 4 * ((top + y) * picture.width + left + x);
        const expected = picture.data[at + 3] ? COLORS.indexOf(picture.data.readUIntBE(at, 3)) : x & 3;
        if (pixelOf(memory, x, y) !== expected) wrong.push(`${x}, ${y}`);
      }
    }
    return wrong.slice(0, 5);
  }

  test.each(names.slice(0, -1))("%s", async (name) => {
    const [index, [left, top] = [0, 0]] = [names.indexOf(name), MAPS[name].origin];
    const [picture, machine, peer] = [rasterize(index), await boot(bytes), await bootPeer(bytes)];
    for (const [x, y] of CAMERAS) {
      for (const runtime of [machine, peer]) runtime.step({ gamepads: [index], mouse: { x, y, buttons: 0 } });
      expect(differences(machine.memory, picture, x - left, y - top), `from ${x}, ${y}`).toEqual([]);
      expect(Buffer.compare(machine.memory.subarray(0, PROGRAM_MEMORY), peer.memory.subarray(0, PROGRAM_MEMORY))).toBe(
        0,
      );
    }
  });

  test("animated tiles, at 60 frames a second", async () => {
    const [index, machine] = [names.length - 1, await boot(bytes)];
    for (let frame = 0; frame <= 30; frame++) {
      machine.step({ gamepads: [index] });
      if (![0, 6, 7, 18, 19, 22, 30].includes(frame)) continue;
      const picture = rasterize(index, "--advance-animations", `${Math.floor((frame * 1000) / 60)}`);
      expect(differences(machine.memory, picture, 0, 0), `on frame ${frame}`).toEqual([]);
    }
  });
});
