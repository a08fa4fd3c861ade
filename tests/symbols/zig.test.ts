// The values that only Zig has, in the types that Zig 0.15's DWARF gives them. CI has no Zig compiler.
import { expect, test } from "vitest";
import { numberType } from "../../host/symbols/values/numbers.js";
import { valueOfDatum } from "../../host/symbols/values/value.js";

const [u8, u16, u32] = ["u8", "u16", "u32"].map(numberType);
const struct = (name, size, fields) => ({
  kind: "struct",
  name,
  size,
  typeArguments: [],
  fields: Object.entries(fields).map(([name, [offset, type]]) => ({ name, offset, type })),
});
const optional = struct("?u32", 8, { data: [0, u32], some: [4, u8] });
const result = struct("error{Lost}!u8", 4, { tag: [0, u16], value: [2, u8] });
const slice = struct("[]u16", 8, { ptr: [0, { kind: "pointer", name: "*u16", size: 4, target: u16 }], len: [4, u32] });

test.each([
  ["-11", { ...numberType("i8"), name: "i5", bitCount: 5 }, [0x15]],
  ["null", optional, [7, 0, 0, 0, 0]],
  ["7", optional, [7, 0, 0, 0, 1]],
  ["3", result, [0, 0, 3]],
  ["error(24)", result, [24, 0, 3]],
  ["[5, 6]", struct("Aligned(u16,null)", 12, { items: [0, slice] }), [16, 0, 0, 0, 2, 0, 0, 0, 5, 0, 6, 0]],
])("%s", (summary, type, bytes) => {
  const memory = new Uint8Array(64);
  memory.set(bytes, 8);
  expect(valueOfDatum({ type, storage: { address: 8 } }, memory, "value", "value").summary).toBe(summary);
});
