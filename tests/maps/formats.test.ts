// A map gives the same module however it was saved.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { lacks } from "../setup/tools.js";
import { scratchFolder } from "../support/cli.js";
import { LDTK_TILES, ldtkProject } from "./ldtk-files.js";
import {
  csv,
  FLIP_DIAGONAL,
  grid,
  importFile,
  layer,
  properties,
  runTiled,
  scatter,
  speckles,
  tag,
  tileset,
  tmx,
  writeFiles,
  xml,
} from "./map-files.js";

const root = scratchFolder();
let folders = 0;
const write = (files) => writeFiles(join(root, `${folders++}`), files);

function codeOf(folder, name) {
  const { code, problems, warnings } = importFile(folder, name);
  expect([...problems, ...warnings]).toEqual([]);
  return code;
}

const CELLS = grid(16, 16, (x, y) => (y < 8 ? 1 : 1 + scatter(4, x, y) + scatter(8, y, x) * FLIP_DIAGONAL));
const BYTES = Buffer.from(Uint32Array.from(CELLS.flat()).buffer);
/** A zstd frame of one block that is stored as it is. */
const zstdStored = (bytes) =>
  Buffer.concat([
    Buffer.from("28b52ffd0000", "hex"),
    Buffer.from(Uint32Array.of(1 + (bytes.length << 3)).buffer, 0, 3),
    bytes,
  ]);
const base64 = (bytes) => `   ${bytes.toString("base64")}`;

const ENCODINGS = {
  csv: [{ encoding: "csv" }, csv(CELLS)],
  elements: [{}, CELLS.flat().map((gid) => tag("tile", { gid }))],
  base64: [{ encoding: "base64" }, base64(BYTES)],
  zlib: [{ encoding: "base64", compression: "zlib" }, base64(deflateSync(BYTES))],
  gzip: [{ encoding: "base64", compression: "gzip" }, base64(gzipSync(BYTES))],
  zstd: [{ encoding: "base64", compression: "zstd" }, base64(zstdStored(BYTES))],
};

function files({
  encoding = "csv",
  infinite = 0,
  set = "art/set.tsx",
  setPath = set,
  picture = "../sheet.png",
  pictureName = "sheet.png",
} = {}) {
  const [attributes, content] = ENCODINGS[encoding];
  const data = tag(
    "data",
    attributes,
    infinite ? tag("chunk", { x: 0, y: 0, width: 16, height: 16 }, content) : content,
  );
  const animation = tag(
    "animation",
    {},
    tag("frame", { tileid: 1, duration: 50 }),
    tag("frame", { tileid: 2, duration: 70 }),
  );
  const sets = tag("tileset", { firstgid: 1, source: setPath });
  return {
    [pictureName]: speckles(32, 8),
    [set]: xml(
      tileset(
        { tilecount: 4, columns: 4 },
        { source: picture, width: 32, height: 8 },
        tag("tile", { id: 1, type: "fire" }, properties({ heat: 2.5, solid: true }), animation),
      ),
    ),
    "bat.tx": xml(
      tag("template", {}, sets, tag("object", { type: "bat", gid: 3, width: 8, height: 8 }, properties({ speed: 4 }))),
    ),
    "level.tmx": tmx(
      { width: 16, height: 16, infinite },
      properties({ sky: ["color", "#ff102030"] }),
      sets,
      tag("group", { name: "all", offsetx: 2, offsety: 0 }, layer({ name: "Forêt noire" }, CELLS, data)),
      tag(
        "objectgroup",
        { name: "things" },
        tag("object", { id: 1, template: "bat.tx", x: 3, y: 20 }, properties({ prey: ["object", 2] })),
        tag(
          "object",
          { id: 2, type: "sign", x: 1, y: 1 },
          '<properties><property name="text">Café &lt;open&gt;\nlate</property></properties>',
        ),
        tag("object", { id: 3, x: 1, y: 1 }, tag("polygon", { points: "0,0 4,-2 3,3" })),
      ),
    ),
  };
}

