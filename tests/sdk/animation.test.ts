// Art that keeps its colours, sheets and animations, drawn by a real build.
import { boot } from "cartwheel";
import { expect, test } from "vitest";
import { BLIT_FLIP_X, PALETTE as PALETTE_ADDRESS } from "../../assembly/abi.js";
import { blocksOf, codeOf } from "../support/manual.js";
import { encodePng, INDEXED } from "../toolchain/png-files.js";
import { aseprite, CELLS, INKS, MANIFEST, PALETTE, png } from "../toolchain/sample-art.js";
import { buildScenes, linesOf } from "./scenes.js";
import { buildSmallGame } from "./small-game.js";

const timesOf = (animation) =>
  `answer(${animation}.duration); for (let t = a; t < b; t++) answer(${animation}.cellAt(t));`;
const { build, show } = await buildScenes(
  `import { drawAnimation, drawCell, drawRect, drawSprite, inks, Sheet, valueAt } from "cartwheel/sdk";
  import five from "./five.png";
  import grid from "./grid.png";
  import hero from "./hero.aseprite";
  import indexed from "./indexed.png";
  import two from "./two.png";
  const cells = Sheet.cut(grid, 2, 1);
  const once = cells.animate(1, 3, 2, false);
  const looped = cells.animate(2, 3, 1);`,
  {
    own: "drawRect(0, 0, 9, 9, a); drawSprite(five, 0, 0); drawSprite(two, 0, 1); drawSprite(indexed, 0, 2);",
    inked: "drawSprite(five, 0, 0, inks(2, 2, 3, 4)); for (let x = 0; x < 5; x++) answer(valueAt(five, x, 0));",
    cell: "drawRect(0, 0, 9, 9, a); drawCell(hero, b, 0, 0, hero.colors, c);",
    animation: "drawAnimation(hero.runLeft, a, 0, 0);",
    grid: "drawCell(cells, a, 0, 0); answer(cells.cellCount);",
    ...Object.fromEntries(
      ["hero", "hero.runLeft", "hero.back", "hero.dejaVu", "hero.width_", "hero.die", "once", "looped"].map((name) => [
        name,
        timesOf(name),
      ]),
    ),
  },
  {
    "package.json": MANIFEST,
    "five.png": png(["31.24"]),
    "two.png": png(["2.3.."]),
    "indexed.png": encodePng([[[0], [1], [2], [3], [0]]], {
      type: INDEXED,
      palette: [2, 4, 1, 3].map((ink) => INKS[ink].slice(0, 3)),
      transparency: [255, 0],
    }),
    "grid.png": png(["22334", "44234"]),
    "hero.aseprite": aseprite(),
  },
);
const over = (lines, paper) => lines.map((line) => line.replaceAll(".", paper));

test("the palette that a game names is there before its first frame", async () => {
  const { memory } = await boot(build.bytes);
  const shown = new Uint32Array(memory.slice(PALETTE_ADDRESS, PALETTE_ADDRESS + 16).buffer);
  expect([...shown].map((color) => `#${color.toString(16)}`)).toEqual(PALETTE);
});

test.each([1, 3])("art keeps four colours and its transparency, over colour %i", (paper) => {
  expect(show("own", paper).lines(0, 0, 5, 3)).toEqual(over(["31.24", "2.3..", "2.132"], paper));
  CELLS.forEach((cell, index) => {
    expect(show("cell", paper, index).lines(0, 0, 3, 3)).toEqual(over(cell, paper));
  });
  expect(show("cell", paper, 0, BLIT_FLIP_X).lines(0, 0, 3, 2)).toEqual(over([".21", ".43"], paper));
});

test("a fourth colour is value 4, and takes a fourth ink", () => {
  const { lines, answers } = show("inked");
  expect([lines(0, 0, 5, 1), answers]).toEqual([["24132"], [2, 4, 0, 3, 1]]);
});

test.each([
  ["hero", 0, 20, "000000111222333333330000"],
  ["hero.runLeft", -2, 12, "220000001112220"],
  ["hero.back", 0, 12, "2221110000002"],
  ["hero.dejaVu", 0, 26, "000000111222333333332221110"],
  ["hero.width_", 0, 27, "222111000000111222111000000000"],
  ["hero.die", -1, 6, "1111222222"],
  ["once", 0, 6, "112233333"],
  ["looped", 0, 2, "23232"],
])("%s plays its cells in order and in time", (name, from, duration, cells) => {
  const [length, ...shown] = show(name, from, from + cells.length).answers;
  expect([length, shown.join("")]).toEqual([duration, cells]);
});

test("drawAnimation draws the cell of its time", () => {
  expect(show("animation", 12 + 6).lines(0, 0, 3, 3)).toEqual(over(CELLS[1], 1));
});

test("a grid counts along each row, leaves out what is no whole cell, and draws nothing for a cell it lacks", () => {
  expect([-1, 0, 1, 2, 3, 4].map((cell) => show("grid", cell).lines(0, 0, 3, 1)[0])).toEqual([
    "111",
    "221",
    "331",
    "441",
    "231",
    "111",
  ]);
  expect(show("grid").answers).toEqual([4]);
});

test("with no palette colours go by lightness, and a game's own names win over the SDK's", async () => {
  const { bytes, warnings } = await buildSmallGame(
    {
      "five.png": png(["31.24"]),
      "mine.ts": "export const cameraX = 2; export class Font {}",
      "all.ts": 'export * from "cartwheel/sdk"; export * from "./mine";',
      "index.ts": `import { cameraX, drawSprite } from "./all";
        import five from "./five.png";
        let top = 0;
        class Animation { static height: i32 = 1; }
        function setCamera(y: i32): void { top = y; }
        export function update(): void { setCamera(Animation.height); drawSprite(five, cameraX, top); }`,
    },
    { debug: true },
  );
  const machine = await boot(bytes);
  machine.step();
  expect([linesOf(machine, 2, 1, 5, 1), warnings]).toEqual([["31124"], []]);
});

test("the manual's examples build with no warning, and draw", async () => {
  const [hero, grid] = [
    aseprite({ tags: ["idle", "run"].map((name) => ({ name, from: 0, to: 1 })) }),
    png(new Array(8).fill("2.34".repeat(20))),
  ];
  const files = {
    "package.json": codeOf("docs/art.md", "json"),
    "hero.aseprite": hero,
    "tree.png": grid,
    "items.png": grid,
    "digits.png": grid,
  };
  for (const { code } of blocksOf("docs/art.md").filter(({ language }) => language === "ts")) {
    const { bytes, warnings } = await buildSmallGame({ ...files, "index.ts": code }, { debug: true });
    const machine = await boot(bytes);
    machine.step();
    expect([warnings, /4/.test(linesOf(machine).join(""))]).toEqual([[], true]);
  }
});
