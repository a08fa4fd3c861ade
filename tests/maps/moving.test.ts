// Boxes in a map, against a model that walks a pixel at a time.
import { boot } from "cartwheel";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { buildSmallGame, MAILBOX, mailboxOf } from "../sdk/small-game.js";
import { csv, grid, layer, properties, scatter, speckles, tag, tileset, tmx } from "./map-files.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [1, 2, 4, 8];
const [WALL, LEDGE, GRASS] = [1, 2, 3];
const [COLUMNS, ROWS, WIDTH, HEIGHT] = [16, 16, 8, 6];
/** The map lies across zero, and its layer is shifted off the grid. */
const [FIRST, SHIFT] = [-8, 3];
const BARRIER = 10;

const cells = grid(COLUMNS, ROWS, (x, y) =>
  x === BARRIER || y === ROWS - 1 ? WALL : ([WALL, LEDGE, GRASS][scatter(16, x, y)] ?? 0),
);
const crate = { x: -31, y: -22, width: 5, height: 1 };
const blocks = [
  ...cells.flatMap((row, y) =>
    row.flatMap((tile, x) =>
      tile === WALL || tile === LEDGE
        ? { x: (FIRST + x) * WIDTH + SHIFT, y: (FIRST + y) * HEIGHT, width: WIDTH, height: HEIGHT, tile }
        : [],
    ),
  ),
  { ...crate, tile: WALL },
];
const FLOOR = (FIRST + ROWS - 1) * HEIGHT;

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
const isInWall = (box) => blocks.some((block) => block.tile === WALL && overlap(box, block));

/** One pixel at a time, until the box would enter a wall, or a ledge from above. */
function walk(box, axis, distance, drops) {
  for (let left = Math.abs(distance); left > 0; left--) {
    const next = { ...box, [axis]: box[axis] + Math.sign(distance) };
    const lands = axis === "y" && distance > 0 && !drops;
    if (blocks.some((block) => (block.tile === WALL || lands) && overlap(next, block) && !overlap(box, block))) {
      return { ...box, sides: { x: [LEFT, RIGHT], y: [TOP, BOTTOM] }[axis][Number(distance > 0)] };
    }
    box = next;
  }
  return { ...box, sides: 0 };
}

let machine;
beforeAll(async () => {
  const chunk = tag("chunk", { x: FIRST, y: FIRST, width: COLUMNS, height: ROWS }, csv(cells));
  const { bytes } = await buildSmallGame(
    {
      "tiles.png": speckles(24, 6),
      "level.tmx": tmx(
        { infinite: 1, tileheight: HEIGHT },
        tileset(
          { firstgid: 1, tileheight: HEIGHT },
          "tiles.png",
          tag("tile", { id: 0 }, properties({ solid: true })),
          tag("tile", { id: 1, type: "one-way" }),
        ),
        layer({ visible: 0, offsetx: SHIFT, offsety: 0 }, [[0]], tag("data", { encoding: "csv" }, chunk)),
        tag("objectgroup", { name: "crates" }, properties({ solid: true }), tag("object", crate)),
      ),
      // The mailbox holds a body, and after it what to do.
      "index.ts": `import { Body, moveBody, moveBox } from "cartwheel/sdk";
        import level from "./level.tmx";
        export function update(): void {
          const body = changetype<Body>(${MAILBOX});
          const isBody = load<bool>(${MAILBOX}, 32);
          const drops = load<bool>(${MAILBOX}, 36);
          store<i32>(${MAILBOX}, isBody ? moveBody(level, body) : moveBox(level, body, body.speedX, body.speedY, drops), 40);
        }`,
    },
    { debug: true },
  );
  machine = await boot(bytes);
});

function move({ x, y, width, height }, dx, dy, drops = false) {
  const mail = mailboxOf(machine);
  mail.set([x, y, width, height, dx, dy, 0, 0, 0, Number(drops)]);
  machine.step();
  return { x: mail[0], y: mail[1], width, height, sides: mail[10] };
}

const boxes = fc.record({
  x: fc.integer({ min: -80, max: 70 }),
  y: fc.integer({ min: -60, max: 45 }),
  width: fc.integer({ min: 1, max: 18 }),
  height: fc.integer({ min: 1, max: 14 }),
});
const speeds = fc.oneof(fc.integer({ min: -12, max: 12 }), fc.integer({ min: -400, max: 400 }), fc.integer());
const SEEDED = { seed: 14, numRuns: 1500 };

test("along an axis a box stops where one that goes a pixel at a time does", () => {
  fc.assert(
    fc.property(
      boxes,
      fc.constantFrom("x", "y"),
      fc.integer({ min: -200, max: 200 }),
      fc.boolean(),
      (box, axis, distance, drops) => {
        expect(move(box, axis === "x" ? distance : 0, axis === "y" ? distance : 0, drops)).toEqual(
          walk(box, axis, distance, drops),
        );
      },
    ),
    SEEDED,
  );
});

test("at any speed and angle a box enters no wall, and moves all the way unless it says that it was stopped", () => {
  fc.assert(
    fc.property(
      boxes.filter((box) => !isInWall(box)),
      speeds,
      speeds,
      (box, dx, dy) => {
        const end = move(box, dx, dy);
        expect(isInWall(end)).toBe(false);
        if (Math.abs(dx) < 2 ** 28) expect(end.x === box.x + dx).toBe(!(end.sides & (LEFT | RIGHT)));
        if (Math.abs(dy) < 2 ** 28) expect(end.y === box.y + dy).toBe(!(end.sides & (TOP | BOTTOM)));
      },
    ),
    SEEDED,
  );
});

test("no speed takes a box through a wall or a floor that is one tile thick", () => {
  const wall = (FIRST + BARRIER) * WIDTH + SHIFT;
  const inside = boxes.filter(
    (box) =>
      !isInWall(box) && box.x >= FIRST * WIDTH + SHIFT && box.x < wall && box.y >= FIRST * HEIGHT && box.y < FLOOR,
  );
  fc.assert(
    fc.property(inside, speeds, speeds, (box, dx, dy) => {
      const end = move(box, dx < 0 ? ~dx : dx, dy < 0 ? ~dy : dy);
      expect(end.x + end.width <= wall && end.y + end.height <= FLOOR).toBe(true);
    }),
    SEEDED,
  );
});

test("a body keeps fractions of a pixel, lands, and stays on the ground while it rests", () => {
  const mail = mailboxOf(machine);
  mail.set([500, 0, 4, 4, -20, 0, 0, 0, 1]);
  for (let frame = 0; frame < 60; frame++) machine.step();
  expect(mail[0]).toBe(480);

  mail.set([crate.x, crate.y - 6, 1, 1, 0, 0, 0, 0, 1]);
  const sides = Array.from({ length: 40 }, () => {
    mail[5] += 5;
    machine.step();
    return mail[10];
  });
  expect(sides.join("")).toMatch(new RegExp(`^0+${BOTTOM}{20,}$`));
  expect([mail[1], mail[5]]).toEqual([crate.y - 1, 0]);
});
