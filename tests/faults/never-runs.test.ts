// A cartridge that cannot do what its author meant is told why.
import { boot } from "cartwheel";
import { expect, test } from "vitest";
import { cart } from "../support/wat.js";

test("a module with no update and no start-up code has a warning, and one with either has none", async () => {
  const warningsOf = async (fields) => (await boot(cart(fields))).warnings;
  expect(await warningsOf('(func (export "Update"))')).toEqual([
    expect.stringMatching(/no "update".*none of it ever runs/),
  ]);
  expect(await warningsOf('(func (export "update"))')).toEqual([]);
  expect(await warningsOf('(func (export "start"))')).toEqual([]);
});

test.each([
  ["a struct", [0x5f, 1, 0x7f, 0]],
  ["an array", [0x5e, 0x7f, 1]],
  ["a reference to anything", [0x60, 1, 0x6e, 0]],
])("a wasm-gc build, known by %s among its types, is pointed to MoonBit's other target", async (_, type) => {
  const bytes = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 1 + type.length, 1, ...type);
  await expect(boot(bytes)).rejects.toThrow(/garbage-collected.*--target wasm$/);
});
