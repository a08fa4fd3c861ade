// What a game reads from a map and changes in it, by the names in the map's file.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the probes are the source of a game
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { boot } from "cartwheel";
import { PNG } from "pngjs";
import { beforeAll, expect, test } from "vitest";
import { cartwheel, ROOT, scratchFolder } from "../support/cli.js";
import { LDTK_TILES, ldtkProject } from "./ldtk-files.js";
import {
  COLORS,
  FLIP_X,
  grid,
  layer,
  pixelOf,
  properties,
  speckles,
  tag,
  tileset,
  tmx,
  writeFiles,
  xml,
} from "./map-files.js";

const folder = scratchFolder();
const sets = tag("tileset", { firstgid: 1, source: "set.tsx" });
const NASTY = '*/ ${x} "\\ </script>';
const escaped = NASTY.replaceAll('"', "&quot;").replaceAll("<", "&lt;");

const FILES = {
  "set.png": speckles(32, 8),
  "set.tsx": xml(
    tileset(
      {},
      "set.png",
      tag("tile", { id: 0, type: "brick" }, properties({ Solid: true, "hit points": 3 })),
      tag("tile", { id: 1, class: "key" }, properties({ opens: "cellar", weight: 0.5 })),
      tag("tile", { id: 3, type: "rubble" }),
    ),
  ),
  "bat.tx": xml(
    tag(
      "template",
      {},
      sets,
      tag("object", { type: "bat", gid: 3, width: 8, height: 8 }, properties({ speed: 4, angry: true })),
    ),
  ),
  "village.tmx": tmx(
    { width: 3, height: 2 },
    properties({ gravity: 9.5, [escaped]: escaped }),
    sets,
    layer(
      { name: "Rez-de-chaussée" },
      [
        [1, 0, 1 + FLIP_X],
        [3, 2, 0],
      ],
      undefined,
      properties({ depth: 2 }),
    ),
    tag(
      "objectgroup",
      { name: "coins", offsetx: 100 },
      tag("object", { id: 1, x: 1.4, y: 2 }, tag("point")),
      tag("object", { id: 2, name: "Start", x: 5, y: 6, width: 7, height: 8 }),
      tag("object", { id: 3, template: "bat.tx", x: 0, y: 30 }),
      tag(
        "object",
        { id: 4, template: "bat.tx", name: "Boss", x: 20, y: 30 },
        properties({ speed: 9, guards: ["object", 5] }),
      ),
      tag("object", { id: 5, gid: 2, x: 40, y: 16, width: 8, height: 8 }),
      tag("object", { id: 6, type: "road", x: 10, y: 10 }, tag("polyline", { points: "0,0 -4,6.2" })),
      tag("object", { id: 7, type: "beam", x: 0, y: 0, width: 10, height: 2, rotation: 90 }),
      tag(
        "object",
        { id: 8, type: "sign" },
        '<properties><property name="text">Olá &amp; &#10;adeus\n!</property></properties>',
      ),
      tag("object", { id: 9, type: "door" }, properties({ to: ["file", "cave.tmx"], solid: true, x: 7 })),
    ),
  ),
  "cave.tmx": tmx(
    { width: 1, height: 1 },
    sets,
    layer({ name: "Floor" }, [[3]]),
    tag("objectgroup", {}, tag("object", { id: 1, type: "door" }, properties({ to: ["file", "village.tmx"] }))),
  ),
  "west.tmx": tmx(
    { width: 2, height: 2 },
    layer(
      {},
      grid(2, 2, () => 0),
    ),
  ),
  "east.tmx": tmx(
    { width: 2, height: 4 },
    layer(
      {},
      grid(2, 4, () => 0),
    ),
    tag("objectgroup", {}, tag("object", { name: "cat", x: -6, y: 20, width: 4, height: 4 })),
  ),
  "land.world": {
    type: "world",
    maps: [
      { fileName: "east.tmx", x: 16, y: -16 },
      { fileName: "west.tmx", x: 0, y: 0 },
    ],
  },
  "tiles.png": LDTK_TILES,
  "castle.ldtk": ldtkProject(),
};

