// The panel core and its presenter: what reaches a panel, and when.
import { createPresenter, InputLatch } from "cartwheel/shim";
import fc from "fast-check";
import { expect, test } from "vitest";
import { USED_MEMORY } from "../../assembly/core/panel/layout.js";
import { createLoop } from "../../host/shim/loop.js";
import { createRandom } from "../support/random.js";
import { screenMemory, setPalette, setPixel, simulated } from "./fakes.js";
import { expectedPicture, firstDifference, recordingPanel } from "./panel-rule.js";

const FORMATS = ["rgb565be", "rgb565le", "mono"];

async function open(shape, scale = false) {
  const panel = recordingPanel(shape);
  return { panel, present: await createPresenter(panel, { now: () => 0, scale }) };
}

/** Shows noise, then scattered changes, then a new palette, and holds the panel to the rule after each. */
async function holdToRule(shape, scale, seed) {
  const { panel, present } = await open(shape, scale);
  const random = createRandom(seed);
  const memory = screenMemory(random);
  const scatter = () => {
    for (let i = 0; i < 150; i++) setPixel(memory, random(160), random(160), random(4));
  };
  const colors = Array.from({ length: 3 }, () => random(2 ** 32));
  const recolor = () => setPalette(memory, [colors[0], colors[1], colors[random(3)], random(2 ** 32)]);
  for (const change of [() => {}, scatter, recolor]) {
    change();
    present(memory);
    expect(firstDifference(panel.picture, expectedPicture(memory, shape, scale), shape.width)).toBeUndefined();
  }
}

test.each([
  [160, 160, false],
  [240, 240, true],
  [320, 240, false],
  [128, 64, false],
  [161, 163, false],
  [1400, 161, false],
])("a panel of %d by %d (scaled: %s) shows the picture in each format", async (width, height, scale) => {
  for (const format of FORMATS) await holdToRule({ width, height, format }, scale, 1);
});

test("so does a panel of any size", async () => {
  const side = fc.oneof(fc.integer({ min: 8, max: 160 }), fc.integer({ min: 160, max: 330 }));
  const shape = fc.record({ width: side, height: side, format: fc.constantFrom(...FORMATS), wholeLines: fc.boolean() });
  await fc.assert(fc.asyncProperty(shape, fc.boolean(), fc.nat(), holdToRule), { seed: 1, numRuns: 50 });
});

test("the core stays within the memory that it declares", async () => {
  for (const format of FORMATS) {
    let memory;
    const write = (...region) => {
      memory = new Uint8Array(region[4].buffer);
    };
    const present = await createPresenter({ width: 700, height: 333, format, write }, { now: () => 0, scale: true });
    present(screenMemory(createRandom(1)));
    expect(memory.findLastIndex((byte) => byte !== 0)).toBeLessThan(USED_MEMORY);
  }
});

test("only what changed is sent, a few lines at a time", async () => {
  const { panel, present } = await open({ width: 240, height: 240, format: "rgb565be" });
  const memory = screenMemory();
  const sentAfter = (change) => {
    change();
    panel.regions = [];
    present(memory);
    return panel.regions;
  };
  expect(sentAfter(() => {})).toHaveLength(120);
  expect(sentAfter(() => memory.fill(9, 0x19a0).fill(9, 7, 8))).toEqual([]);
  expect(
    sentAfter(() => {
      setPixel(memory, 0, 0, 1);
      setPixel(memory, 159, 1, 1);
      setPixel(memory, 150, 4, 1);
    }),
  ).toEqual([
    [40, 40, 16, 4],
    [184, 40, 16, 8],
  ]);
  expect(sentAfter(() => setPalette(memory, [0]))).toEqual(
    Array.from({ length: 40 }, (_, i) => [40, 40 + 4 * i, 160, 4]),
  );
});

test.each([
  ["the default palette", [0xe0f8cf, 0x86c06c, 0x306850, 0x071821], [".....###", "..#.####"]],
  ["colours that differ only in hue", [0x990000, 0x004d00, 0x0000ff, 0x2f2f2f], ["...###..", "#.####.."]],
  ["a fade that has reached black", [0, 0, 0, 0], ["########", "########"]],
])("dithering with %s", async (_, palette, expected) => {
  const { panel, present } = await open({ width: 160, height: 160, format: "mono" });
  const memory = screenMemory();
  setPalette(memory, palette);
  for (let i = 0; i < 16; i++) setPixel(memory, i >> 1, i & 1, i >> 2);
  present(memory);
  const row = (y) => Array.from(panel.picture.subarray(160 * y, 160 * y + 8), (lit) => (lit ? "." : "#")).join("");
  expect([row(0), row(1)]).toEqual(expected);
});

test.each([
  [{ width: 0, height: 64, format: "mono" }, "8 to 4096 pixels each way, not 0 by 64"],
  [{ width: 64, height: 64, format: "rgb" }, 'one of rgb565be, rgb565le, mono, not "rgb"'],
  [{ width: 800, height: 480, format: "rgb565le", wholeLines: true }, "at most 640 pixels"],
])("the panel %j is refused", async (shape, message) => {
  await expect(open(shape)).rejects.toThrow(message);
});

test.each([1, 8, 20])("a bus of %d Mbit/s drops pictures, and neither game time nor a press", async (megabits) => {
  const world = simulated();
  const { machine, board } = world;
  const latch = new InputLatch();
  const panel = recordingPanel({ width: 240, height: 240, format: "rgb565be" });
  const { write } = panel;
  let taps = 0;
  let wholePictures = 0;
  panel.write = (x, y, width, height, pixels, length) => {
    write(x, y, width, height, pixels, length);
    world.time += (length * 8) / (megabits * 1000);
    // Ten times a second, a tap begins and ends while the bus is busy.
    for (; taps < (world.time - 1000) / 100 && taps < 30; taps++) {
      latch.setButtons("pin", 1);
      latch.setButtons("pin", 0);
    }
    if (y + height === 240 && panel.picture.every((pixel) => pixel === panel.picture[0])) wholePictures++;
  };
  const { step } = machine;
  machine.step = (input) => {
    step(input);
    setPalette(machine.memory, [world.pads.length * 8]);
  };
  board.readInput = (input) => latch.read(input);
  board.present = await createPresenter(panel, { now: board.now, scale: true });

  const loop = await createLoop(machine, board);
  let mostAtOnce = 0;
  while (world.time < 5000) {
    mostAtOnce = Math.max(mostAtOnce, loop.tick());
    world.time += 0.1;
  }
  expect(Math.abs(world.pads.length - 240)).toBeLessThanOrEqual(2);
  expect(mostAtOnce).toBeLessThanOrEqual(2);
  expect(world.pads.join("").match(/10/g)).toHaveLength(30);
  const busLimit = (4 * megabits * 1e6) / (240 * 240 * 16);
  expect(wholePictures).toBeGreaterThanOrEqual(Math.floor(busLimit * 0.9));
});
