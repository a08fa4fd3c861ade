// What the library does with arguments of the wrong type, as a script in plain JavaScript may pass.
import { runInNewContext } from "node:vm";
import { boot } from "cartwheel";
import { bootBoard, prepare } from "cartwheel/shim";
import { expect, test } from "vitest";
import { cart } from "../support/wat.js";

const BYTES = cart('(func (export "update"))');
const board = (more = {}) => ({ now: () => 0, readInput() {}, present() {}, ...more });

test.each([
  [
    /^boot takes a cartridge's bytes, as a Uint8Array or an ArrayBuffer, and not a string: read/,
    () => boot("cart.wasm"),
  ],
  [/boot takes .* not a Promise: await/, () => boot(Promise.resolve(BYTES))],
  [/boot takes .* not a URL$/, () => boot(new URL("file:///cart.wasm"))],
  [/boot takes .* not a number$/, () => boot(2 ** 31)],
  [/boot takes .* not undefined$/, () => boot()],
  [/a disk is .* not a string/, () => boot(BYTES, { disk: "save" })],
  [/onTrace is a function, and not an Object/, () => boot(BYTES, { onTrace: {} })],
  [/restore takes a snapshot, .* not a string/, async () => (await boot(BYTES)).restore("state.bin")],
  [/prepare takes .* not a string/, async () => prepare("cart.wasm")],
  [/bootBoard takes what prepare returns, and not a Uint8Array/, () => bootBoard(BYTES, board())],
  [/this one lacks present$/, () => bootBoard(prepare(BYTES), board({ present: undefined }))],
  [/a disk is .* not a Promise/, () => bootBoard(prepare(BYTES), board({ load: async () => new Uint8Array(1) }))],
])("a TypeError says %s", async (message, run) => {
  await expect(run()).rejects.toMatchObject({ name: "TypeError", message: expect.stringMatching(message) });
});

const CONTAINERS = Object.entries({
  "a Buffer within a larger one": (bytes) => Buffer.from([9, ...bytes, 9]).subarray(1, -1),
  "an ArrayBuffer": (bytes) => Uint8Array.from(bytes).buffer,
  "an ArrayBuffer of another context": (bytes) => runInNewContext("Uint8Array.from(bytes).buffer", { bytes }),
  "a DataView": (bytes) => new DataView(Uint8Array.from([9, ...bytes]).buffer, 1),
  "an array": (bytes) => [...bytes],
});

test.each(CONTAINERS)("a cartridge, a disk and a snapshot may be %s", async (_, holding) => {
  const machine = await boot(holding(BYTES), { disk: holding([1, 2, 3]) });
  expect([...machine.disk]).toEqual([1, 2, 3]);
  const snapshot = holding(machine.snapshot());
  machine.step();
  machine.restore(snapshot);
  expect(machine.frame).toBe(0);
});

test.each(CONTAINERS)("a disk over the limit is refused as %s", async (_, holding) => {
  const disk = holding(new Uint8Array(5000));
  const refusal = new RangeError("a disk holds at most 1024 bytes, and this one has 5000");
  await expect(boot(BYTES, { disk })).rejects.toThrow(refusal);
  await expect(bootBoard(prepare(BYTES), board({ load: () => disk }))).rejects.toThrow(refusal);
});
