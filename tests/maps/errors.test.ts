// What cannot work is an error that names the file and the place.
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/cli.js";
import { LDTK_TILES, ldtkProject } from "./ldtk-files.js";
import {
  COLORS,
  grid,
  importFile,
  layer,
  png,
  properties,
  speckles,
  tag,
  tileset,
  tmx,
  writeFiles,
} from "./map-files.js";

const folder = writeFiles(scratchFolder(), {
  "set.png": speckles(16, 8),
  "tiles.png": LDTK_TILES,
  "art/five.png": png(16, 8, (x, y) => (x === 11 && y === 3 ? 0xff0000 : COLORS[x % 4])),
  "broken.tsx": "<tileset>\n<image>\n</tileset>",
});

function report(content, name = "level.tmx") {
  const { problems, warnings } = importFile(writeFiles(folder, { [name]: content }), name);
  const describe = ({ file, line, message }) => `${file}${line ? `:${line}` : ""}: ${message}`;
  return { errors: problems.map(describe).join("\n"), warnings: warnings.map(describe).join("\n") };
}

const set = tileset({ firstgid: 1 }, "set.png");
const small = (...children) => tmx({ width: 2, height: 1 }, ...children);
const packed = (compression, bytes) =>
  small(
    set,
    layer({ name: "a" }, [[1, 1]], tag("data", { encoding: "base64", compression }, bytes.toString("base64"))),
  );
const objects = (...all) => tag("objectgroup", { name: "o" }, all);
const chunk = (x, width = 1) => tag("chunk", { x, y: x, width, height: width }, "1");
const infinite = (...chunks) =>
  tmx({ infinite: 1 }, set, layer({ name: "a" }, [[0]], tag("data", { encoding: "csv" }, chunks)));
/** A frame with a window of 2 to the power `window`, of blocks that each repeat a byte 128 Ki times. */
const zstdBomb = (window) =>
  Buffer.from(`28b52ffd00${((window - 10) << 3).toString(16)}${"02001000".repeat(50_000)}`, "hex");

test.each([
  [() => tmx({ orientation: "isometric" }), /^level.tmx:2: .*"isometric".*orthogonal/],
  [() => "", /^level.tmx: not a Tiled map: it is empty/],
  [() => set, /^level.tmx:1: not a Tiled map, but a "tileset"/],
  [() => small(set).slice(0, -20), /^level.tmx:\d+: not valid XML/],
  [() => '{\n"type": "map",,', /^level.tmx:2: not valid JSON/],
  [
    () => small(tag("tileset", { firstgid: 1, source: "gone.tsx" })),
    /^level.tmx:3: it needs "gone.tsx", which is missing/,
  ],
  [() => small(tag("tileset", { firstgid: 1, source: "broken.tsx" })), /^broken.tsx:3: not valid XML/],
  [() => small(tileset({ firstgid: 1 }, "broken.tsx"), layer({}, [[1, 1]])), /^broken.tsx: not a PNG/],
  [
    () => small(tileset({ firstgid: 1 }, "art/five.png"), layer({}, [[1, 2]])),
    /^art\/five.png: more than 4 colours: #ff0000, at pixel \(11, 3\)/,
  ],
  [
    () => small(set, layer({ name: "a" }, [[1, 3]])),
    /^level.tmx:6: layer "a", column 1, row 0: tileset "tiles" has no tile 2/,
  ],
  [() => small(set, layer({ name: "a" }, [[1, "x"]])), /layer "a": .*x.*, at column 1, row 0, is not a tile/],
  [() => small(set, layer({ name: "a", width: 2 }, [[1]])), /layer "a": it is 2 by 1, but its data has 1 cells/],
  [() => packed("lzma", Buffer.alloc(8)), /layer "a": its compression is "lzma"/],
  [() => packed("gzip", Buffer.alloc(8)), /layer "a": its gzip data is damaged/],
  [
    () =>
      small(
        objects(tag("object", { id: 1 }, properties({ hp: 1 })), tag("object", { id: 2 }, properties({ hp: "many" }))),
      ),
    /object 2: its property "hp" has the type string, but int in layer "o", object 1/,
  ],
  [() => small(objects(tag("object", { id: 1, x: "1e99" }))), /^level.tmx:4: layer "o", object 1: "x" is "1e99"/],
  [
    () => tmx({ width: 300, height: 200 }, layer({ name: "a" }, [[0]])),
    /layer "a", 300 by 200 cells: the map is too large .* 58,976 bytes .* 60,000 for layers/,
  ],
  [
    () =>
      tmx(
        { width: 238, height: 247 },
        set,
        layer(
          {},
          grid(238, 247, () => 1),
        ),
      ),
    /^level.tmx: the map is too large .* for layers/,
  ],
  [
    () => small(tileset({ firstgid: 1, tilewidth: 16, tilerendersize: "grid" }, "set.png")),
    /tileset "tiles": .* cannot scale/,
  ],
  // Each of these would take minutes or gigabytes if it were believed.
  [() => tmx({ width: 16e6, height: 16e6 }, layer({}, [[0]])), /too large/],
  [() => infinite(chunk(-16e6), chunk(16e6)), /layer "a", .* cells: the map is too large/],
  [() => infinite(chunk(0, 16e6)), /chunk at 0, 0: the map is too large/],
  [() => packed("zlib", deflateSync(Buffer.alloc(2 ** 24))), /larger than the layer/],
  [() => packed("zstd", zstdBomb(30)), /larger than the layer/],
  [() => packed("zstd", zstdBomb(17)), /larger than the layer/],
  [() => `<!DOCTYPE map [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><map>&b;</map>`, /entities/],
  [() => small("<a/>".repeat(300_000)), /too large: .* XML elements/],
  [() => small("<group>".repeat(20_000), "</group>".repeat(20_000)), /^level.tmx.*nested/],
  [
    () =>
      `{"orientation":"orthogonal","tilewidth":1,"tileheight":1,${'"layers":[{"type":"group",'.repeat(999)}"a":1${"}]".repeat(999)}}`,
    /nested more than 32/,
  ],
  [() => small(objects(Array.from({ length: 5000 }, () => tag("object")))), /too large .* for objects/],
])("Tiled: %#", (content, message) => {
  expect(report(content()).errors).toMatch(message);
});

