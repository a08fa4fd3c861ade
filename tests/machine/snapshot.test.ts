import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { boot } from "cartwheel";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { KITCHEN_SINK } from "../support/kitchen-sink.js";
import { cart, wat } from "../support/wat.js";

const play = (machine, buttons) => {
  for (const pad of buttons) machine.step({ gamepads: [pad] });
  return machine;
};
const stateOf = ({ frame, memory, disk }) => ({ frame, memory: Buffer.from(memory).toString("hex"), disk: [...disk] });

test("another machine goes on from a snapshot exactly as the first does", async () => {
  const buttons = fc.array(fc.nat(255), { maxLength: 8 });
  await fc.assert(
    fc.asyncProperty(buttons, buttons, buttons, async (before, elsewhere, after) => {
      const first = play(await boot(KITCHEN_SINK), before);
      const second = play(await boot(KITCHEN_SINK, { disk: Uint8Array.of(1, 2) }), elsewhere);
      second.restore(first.snapshot());
      expect(stateOf(play(second, after))).toEqual(stateOf(play(first, after)));
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("taking a snapshot changes nothing, and the machine keeps no hold on one that it restored", async () => {
  const machine = play(await boot(KITCHEN_SINK), [1, 2]);
  const before = stateOf(machine);
  const snapshot = Buffer.concat([Buffer.of(0), machine.snapshot()]).subarray(1);
  expect(stateOf(machine)).toEqual(before);
  machine.restore(snapshot);
  snapshot.fill(0);
  expect(stateOf(machine)).toEqual(before);
});

test("the kept sample of version 1 opens whole", async () => {
  const machine = await boot(KITCHEN_SINK);
  machine.restore(gunzipSync(readFileSync(new URL("../samples/snapshot-1.gz", import.meta.url))));
  expect(stateOf(play(machine, [64]))).toEqual(stateOf(play(await boot(KITCHEN_SINK), [1, 16, 32, 64])));
});

test.each([
  [/not a Cartwheel snapshot/, () => new Uint8Array()],
  [/not a Cartwheel snapshot/, () => KITCHEN_SINK],
  [/version 2: it needs a newer Cartwheel/, (snapshot) => snapshot.with(4, 2)],
  [/cut short/, (snapshot) => snapshot.subarray(0, 20)],
  [/cut short/, (snapshot) => snapshot.subarray(0, -1)],
  [/another cartridge/, async () => (await boot(cart(""))).snapshot()],
])("refused, losing nothing: %s", async (message, spoil) => {
  const machine = play(await boot(KITCHEN_SINK), [1]);
  const bytes = await spoil(machine.snapshot());
  const before = play(machine, [2]).snapshot();
  expect(() => machine.restore(bytes)).toThrow(message);
  expect(Buffer.compare(machine.snapshot(), before)).toBe(0);
});

describe("state that a snapshot cannot hold", () => {
  const table = "(table 1 funcref) (func $f) (elem declare func $f)";
  const setTable = "(table.set 0 (i32.const 0) (ref.func $f))";
  const initAndDrop = "(memory.init $d (i32.const 8000) (i32.const 0) (i32.const 1)) (data.drop $d)";

  test.each([
    [/changes its tables/, cart(`${table} (func $g ${setTable}) (func (export "update") (call $g))`)],
    [/drops data segments/, cart(`(data $d "x") (func (export "update") ${initAndDrop})`)],
    [
      /holds a reference/,
      cart(`${table} (global $r (mut funcref) (ref.null func)) (func (export "update") (global.set $r (ref.func $f)))`),
    ],
    [/memory of its own/, wat(`(module (memory 1) (func (export "update")))`)],
  ])("is refused with the reason: %s", async (reason, bytes) => {
    const machine = await boot(bytes);
    machine.step();
    expect(() => machine.snapshot()).toThrow(reason);
  });

  test("is no obstacle when only the boot changes it", async () => {
    const bytes = cart(`${table} (data $d "x")
      (func (export "start") ${setTable} ${initAndDrop}) (func (export "update") (call_indirect (i32.const 0)))`);
    const machine = await boot(bytes);
    machine.restore(play(await boot(bytes), [0]).snapshot());
    expect(play(machine, [0]).frame).toBe(2);
  });
});
