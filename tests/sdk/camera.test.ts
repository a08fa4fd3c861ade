// The camera, the HUD and single pixels, drawn by a real build.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cartwheel, scratchFolder } from "../support/cli.js";
import { aseprite, png } from "../toolchain/sample-art.js";
import { buildScenes } from "./scenes.js";
import { buildSmallGame, MAILBOX } from "./small-game.js";

/** Each draws something near the middle of the world's first screen. */
const DRAWINGS = {
  rect: "drawRect(60, 60, 20, 9, 2, 3);",
  oval: "drawOval(60, 60, 20, 9, 2, 3);",
  line: "drawLine(60, 60, 90, 71, 4);",
  dither: "drawDither(60, 9, 2, 3, 5);",
  pixel: "drawPixel(61, 60, 3);",
  sprite: "drawSprite(five, 60, 60);",
  frame: "drawFrame(five, 1, 2, 60, 60);",
  tile: "drawTile(tile, 15, 15);",
  animation: "drawAnimation(hero.back, 7, 60, 60);",
  text: 'drawOutlined("A→\\nB", 60, 60, 4, Align.Center);',
  font: 'drawWrapped("a b c", 60, 60, 12, 4, Align.Left, Font.SMALL);',
  effects: "effects.clear(); addEffect(70, 80, 3, 9, 5); updateEffects(); drawEffects();",
};
const NAMES =
  `addEffect Align beginHud cameraX cameraY drawAnimation drawDither drawEffects drawFrame drawLine drawOutlined drawOval
  drawPauseMenu drawPixel drawRect drawSprite drawTile drawWrapped effects endHud followCamera Font pixelAt setCamera shakeCamera
  updateCamera updateEffects`.split(/\s+/);
const HEAD = `import { ${NAMES} } from "cartwheel/sdk"; import five from "./five.png"; import tile from "./tile.png"; import hero from "./hero.ase";`;
const FILES = {
  "five.png": png(["31.24."]),
  "tile.png": png(["1234", "2341", "3412", "4123"]),
  "hero.ase": aseprite(),
};

const { show } = await buildScenes(
  HEAD,
  {
    ...Object.fromEntries(
      Object.entries(DRAWINGS).map(([name, code]) => [name, `setCamera(a, b); if (c) beginHud(); ${code}`]),
    ),
    menu: "setCamera(a, b); if (c) beginHud(); drawPauseMenu(); drawPixel(0, 0, 4);",
    afterHud: "setCamera(a, b); beginHud(); endHud(); drawPixel(a, b, 4);",
    farEffect: "setCamera(a, 0); effects.clear(); addEffect(400, 80, 3, 9, 5); drawEffects();",
    follow: "followCamera(a, b, c, d); answer(cameraX); answer(cameraY);",
    shake:
      "setCamera(5, 5); if (a) shakeCamera(a, b); updateCamera(); drawPixel(85, 85, 4); beginHud(); drawPixel(0, 0, 3); answer(cameraX);",
    pixels: "setCamera(10, 20); drawRect(10, 20, 160, 160, 2); drawPixel(a, b, c); answer(pixelAt(a, b));",
  },
  FILES,
);
const scratch = scratchFolder();
const isBlank = (lines) => /^1+$/.test(lines.join(""));

test.each(Object.keys(DRAWINGS))("%s obeys the camera, but not in the HUD", (name) => {
  const still = show(name, 0, 0).lines(40, 40, 80, 80);
  expect(isBlank(still)).toBe(false);
  expect(show(name, 13, -7).lines(27, 47, 80, 80)).toEqual(still);
  expect(show(name, 13, -7, 1).lines(40, 40, 80, 80)).toEqual(still);
  expect(isBlank(show(name, 1000, 1000).lines())).toBe(true);
});

test("a menu stays on the screen, and leaves the camera or the HUD as it found it", () => {
  const still = show("menu", 0, 0).lines();
  const moved = show("menu", -3, 0).lines();
  expect([moved[0].slice(0, 4), moved.slice(1)]).toEqual(["1114", still.slice(1)]);
  expect(show("menu", -3, 0, 1).lines()).toEqual(still);
  expect(show("afterHud", 30, 40).lines(0, 0, 2, 1)).toEqual(["41"]);
});

test("the points of an effect show only where the effect is", () => {
  expect([isBlank(show("farEffect", 0).lines()), isBlank(show("farEffect", 320).lines())]).toEqual([true, false]);
});

test("following leaves some slack, stops at the world's edges, and centres a small world", () => {
  const path = [
    [0, 0],
    [200, 300],
    [190, 310],
    [170, 310],
    [999, 999],
  ];
  expect(path.map(([x, y]) => show("follow", x, y, 400, 500).answers)).toEqual([
    [0, 0],
    [108, 208],
    [108, 218],
    [102, 218],
    [240, 340],
  ]);
  expect(show("follow", 90, 90, 100, 160).answers).toEqual([-30, 0]);
});

test("a shake moves the world within its reach, fades, ends, and leaves the HUD and the camera's place alone", () => {
  const reaches = Array.from({ length: 10 }, (_, frame) => {
    const { lines, answers } = show("shake", frame === 0 ? 4 : 0, 8);
    const at = lines().join("").indexOf("4");
    expect([lines()[0][0], answers]).toEqual(["3", [5]]);
    return Math.max(Math.abs((at % 160) - 80), Math.abs(Math.floor(at / 160) - 80));
  });
  expect(reaches).toEqual([4, 4, 3, 3, 2, 2, 1, 1, 0, 0]);
});

test.each([
  [10, 20, 4, 4, 1],
  [169, 179, 1, 1, 1],
  [13, 20, 0, 2, 0],
  [9, 21, 4, 0, 0],
  [170, 20, 4, 0, 0],
  [10, 180, 4, 0, 0],
])("the pixel %i, %i in colour %i reads back as %i", (x, y, color, read, changed) => {
  const { answers, lines } = show("pixels", x, y, color);
  expect([answers[0], lines().join("").replaceAll("2", "").length]).toEqual([read, changed]);
});

test("a game with no camera, font or fourth ink has none of their code", async () => {
  const source = `${HEAD} export function update(): void { const a = load<i32>(${MAILBOX}); drawSprite(tile, a, a, a); drawPauseMenu(); drawEffects(); }`;
  const { functions, variables } = JSON.parse(
    (await buildSmallGame({ ...FILES, "index.ts": source })).sourceMap,
  ).x_cartwheel;
  expect(functions).toContain("cartwheel/sdk/draw/sprites/drawSprite");
  const names = [...functions, ...variables.map(({ file, name }) => `${file}/${name}`)];
  expect(names.filter((name) => /camera|font|glyph|typography|substitute|fourth/i.test(name))).toEqual([]);
});

test("in a release build, each drawing call is credited to the game's own line", async () => {
  const calls = Object.values(DRAWINGS);
  const source = `${HEAD} export function update(): void { setCamera(1, 0);\n${calls.join("\n")} }`;
  const { bytes, sourceMap } = await buildSmallGame({ ...FILES, "index.ts": source });
  const cart = join(scratch, "cart.wasm");
  writeFileSync(cart, bytes);
  writeFileSync(`${cart}.map`, sourceMap);
  const frame = JSON.parse(cartwheel(["inspect", cart, "--frame", "0", "--json"]).stdout);
  const places = frame.calls.map(({ location }) => `${location.site.source.file}:${location.site.source.line}`);
  expect([...new Set(places)]).toEqual(calls.map((_, index) => `index.ts:${index + 2}`));
});