test.each([
  [(project) => delete project.defs, /^a.ldtk: not an LDtk project/],
  [(project) => project.levels.splice(0), /^a.ldtk: it has no levels/],
  [
    (project) => Object.assign(project.levels[1], { layerInstances: null, externalRelPath: "a/b.ldtkl" }),
    /needs "a\/b.ldtkl"/,
  ],
  [
    (project) => project.levels[1].layerInstances[3].intGridCsv.fill(7, 4),
    /level "Cellar", layer "Walls": 7, at column 1, row 1,/,
  ],
  [
    (project) => Object.assign(project.levels[0].layerInstances[1], { __cWid: 9999, __cHei: 9999 }),
    /level "Hall", layer "Decor", .* cells: the map is too large/,
  ],
  [
    (project) => project.levels[0].layerInstances[1].gridTiles[0].src.fill(900),
    /^tiles.png: .* no 8 by 8 pixels at \(900, 900\)/,
  ],
])("LDtk: %#", (change, message) => {
  const project = ldtkProject();
  change(project);
  expect(report(project, "a.ldtk").errors).toMatch(message);
});

test("only the tiles that are shown must keep to four colours", () => {
  const five = tileset({ firstgid: 1 }, "art/five.png");
  expect(report(small(five, layer({}, [[1, 1]])))).toEqual({ errors: "", warnings: "" });
  const hidden = report(small(five, layer({}, [[1, 1]]), layer({ visible: 0 }, [[2, 2]])));
  expect(hidden).toEqual({
    errors: "",
    warnings: expect.stringMatching(/#ff0000, at pixel \(11, 3\) of art\/five.png/),
  });
});

test("a colour outside the game's palette is an error", () => {
  const palette = ["#181830", "#3860a8", "#ffa838", "#ffffff"];
  const game = writeFiles(join(folder, "named"), {
    "package.json": { cartwheel: { palette } },
    "set.png": speckles(16, 8),
    "level.tmx": small(set, layer({}, [[1, 2]])),
  });
  expect(importFile(game, "level.tmx").problems).toMatchObject([
    { file: "set.png", message: expect.stringMatching(/#fff4e0, at pixel .* palette/) },
  ]);
});

test("what needs blending is a warning", () => {
  expect(report(small(set, layer({ name: "mist", opacity: 0.3 }, [[1, 1]]))).warnings).toMatch(
    /layer "mist": .*30% opaque is hidden/,
  );
  expect(report(small(set, layer({ name: "dusk", tintcolor: "#804040" }, [[1, 1]]))).warnings).toMatch(
    /layer "dusk": .*tint/,
  );
});

test("a wrong value anywhere in a project is taken or explained, and never trips the reader", () => {
  const pathsIn = (value) =>
    value && typeof value === "object"
      ? Object.keys(value).flatMap((key) => [[key], ...pathsIn(value[key]).map((path) => [key, ...path])])
      : [];
  const junk = fc.constantFrom(null, -1, 0, 0.5, 1e9, "", "x", [], [[]], {}, true);
  fc.assert(
    fc.property(fc.constantFrom(...pathsIn(ldtkProject())), junk, (path, value) => {
      const project = ldtkProject();
      path.slice(0, -1).reduce((part, key) => part[key], project)[path.at(-1)] = value;
      expect(report(project, "a.ldtk").errors).not.toMatch(/cannot be read \(/);
    }),
    { seed: 14, numRuns: 300 },
  );
});
