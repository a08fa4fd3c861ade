// The SDK's angles and roots, to the accuracy that the manual states, and the mouse's clicks.
import { boot } from "cartwheel";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { buildSmallGame, MAILBOX, mailboxOf } from "./small-game.js";

const RESULTS = {
  sine: "sine(a, b)",
  cosine: "cosine(a, b)",
  fixedSine: "sine(a)",
  angle: "angleOf(a, b)",
  root: "squareRoot(a)",
  distance: "distance(a, b)",
  x: "mouseX",
  y: "mouseY",
  held: "isMouseHeld()",
  pressed: "isMousePressed()",
  released: "isMouseReleased()",
  rightPressed: "isMousePressed(MOUSE_RIGHT)",
  over: "isMouseOver(10, 20, 30, 40)",
};
const SOURCE = `import {
  angleOf, cosine, distance, isMouseHeld, isMouseOver, isMousePressed, isMouseReleased, MOUSE_RIGHT, mouseX, mouseY,
  readMouse, sine, squareRoot,
} from "cartwheel/sdk";
export function update(): void {
  readMouse();
  const a = load<i32>(${MAILBOX}), b = load<i32>(${MAILBOX} + 4);
  ${Object.values(RESULTS)
    .map((code, index) => `store<i32>(${MAILBOX + 4 * index}, i32(${code}));`)
    .join("\n")}
}`;

let machine: Awaited<ReturnType<typeof boot>>;
beforeAll(async () => {
  machine = await boot((await buildSmallGame({ "index.ts": SOURCE })).bytes);
});

function step(a, b = 0, mouse = undefined) {
  const mailbox = mailboxOf(machine);
  mailbox.set([a, b]);
  machine.step({ mouse });
  return Object.fromEntries(Object.keys(RESULTS).map((name, index) => [name, mailbox[index]]));
}

const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 19, numRuns: 3000 });
const radians = (degrees) => ((degrees % 360) * Math.PI) / 180;
/** Of every size, and not mostly huge. */
const anySize = fc.tuple(fc.integer(), fc.nat(31)).map(([value, shift]) => value >> shift);

test("a sine and a cosine are within 0.5 + radius / 5000, at every angle", () => {
  const check = (degrees, radius) => {
    const { sine, cosine } = step(degrees, radius);
    const error = Math.max(
      Math.abs(sine - radius * Math.sin(radians(degrees))),
      Math.abs(cosine - radius * Math.cos(radians(degrees))),
    );
    return error <= 0.5 + Math.abs(radius) / 5000;
  };
  for (let degrees = -360; degrees <= 360; degrees++) expect(check(degrees, 1e9)).toBe(true);
  holds(
    fc.integer(),
    anySize.filter((radius) => radius > -(2 ** 31)),
    check,
  );
});

test("right angles are exact, and a sine with no radius is in sixtieths", () => {
  expect([0, 90, 180, 270, -90].map((degrees) => step(degrees, 1e9).sine)).toEqual([0, 1e9, 0, -1e9, -1e9]);
  expect([30, 90, 210].map((degrees) => step(degrees).fixedSine)).toEqual([30, 60, -30]);
});

test("an angle is from 0 to 359, within 0.65 degrees, and exact for the eight directions", () => {
  const check = (x, y) => {
    const { angle } = step(x, y);
    const error = Math.abs(((angle - (Math.atan2(y, x) * 180) / Math.PI + 540) % 360) - 180);
    return angle >= 0 && angle < 360 && error <= 0.65;
  };
  for (let y = 0; y <= 8192; y++) expect(check(8192, y)).toBe(true);
  holds(anySize, anySize, check);
  const eight = [1, 1, 0, -1, -1, -1, 0, 1].map((x, index, all) => step(7 * x, 7 * all[(index + 6) % 8]).angle);
  expect(eight).toEqual([0, 45, 90, 135, 180, 225, 270, 315]);
});

test("roots and distances are exact, rounded down", () => {
  const isRoot = (root, square) => BigInt(root) ** 2n <= square && BigInt(root + 1) ** 2n > square;
  holds(anySize, (value) => isRoot(step(value).root, BigInt(Math.max(value, 0))));
  holds(fc.integer({ min: 1, max: 46340 }), (root) => step(root ** 2).root - step(root ** 2 - 1).root === 1);
  holds(anySize, anySize, (x, y) => isRoot(step(x >> 1, y >> 1).distance, BigInt(x >> 1) ** 2n + BigInt(y >> 1) ** 2n));
});

test("a click is pressed on its first frame and released on the frame after its last, for each button apart", () => {
  const frames = [0, 1, 3, 2, 0, 1].map((buttons) => step(0, 0, { x: 0, y: 0, buttons }));
  const row = (name) => frames.map((frame) => frame[name]).join("");
  expect(["held", "pressed", "released", "rightPressed"].map(row)).toEqual(["011001", "010001", "000100", "001000"]);
});

test.each([
  [10, 20, 1],
  [39, 59, 1],
  [40, 30, 0],
  [20, 60, 0],
  [-5, 300, 0],
])("the mouse at %i, %i is over a rectangle or not", (x, y, over) => {
  expect(step(0, 0, { x, y, buttons: 0 })).toMatchObject({ x, y, over });
});