/** Each is the body of a function of the game, and the text that it should give. They run in order. */
const PROBES = {
  "the size and the properties of a map and a layer": [
    "return `${village.width} ${village.height} ${village.properties.gravity} ${ground.depth} ${village.name}`",
    "24 16 9.5 2 village",
  ],
  "a name and a text that look like code": ["return village.properties.xScript", NASTY],
  "a tile's properties": [
    "const tile = ground.tileAt(0, 0); return `${tile.solid} ${tile.hitPoints} ${tile.opens.length} ${ground.tileAtPoint(15, 8).opens}`",
    "true 3 0 cellar",
  ],
  "a flipped tile is the same tile": [
    "return `${ground.tileAt(2, 0).is(village.tiles.brick)} ${ground.tileAt(0, 1).is(village.tiles.brick)} ${ground.tileAt(0, 1).id}`",
    "true false 2",
  ],
  "outside is empty": [
    "ground.setTile(-1, 1, village.tiles.key); return `${ground.tileAt(-1, 1).isEmpty} ${ground.tileAtPoint(-1, 0).isEmpty} ${ground.tileAt(2, 0).solid}`",
    "true true true",
  ],
  "changing tiles, to one that the map does not use": [
    "ground.setTile(1, 0, village.tiles.brick); return `${ground.count(village.tiles.key)} ${ground.replace(village.tiles.brick, village.tiles.rubble)} ${ground.tileAt(1, 0).id}`",
    "1 3 3",
  ],
  "tiles within reach of a box": [
    "const box = new Box(); box.place(17, 8, 4, 4); const key = village.tiles.key; return `${ground.touches(box, key, 1)} ${ground.touches(box, key, 2)} ${ground.replace(key, key, box, 1)} ${ground.replace(key, key, box, 2)}`",
    "false true 0 1",
  ],
  "tiles under a box": [
    "const box = new Box(); box.place(0, 0, 8, 9); const touched = ground.touches(box, village.tiles.key); box.x = 1; return `${touched} ${ground.touches(box, village.tiles.key)} ${ground.replace(village.tiles.rubble, village.tiles.none, box)}`",
    "false true 2",
  ],
  "an object's kind is its class, its name or its layer": [
    "return `${where(village.objects.coins.first)}, ${where(village.objects.start.first)}`",
    "101 2 0 0, 105 6 7 8",
  ],
  templates: [
    "const bats = village.objects.bat; return `${where(bats.first)} ${bats.first.speed} ${bats.at(1).speed} ${bats.at(1).angry} ${bats.at(1).name}`",
    "100 22 8 8 4 9 true Boss",
  ],
  "a tile's class and properties pass to its object, and objects link": [
    "const key = village.objects.bat.at(1).guards; return key ? `${key.opens} ${key.weight} ${village.objects.bat.first.guards === null}` : ''",
    "cellar 0.5 true",
  ],
  "an object by its name": [
    "const bats = village.objects.bat; return `${bats.named('Boss') === bats.at(1)} ${bats.named('Bob') === null}`",
    "true true",
  ],
  "lines and turns": [
    "const road = village.objects.road.first; return `${where(road)} ${road.points.at(1).x} ${road.points.at(1).y}, ${where(village.objects.beam.first)}`",
    "106 10 4 6 106 16, 98 0 2 10",
  ],
  "a text of several lines": ["return village.objects.sign.first.text", "Olá & \nadeus\n!"],
  "touching and removing": [
    "const bats = village.objects.bat; const box = new Box(); box.place(108, 22, 2, 2); const far = bats.touching(box); const near = bats.touching(box, 1); if (near) bats.remove(near); bats.first.speed = 1; return `${far === null} ${bats.count} ${bats.first.name}`",
    "true 1 Boss",
  ],
  "a file property leads to a level, which has every name": [
    "const door = village.objects.door.first; const cave = door.to as Level; return `${door.solid} ${door.x_} ${cave.name} ${cave.objects.bat.count} ${cave.layers.rezDeChaussee.columns} ${cave.objects.door.first.to === village} ${village.levels.cave === cave}`",
    "true 7 cave 0 0 true true",
  ],
  "resetting one level": [
    "village.levels.cave.layers.floor.setTile(0, 0, village.tiles.key); village.reset(); return `${ground.tileAt(0, 0).solid} ${ground.tileAt(1, 0).isEmpty} ${village.objects.bat.count} ${village.objects.bat.at(1).speed} ${village.levels.cave.layers.floor.tileAt(0, 0).opens}`",
    "true true 2 9 cellar",
  ],
  "walking into the next map of a world": [
    "const cat = land.objects.cat.first; const next = land.cross(cat); return `${next.name} ${where(cat)} ${next.cross(cat).name}`",
    "west 10 4 4 4 west",
  ],
  "LDtk's levels": [
    "const cellar = castle.levels.cellar; return `${castle.levels.count} ${cellar.worldX} ${cellar.properties.title} ${cellar.properties.fog}`",
    `2 24 The Cellar ${0x102030}`,
  ],
  "LDtk's IntGrid": [
    "const walls = castle.layers.walls; return `${walls.tileAt(2, 1).solid} ${walls.tileAt(2, 1).is(castle.tiles.stone)} ${walls.tileAt(1, 1).solid} ${walls.tileAt(1, 1).value} ${walls.tileAt(0, 0).isEmpty}`",
    "true true false 2 true",
  ],
  "LDtk's tags and data, of the uppermost tile": [
    "const tile = castle.layers.decor.tileAt(0, 0); return `${tile.thorns} ${tile.is(castle.tiles.thorns)} ${tile.data}`",
    "true true ouch",
  ],
  "LDtk's entities": [
    "const door = castle.objects.door.first; const other = door.leadsTo; return other ? `${where(door)} ${other.level.name} ${door.needs.at(1)} ${door.path.first.x} ${door.mat === null} ${castle.objects.ghost.count}` : ''",
    "9 4 6 4 Cellar Torch 20 true 0",
  ],
};

