// The mistakes of a first day, and what the build says of them.
import { expect, test } from "vitest";
import { layer, speckles, tag, tileset, tmx } from "../maps/map-files.js";
import { buildSmallGame } from "../sdk/small-game.js";
import { aseprite } from "./sample-art.js";

const FILES = {
  "hero.aseprite": aseprite(),
  "tiles.png": speckles(8, 8),
  "level.tmx": tmx(
    { width: 1, height: 1 },
    tileset({ firstgid: 1 }, "tiles.png"),
    layer({ name: "Stone floor" }, [[1]]),
    tag("objectgroup", {}, tag("object", { type: "bat" }), tag("object", { type: "Old man" })),
  ),
};

const build = (source) => buildSmallGame({ ...FILES, "index.ts": source }, { debug: true });
const messagesOf = (source) =>
  build(source).then(
    () => [],
    ({ problems }) => problems.map(({ message }) => message),
  );

test("a wrong name is answered with the right ones, once", async () => {
  const messages = await messagesOf(`import { drawText } from "cartwheel/sdk";
    import hero from "./hero.aseprite";
    import level from "./level.tmx";
    import tiles from "./tiles.png";
    export function update(): void {
      hero.run_left;
      level.layers.floor;
      const ghost = level.objects.ghost.first;
      drawText("boo", ghost.x, ghost.y, 1);
      level.objects.bat.first.speed;
      tiles.idle;
      shakeCamera(1, 2);
      shakeWorld();
      drawText("far", 1.5 * level.width, 0, 1);
      for (const bat of level.objects.bat) {}
    }`);
  expect(messages).toEqual(
    [
      /'run_left'.*\. The file gives it runLeft, back, dejaVu, width_ and die\.$/,
      /'floor'.*\. The file gives it stoneFloor\.$/,
      /'ghost'.*\. The file gives it bat and oldMan\.$/,
      /'speed'.*\. The file gives it no names\.$/,
      /'idle' does not exist on type 'Sprite'\.$/,
      /'shakeCamera'\. Import it from "cartwheel\/sdk"\.$/,
      /'shakeWorld'\.$/,
      /Write i32\(…\) around it\.$/,
      /Loop with an index/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test.each([
  ['jump from "./jump.wav"', /^File 'jump\.wav' not found\. Besides code, a game can import \.png, .* and \.ldtk\.$/],
  ['hero from "hero.aseprite"', /begins with "\.\/"\.$/],
  ['hero from "./heroine.aseprite"', /^File 'heroine\.aseprite' not found\.$/],
  ['{ rules } from "./rules"', /^File 'rules\.ts' not found\.$/],
  ['{ rules } from "./rules.ts"', /Leave "\.ts" off/],
  ['level, { Level } from "./level.tmx"', /a statement of their own/],
])("import %s", async (rest, message) => {
  expect(await messagesOf(`import ${rest};`)).toEqual([expect.stringMatching(message)]);
});

test("an import's path may have a backslash", async () => {
  const { sourceMap } = await build(`import level from ".\\\\level.tmx";
    export function update(): void { level.reset(); }`);
  expect(JSON.parse(sourceMap).sources).toContain("index.ts");
});
