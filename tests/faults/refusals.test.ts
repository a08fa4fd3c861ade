// A file that cannot run is refused with the reason, and no damage to one crashes or hangs the host.
import { boot, CartError } from "cartwheel";
import fc from "fast-check";
import { expect, test } from "vitest";
import { crashOf } from "../support/crash.js";
import { KITCHEN_SINK } from "../support/kitchen-sink.js";
import { cart, imported, wat } from "../support/wat.js";

/** A valid cartridge of exactly `size` bytes, padded by a custom section. */
function padded(size) {
  const game = cart('(func (export "update"))');
  const bytes = new Uint8Array(size);
  const length = size - game.length - 6;
  bytes.set([...game, 0, ...[0, 7, 14, 21].map((shift) => (length >> shift) | 0x80), 0]);
  return bytes;
}

test.each([
  [/not a cartridge: it is empty/, new Uint8Array()],
  [/not a cartridge/, Buffer.from("<!doctype html>")],
  [/component, or of an unknown version/, Uint8Array.of(0, 0x61, 0x73, 0x6d, 0x0d, 0, 1, 0)],
  [/too large.* 8 MiB/, padded(8 * 2 ** 20 + 1)],
  [/damaged/, wat("(module (func (result i32)))")],
  [/function "env.teleport"/, cart(imported("teleport", 1))],
  [/function "env.constructor"/, cart(imported("constructor", 1))],
  [/function "other.rect"/, cart(`(import "other" "rect" (func))`)],
  [/global "env.rect"/, cart(`(import "env" "rect" (global i32))`)],
  [/table "env.table"/, cart(`(import "env" "table" (table 1 funcref))`)],
  [/built for WASI/, cart(`(import "wasi_snapshot_preview1" "fd_write" (func))`)],
  [/memory of 2 pages/, wat(`(module (import "env" "memory" (memory 2)))`)],
  [/shared memory/, wat(`(module (import "env" "memory" (memory 1 1 shared)))`)],
  [/wants 1000 pages of memory/, wat("(module (memory 1000))")],
  [/wants 1000000 table entries/, cart("(table 1000000 funcref)")],
])("refused: %s", async (reason, bytes) => {
  expect(await crashOf(bytes)).toMatchObject({ kind: "invalid", message: expect.stringMatching(reason) });
});

test("a cartridge cut at any byte is called cut short, unless what is left is a whole module", async () => {
  for (let length = 1; length < KITCHEN_SINK.length; length++) {
    const bytes = KITCHEN_SINK.subarray(0, length);
    if (!WebAssembly.validate(bytes)) expect((await crashOf(bytes)).message, `${length} bytes`).toMatch(/cut short/);
  }
});

test("one over 64 KiB runs, with a warning", async () => {
  expect((await boot(padded(65536))).warnings).toEqual([]);
  for (const size of [65537, 8 * 2 ** 20]) {
    expect((await boot(padded(size))).warnings).toEqual([expect.stringMatching(/other runtimes will refuse it/)]);
  }
});

test("a damaged module either runs or gives a CartError, and a valid one is never broken by rewriting", async () => {
  const damage = fc.array(fc.tuple(fc.nat(KITCHEN_SINK.length - 1), fc.nat(255)), { minLength: 1, maxLength: 2 });
  let ran = 0;
  await fc.assert(
    fc.asyncProperty(fc.noBias(damage), async (changes) => {
      const bytes = KITCHEN_SINK.slice();
      for (const [offset, value] of changes) bytes[offset] = value;
      try {
        const machine = await boot(bytes);
        ran++;
        machine.step();
        machine.restore(machine.snapshot());
        machine.step();
      } catch (error) {
        expect(error).toBeInstanceOf(CartError);
        expect(error.message).not.toMatch(/limit of this engine/);
      }
    }),
    { seed: 2, numRuns: 2000 },
  );
  expect(ran).toBeGreaterThan(100);
});
