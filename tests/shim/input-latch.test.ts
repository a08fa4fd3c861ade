// What frames see of input that happens between them.
import fc from "fast-check";
import { expect, test } from "vitest";
import { InputLatch } from "../../host/shim/input-latch.js";
import { newInput } from "./fakes.js";

function frames(latch, count, pick = (input) => input.gamepads[0]) {
  const input = newInput();
  return Array.from({ length: count }, () => {
    latch.read(input);
    return pick(input);
  });
}

function after(...changes) {
  const latch = new InputLatch();
  for (const change of changes) latch.setButtons(...change);
  return latch;
}

test("two taps between frames stay two presses", () => {
  expect(frames(after(["x", 1], ["x", 0], ["x", 1], ["x", 0]), 5)).toEqual([1, 0, 1, 0, 0]);
});

test("a chord arrives together, and taps in order", () => {
  expect(frames(after(["x", 1], ["up", 64]), 2)).toEqual([65, 65]);
  expect(frames(after(["up", 64], ["up", 0], ["left", 16], ["left", 0]), 3)).toEqual([64, 16, 0]);
});

test("a button is held while any source holds it, for that player alone", () => {
  const latch = after(["key", 1], ["pad", 3], ["pad", 0], ["key", 16, 3]);
  expect(frames(latch, 2, (input) => [...input.gamepads])).toEqual([
    [3, 0, 0, 16],
    [1, 0, 0, 16],
  ]);
});

test("a click lands where it was made", () => {
  const latch = new InputLatch();
  latch.moveMouse(10.7, -0.5);
  latch.setMouseButtons("finger", 1);
  latch.setMouseButtons("finger", 0);
  latch.moveMouse(90, 90);
  expect(frames(latch, 3, ({ mouse }) => [mouse.x, mouse.y, mouse.buttons])).toEqual([
    [10, -1, 1],
    [10, -1, 0],
    [90, 90, 0],
  ]);
});

test("releasing everything keeps the presses already made", () => {
  const latch = after(["x", 1]);
  latch.setMouseButtons("mouse", 2);
  latch.releaseAll();
  latch.setButtons("z", 2);
  expect(frames(latch, 2, (input) => [input.gamepads[0], input.mouse.buttons])).toEqual([
    [1, 2],
    [2, 0],
  ]);
});

test("a flood of taps leaves nothing stuck", () => {
  const latch = new InputLatch();
  for (let i = 1; i <= 10_000; i++) latch.setButtons("x", i % 2);
  expect(frames(latch, 257).at(-1)).toBe(0);
});

test("frames see each button pressed as often as it was, whatever the order of events", () => {
  const presses = (states) =>
    [1, 2, 4, 8].map((bit) => states.filter((state, i) => state & bit & ~(states[i - 1] ?? 0)).length);
  const event = fc.oneof(fc.constant("frame"), fc.tuple(fc.nat(2), fc.nat(15)));
  const property = fc.property(fc.array(event, { maxLength: 100, size: "max" }), (events) => {
    const latch = new InputLatch();
    const held = [0, 0, 0];
    const real = [0];
    const seen = [];
    for (const event of events) {
      if (event === "frame") {
        seen.push(...frames(latch, 1));
      } else {
        latch.setButtons(...event);
        held[event[0]] = event[1];
        real.push(held[0] | held[1] | held[2]);
      }
    }
    seen.push(...frames(latch, 101));
    expect(presses(seen)).toEqual(presses(real));
    expect(seen.at(-1)).toBe(real.at(-1));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
