// The top-down adventure of docs/maps.md, with maps made as that page says.
import { boot, parseReplay } from "cartwheel";
import { expect, test } from "vitest";
import { buildSmallGame, MAILBOX, mailboxOf } from "../sdk/small-game.js";
import { blocksOf } from "../support/manual.js";
import { COLORS, grid, layer, pixelOf, png, properties, tag, tileset, tmx, xml } from "./map-files.js";

const [WALL, HERO, THING] = [1, 2, 3];
/** A corridor as wide as the screen, in a level that the camera does not move in. */
const room = (...objects) =>
  tmx(
    { width: 20, height: 20 },
    tag("tileset", { firstgid: 1, source: "tiles.tsx" }),
    layer(
      { name: "Walls" },
      grid(20, 20, (x, y) => (y === 1 && x > 0 && x < 19 ? 0 : WALL)),
    ),
    tag("objectgroup", {}, objects),
  );
const stand = (type, gid, x, values = {}) =>
  tag("object", { type, gid, x, y: 16, width: 8, height: 8 }, properties(values));
const mark = (type, name, x, values = {}) =>
  tag("object", { type, name, x, y: 8, width: 8, height: 8 }, properties(values));

test("the hero fetches a key from another room, opens a gate with it, and talks to someone", async () => {
  const { bytes, usesHeap } = await buildSmallGame(
    {
      "index.ts": blocksOf("docs/maps.md").find(({ code }) => code.includes("village")).code,
      "tiles.png": png(24, 8, (x) => COLORS[1 + (x >> 3)]),
      "tiles.tsx": xml(tileset({}, "tiles.png", tag("tile", { id: 0 }, properties({ solid: true })))),
      "village.tmx": room(
        mark("door", "", 8, { to: ["file", "cave.tmx"], spot: "mouth" }),
        mark("spot", "outside", 24),
        stand("hero", HERO, 40),
        stand("gate", THING, 80, { solid: true }),
        stand("person", THING, 120, { solid: true, says: "Well met." }),
      ),
      "cave.tmx": room(
        stand("key", THING, 8),
        mark("spot", "mouth", 128),
        mark("door", "", 144, { to: ["file", "village.tmx"], spot: "outside" }),
      ),
    },
    { debug: true },
  );
  const machine = await boot(bytes);
  const heroAfter = (lines) => {
    for (const input of parseReplay(`cartwheel replay 1\n${lines}`).inputs) machine.step(input);
    return grid(160, 1, (x) => pixelOf(machine.memory, x, 10))[0].indexOf(HERO);
  };
  expect(usesHeap).toBe(false);
  expect(heroAfter("90 right")).toBe(72);
  expect(heroAfter("200 left")).toBe(8);
  expect(heroAfter("300 right")).toBe(112);
  expect(heroAfter("1 a\n9 left")).toBe(112);
  expect(heroAfter("1 a\n9 left")).toBe(103);
});

const BATS = {
  "tiles.png": png(24, 8, (x) => COLORS[1 + (x >> 3)]),
  "tiles.tsx": xml(
    tileset(
      {},
      "tiles.png",
      tag("tile", { id: 0, type: "lock" }, properties({ solid: true })),
      tag("tile", { id: 2, type: "arch" }),
    ),
  ),
  "cave.tmx": room(
    stand("hero", HERO, 40),
    stand("bat", THING, 100),
    mark("door", "", 8, { to: ["file", "bare.tmx"] }),
  ),
  "bare.tmx": room(),
};

test("the page's bat chases, its shot fells the bat, and its lock opens", async () => {
  const { code } = blocksOf("docs/maps.md").find(({ code }) => code.includes("function chase"));
  const { bytes, usesHeap } = await buildSmallGame(
    {
      ...BATS,
      "index.ts": `${code}
        let frame = 0;
        export function update(): void {
          const hero = cave.objects.hero.first;
          if (++frame === 31) shoot(hero, 0);
          if (frame === 90) unlock(cave, hero);
          chase(cave, hero);
          moveShots(cave);
          store<i32>(${MAILBOX}, cave.objects.bat.count ? cave.objects.bat.first.x : -1);
          store<i32>(${MAILBOX + 4}, cave.layers.walls.count(cave.tiles.arch));
        }`,
    },
    { debug: true },
  );
  const machine = await boot(bytes);
  const after = (frames) => {
    for (let frame = 0; frame < frames; frame++) machine.step();
    return [...mailboxOf(machine, 2)];
  };
  expect([usesHeap, after(30), after(59), after(1)]).toEqual([false, [80, 0], [-1, 0], [-1, 6]]);
});

test("the first of no objects stops a release build too", async () => {
  const { bytes } = await buildSmallGame({
    ...BATS,
    "index.ts": `import cave from "./cave.tmx";
      export function update(): void { cave.levels.bare.objects.hero.first.x++; }`,
  });
  const machine = await boot(bytes);
  expect(() => machine.step()).toThrow(/unreachable/);
});
