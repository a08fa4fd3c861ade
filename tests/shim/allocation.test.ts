// The shim makes no garbage, by the word of V8's heap profiler.
import { expect, test } from "vitest";
import { runScript } from "../support/script.js";

/** A small runtime has no optimiser to take allocations away, and compiling is itself an allocation. */
const INTERPRET = ["--no-opt", "--no-maglev", "--no-sparkplug", "--no-lazy-feedback-allocation"];

test.each(["st7789", "sharp"])("input, pacing, sound and pictures on the %s allocate nothing", (panel) => {
  const allocated = JSON.parse(runScript("tests/shim/count-allocations.ts", [panel], INTERPRET).stdout);
  expect(allocated).toEqual({ control: expect.any(Number) });
});
