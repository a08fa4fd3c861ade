// Going to a frame by any road gives the state of playing straight to it.
import { boot } from "cartwheel";
import fc from "fast-check";
import { expect, test } from "vitest";
import { loadCartridge } from "../../host/timeline/cartridge.js";
import { Timeline } from "../../host/timeline/timeline.js";
import { checkSeeking } from "../conformance/seek-check.js";
import { GAMES } from "../games/support/demo.js";
import { romOf } from "../games/support/game.js";
import { KITCHEN_SINK } from "../support/kitchen-sink.js";
import { randomInputs } from "../support/random.js";
import { cart } from "../support/wat.js";

const FRAMES = 1500;
const COUNT = "(i32.store (i32.const 8000) (i32.add (i32.load (i32.const 8000)) (i32.const 1)))";
const CARTRIDGES = [
  ...GAMES.map((name) => [name, romOf(name)]),
  ["a cartridge with every kind of state", KITCHEN_SINK],
  [
    "one that crashes on the way",
    cart(
      `(func (export "update") ${COUNT} (if (i32.eq (i32.load (i32.const 8000)) (i32.const 900)) (then unreachable)))`,
    ),
  ],
  [
    "one that is refused a snapshot",
    cart(`(table 1 funcref) (func (export "update") ${COUNT} (table.set 0 (i32.const 0) (ref.null func)))`),
  ],
];

test.each(CARTRIDGES)("seeking %s in any order equals playing it straight through", async (_, bytes) => {
  const frames = fc.array(fc.integer({ min: -1, max: FRAMES - 1 }), { minLength: 5, maxLength: 20 });
  await fc.assert(
    fc.asyncProperty(fc.nat(), fc.noBias(frames), async (seed, order) => {
      expect(await checkSeeking(bytes, randomInputs(FRAMES, seed), order)).toBeUndefined();
    }),
    { seed: 4, numRuns: 4 },
  );
});

test("a recording stays under its cap by thinning, and loses no frame", async () => {
  // Each frame leaves 32 KiB that no other has.
  const bytes = cart(`(func (export "update") (local $at i32) ${COUNT}
    (loop $again
      (i32.store offset=16384 (local.get $at) (i32.mul (i32.load (i32.const 8000)) (i32.const 0x1234567)))
      (br_if $again (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 4))) (i32.const 32768)))))`);
  const inputs = randomInputs(6000);
  const sizeWith = async (memoryCap) => {
    const timeline = await Timeline.open(loadCartridge({ bytes }), { memoryCap });
    for (const input of inputs) timeline.step(input);
    return timeline.recording.size;
  };
  const memoryCap = 300_000;
  expect(await sizeWith(undefined)).toBeGreaterThan(memoryCap * 1.5);
  expect(await sizeWith(memoryCap)).toBeLessThanOrEqual(memoryCap);
  expect(await checkSeeking(bytes, inputs, [5999, 0, 3001, 17, 5998, 1500], { memoryCap })).toBeUndefined();
});

test("editing past buttons, or playing on from the past, gives the future of those inputs", async () => {
  const [bytes, inputs] = [KITCHEN_SINK, randomInputs(900)];
  const timeline = await Timeline.open(loadCartridge({ bytes }), { replay: { disk: new Uint8Array(), inputs } });
  const expectStateOf = async (played) => {
    const machine = await boot(bytes);
    for (const input of played) machine.step(input);
    expect(Buffer.compare(timeline.snapshot(), machine.snapshot())).toBe(0);
  };

  await timeline.seek(899);
  await timeline.setInput(100, 109, () => ({ gamepads: [255] }));
  inputs.fill({ gamepads: [255] }, 100, 110);
  await expectStateOf(inputs);

  await timeline.seek(299);
  timeline.step({ gamepads: [1] });
  expect(timeline.recording.last).toBe(300);
  await timeline.seek(0);
  await timeline.seek(899);
  await expectStateOf([...inputs.slice(0, 300), { gamepads: [1] }]);
});
