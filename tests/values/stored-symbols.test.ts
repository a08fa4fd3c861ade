// Source maps that earlier releases wrote still open. Each sample is a release build of one small game, whose source
// is in its map. The game moves a hero, and crashes on its fifth frame.
import { readFileSync } from "node:fs";
import { openTimeline } from "cartwheel/timeline";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { SYMBOLS_VERSION } from "../../host/symbols/assemblyscript/symbols.js";
import { idle } from "../inspect/support.js";

function sample(version) {
  const files = unzipSync(readFileSync(new URL(`../samples/symbols-${version}.zip`, import.meta.url)));
  return { bytes: files["cart.wasm"], sourceMap: strFromU8(files["cart.wasm.map"]) };
}

const VERSIONS = Array.from({ length: SYMBOLS_VERSION }, (_, index) => index + 1);

test.each(VERSIONS)("symbols of version %i give values, functions and lines", async (version) => {
  const cart = sample(version);
  expect(JSON.parse(cart.sourceMap).x_cartwheel.version).toBe(version);
  const timeline = await openTimeline(cart, idle(10));
  const wanted = {
    hero: { x: 24, stamina: 1.5, name: "Ada" },
    heights: [4, 9, 200],
    trail: [22, 24],
    ages: { Ada: 2 },
    wide: [0, -2],
    sparks: [{ heat: 7 }],
    day: 2,
  };
  for (const [name, value] of Object.entries(wanted)) expect(await timeline.value(name, 1), name).toEqual(value);
  const { globals } = await timeline.state(1);
  expect(globals.find(({ name }) => name === "hero.x")).toMatchObject({ file: "index.ts", value: "24", changed: true });

  const hit = await timeline.nextHit({ file: "index.ts", line: 29, condition: "hero.x == 26" });
  expect(hit).toMatchObject({ moment: { frame: 2 }, site: { function: "update" } });
  expect((await timeline.crashLocation()).site).toMatchObject({ function: "update", source: { line: 30 } });
});

test.each([
  ["are of a later release", { version: SYMBOLS_VERSION + 1 }],
  ["are damaged", { classes: { Hero: null } }],
])("symbols that %s cost only themselves", async (_, change) => {
  const { bytes, sourceMap } = sample(1);
  const map = JSON.parse(sourceMap);
  Object.assign(map.x_cartwheel, change);
  const timeline = await openTimeline({ bytes, sourceMap: JSON.stringify(map) }, idle(10));
  expect((await timeline.crashLocation()).site.source.line).toBe(30);
  await expect(timeline.value("hero")).rejects.toThrow("nothing is named hero");
});