const GAME = `import { Box, drawMap } from "cartwheel/sdk";
import castle from "./castle.ldtk";
import land from "./land.world";
import village from "./village.tmx";
import { Level } from "./village.tmx";
const ground = village.layers.rezDeChaussee;
function where(box: Box): string { return \`\${box.x} \${box.y} \${box.width} \${box.height}\`; }
${Object.values(PROBES)
  .map(([body], index) => `function probe${index}(): string { ${body}; }`)
  .join("\n")}
export function update(): void {
  drawMap(castle);
  ${Object.keys(PROBES)
    .map((_, index) => `console.log(encodeURIComponent(probe${index}()));`)
    .join("\n")}
}`;

const run = (...args) => cartwheel(args, { cwd: folder });
const traces = [];
let machine;

beforeAll(async () => {
  expect(run("new", ".").status).toBe(0);
  writeFiles(folder, { ...FILES, "index.ts": GAME });
  expect(run("build", "--debug")).toMatchObject({ status: 0, stderr: "" });
  machine = await boot(readFileSync(join(folder, "cart.wasm")), {
    onTrace: (line) => traces.push(decodeURIComponent(line)),
  });
  machine.step();
});

test.each(Object.keys(PROBES))("%s", (name) => {
  expect(traces[Object.keys(PROBES).indexOf(name)]).toBe(PROBES[name][1]);
});

test("LDtk's layers draw from the last to the first, with their stacked, flipped and shifted tiles", () => {
  const sheet = PNG.sync.read(LDTK_TILES);
  const expected = grid(32, 16, () => 0);
  for (const layer of ldtkProject().levels[0].layerInstances.reverse()) {
    for (const { px, src, f } of [...layer.autoLayerTiles, ...layer.gridTiles]) {
      grid(8, 8, (x, y) => {
        const at = 4 * ((src[1] + (f & 2 ? 7 - y : y)) * sheet.width + src[0] + (f & 1 ? 7 - x : x));
        if (sheet.data[at + 3])
          expected[px[1] + y][layer.__pxTotalOffsetX + px[0] + x] = COLORS.indexOf(sheet.data.readUIntBE(at, 3));
      });
    }
  }
  expect(grid(32, 16, (x, y) => pixelOf(machine.memory, x, y))).toEqual(expected);
});

test("the editor knows the map's names, and both it and the compiler refuse others", () => {
  const check = () =>
    spawnSync(process.execPath, [join(ROOT, "node_modules/typescript/bin/tsc")], { cwd: folder, encoding: "utf8" })
      .stdout;
  expect(check()).toBe("");
  const wrong = ["layers.celing", "objects.dragon", "objects.bat.first.wings", "tiles.lava"];
  writeFiles(folder, {
    "index.ts": `import village from "./village.tmx";\nexport function update(): void {\n${wrong.map((path) => `village.${path};\n`).join("")}}`,
  });
  const [editor, compiler] = [check(), run("build", "--debug").stderr];
  for (const [index, path] of wrong.entries()) {
    const name = path.split(".").pop();
    expect(editor).toMatch(new RegExp(`index.ts\\(${index + 3},.*'${name}'`));
    expect(compiler).toMatch(new RegExp(`index.ts:${index + 3}:.*'${name}'`));
  }
});
