// The patches of wasm2c's output must notice when another version of it writes something else.
import { expect, test } from "vitest";
import { FirmwareError } from "../../host/firmware/firmware-error.js";
import { patchSource } from "../../host/firmware/patches.js";
import { runWasm2c } from "../../host/firmware/translate.js";
import { cart } from "../support/wat.js";

const [, SOURCE] = await runWasm2c(
  "cart",
  cart(`
    (func $leaf (param f32) (result i32) (f32.gt (local.get 0) (f32.load offset=8 (i32.const 4))))
    (func (export "update") (i32.store (i32.const 12) (call $leaf (f32.const 1))))`),
);
const patch = (source) => patchSource(source, { name: "cart", memory: "console_memory", checked: true });

test("today's output is patched, and only a function that calls another keeps its stack check", () => {
  const code = patch(SOURCE).split('#include "wasm-access.h"')[1];
  expect(code).toMatch(/LEAF_PROLOGUE;.*f32_load_fixed\(var_i\d, 8u\).*f32_lt\(var_f1, var_f0\)/s);
  expect(code).toMatch(/FUNC_PROLOGUE;.*i32_store_fixed\(var_i0, 0u, var_i1\)/s);
  expect(code.match(/_PROLOGUE/g)).toHaveLength(2);
});

test.each([
  ["the end of its definitions", /DEFINE_TABLE_FILL/g, "DEFINE_FILL", "do not end with DEFINE_TABLE_FILL"],
  ["the name of a load", /f32_load_default32/g, "f32_load", "a load or store of an unknown form, f32_load("],
  ["the form of an offset", "+ 8u", "+ 0x8", "a load or store of an unknown form, f32_load_default32("],
  ["the form of a comparison", "var_f0 > var_f1", "(var_f0 > var_f1)", "a comparison of an unknown form"],
  ["the start of a function", /^ {2}FUNC_PROLOGUE;/gm, "  ENTER;", "no function begins with FUNC_PROLOGUE"],
  ["a macro that we replace", /CHECK_CALL_INDIRECT/g, "CHECK_INDIRECT", "it does not define CHECK_CALL_INDIRECT"],
  ["a function that we replace", /wasm_floorf/g, "floor32", "it does not define wasm_floorf"],
])("a change in %s is a clear error", (_, before, after, message) => {
  const changed = () => patch(SOURCE.replace(before, after));
  expect(changed).toThrow(FirmwareError);
  expect(changed).toThrow(message);
});