const expected = () => codeOf(write(files()), "level.tmx");
const mapText = (all, change) =>
  Object.fromEntries(
    Object.entries(all).map(([name, content]) => [name, typeof content === "string" ? change(content) : content]),
  );

test.each(Object.keys(ENCODINGS))("%s, in a map of fixed size and in an infinite one", (encoding) => {
  for (const infinite of [0, 1]) expect(codeOf(write(files({ encoding, infinite })), "level.tmx")).toBe(expected());
});

describe.skipIf(lacks("tiled"))("saved again by Tiled itself", () => {
  test.each([
    ["csv", 0, "tmj"],
    ["zstd", 1, "tmj"],
    ["zstd", 0, "tmx"],
    ["gzip", 0, "tmj", "--embed-tilesets", "--detach-templates"],
  ])("%s, infinite %i, as .%s %s", (encoding, infinite, ending, ...flags) => {
    const folder = write({ ...files({ encoding, infinite }), "out/empty": "" });
    runTiled(
      "tiled",
      folder,
      ...flags,
      "--export-map",
      ending === "tmj" ? "json" : "tmx",
      "level.tmx",
      `out/level.${ending}`,
    );
    if (encoding !== "csv") expect(readFileSync(join(folder, `out/level.${ending}`), "utf8")).toContain(encoding);
    expect(codeOf(folder, `out/level.${ending}`)).toBe(expected());
  });

  test("with its tileset as .tsj", () => {
    const folder = write(files({ setPath: "art/set.tsj" }));
    runTiled("tiled", folder, "--export-tileset", "json", "art/set.tsx", "art/set.tsj");
    expect(codeOf(folder, "level.tmx")).toBe(expected());
  });
});

test.each([
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["a byte order mark", (text) => `\ufeff${text}`],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text.replace("UTF-8", "UTF-16")}`, "utf16le")],
  ["accents apart from their letters", (text) => text.normalize("NFD")],
  [
    "a document type and a comment",
    (text) => text.replace("?>", '?>\n<!DOCTYPE map SYSTEM "map.dtd">\n<!-- <layer> -->'),
  ],
])("with %s", (_, change) => {
  expect(codeOf(write(mapText(files(), change)), "level.tmx")).toBe(expected());
});

test.each([
  { setPath: "art\\set.tsx", picture: "..\\sheet.png" },
  { setPath: "C:/Users/Zoë/game/art/set.tsx" },
  {
    set: "mes décors/été 1.tsx".normalize("NFD"),
    setPath: "mes décors/été 1.tsx",
    picture: "../a &amp; b.PNG",
    pictureName: "a & b.png",
  },
])("with paths such as $setPath", (paths) => {
  expect(codeOf(write(files(paths)), "level.tmx")).toBe(expected());
});

describe("an LDtk project", () => {
  const ldtkCode = (project, more = {}) =>
    codeOf(write({ "tiles.png": LDTK_TILES, "a.ldtk": project, ...more }), "a.ldtk");

  test("with its levels in files of their own, saved on Windows", () => {
    const project = ldtkProject();
    const windows = (value) => `\ufeff${JSON.stringify(value, null, "\t").replaceAll("\n", "\r\n")}`;
    const apart = Object.fromEntries(project.levels.map((level) => [`a/${level.identifier}.ldtkl`, windows(level)]));
    const levels = project.levels.map((level) => ({
      ...level,
      layerInstances: null,
      externalRelPath: `a\\${level.identifier}.ldtkl`,
    }));
    expect(ldtkCode(windows({ ...project, levels }), apart)).toBe(ldtkCode(project));
  });

  test("with its levels in a row, in one of several worlds", () => {
    const project = ldtkProject();
    const levels = project.levels.map((level) => ({ ...level, worldX: -1, worldY: -1 }));
    const worlds = [{ worldLayout: "LinearHorizontal", levels }];
    expect(ldtkCode({ ...project, worldLayout: null, levels: [], worlds })).toBe(ldtkCode(project));
  });
});
