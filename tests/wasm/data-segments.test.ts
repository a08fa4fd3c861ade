// Reading a module's data section.
import { expect, test } from "vitest";
import { dataSegments } from "../../host/wasm/data-segments.js";
import { readModule } from "../../host/wasm/module.js";
import { cart } from "../support/wat.js";

test("each segment has its size, and its address unless it is passive", () => {
  const bytes = cart('(data (i32.const 7000) "abc") (data "passive") (data (i32.const 60000) "z")');
  expect(dataSegments(readModule(bytes))).toEqual([
    { isPassive: false, address: 7000, size: 3 },
    { isPassive: true, size: 7 },
    { isPassive: false, address: 60000, size: 1 },
  ]);
});
