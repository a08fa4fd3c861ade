// The text that draws a picture, and when it is held back.
import { Writable } from "node:stream";
import { expect, test } from "vitest";
import { hasTruecolor } from "../../host/terminal/colors.js";
import { layoutFor } from "../../host/terminal/layout.js";
import { Link } from "../../host/terminal/link.js";
import { CellPainter } from "../../host/terminal/painter.js";
import { screenMemory, setPalette, setPixel } from "../shim/fakes.js";
import { createRandom } from "../support/random.js";
import { firstWrongPixel, show } from "./screen-model.js";

const painter = (rows, truecolor = true) => new CellPainter({ rows, left: 0, top: 0 }, truecolor);

test.each([
  [39, 50, undefined],
  [200, 20, undefined],
  [80, 24, { rows: 23, left: 17, top: 0 }],
  [80, 60, { rows: 40, left: 0, top: 9 }],
  [200, 100, { rows: 80, left: 20, top: 9 }],
  [999, 999, { rows: 160, left: 339, top: 419 }],
])("a window of %d by %d gets the picture %j", (columns, rows, layout) => {
  expect(layoutFor(columns, rows)).toEqual(layout);
});

test("80 rows show every pixel in its own colour", () => {
  const memory = screenMemory(createRandom(1));
  const cells = show(painter(80).paint(memory));
  expect(firstWrongPixel(cells, 0, 0, memory)).toBeUndefined();
});

test("40 rows keep the shape of edges", () => {
  const memory = screenMemory();
  for (let y = 2; y < 11; y++) for (let x = 1; x < 6; x++) setPixel(memory, x, y, 3);
  const cells = show(painter(40).paint(memory));
  const row = (y) => [0, 1, 2, 3].map((x) => cells.get(`${x},${y}`).glyph).join("");
  expect([row(0), row(1), row(2).slice(1)]).toEqual(["▗▄▄ ", "▌   ", "▂▂ "]);
});

test("the smallest picture loses no pixel altogether", () => {
  const memory = screenMemory();
  const small = painter(20);
  small.paint(memory);
  for (let i = 0; i < 160; i++) {
    setPixel(memory, i, (i * 7) % 160, 3);
    expect(small.paint(memory)).not.toBe("");
  }
});

test.each([23, 49, 80])("at %d rows only changed cells are sent, and they add up to the new picture", (rows) => {
  const random = createRandom(rows);
  const memory = screenMemory(random);
  const running = painter(rows);
  const cells = show(running.paint(memory));
  expect(running.paint(memory)).toBe("");

  for (let i = 0; i < 100; i++) setPixel(memory, random(160), random(160), random(4));
  const update = running.paint(memory);
  expect(show(update).size).toBeLessThan(200);
  expect([...show(update, cells)]).toEqual([...show(painter(rows).paint(memory))]);

  setPalette(memory, [0x123456]);
  expect([...show(running.paint(memory), cells)]).toEqual([...show(painter(rows).paint(memory))]);
});

test("among 256 colours, a game's stay apart and blends take the nearest", () => {
  const memory = screenMemory();
  setPalette(memory, [0xff0000, 0xfe0101, 0x000000, 0x5f87d7]);
  [0x00, 0x55, 0xaa, 0xff].forEach((byte, i) => void memory.fill(byte, 0xa0 + 320 * i, 0xa0 + 320 * (i + 1)));
  memory.fill(0x88, 0xa0 + 320 * 4, 0xa0 + 320 * 5);
  const cells = show(painter(20, false).paint(memory));
  expect([0, 1, 2, 3, 4].map((row) => cells.get(`0,${row}`).paper)).toEqual(["5;196", "5;160", "5;16", "5;68", "5;88"]);
});

test("24-bit colour is used only where it is known to work", () => {
  const environments = [{ TERM: "xterm-256color" }, { COLORTERM: "truecolor" }, { TERM: "xterm-kitty" }, { TMUX: "1" }];
  expect(environments.map(hasTruecolor)).toEqual([false, true, true, true]);
});

test("a link that buffers without limit is busy until the terminal has answered", () => {
  const link = new Link(new Writable({ write: (_chunk, _encoding, done) => done() }));
  link.write("hello");
  link.onAnswer();
  const busyAfterWriting = [1, 2, 3].map(() => {
    link.write("x".repeat(3000));
    return link.isBusy;
  });
  expect(busyAfterWriting).toEqual([false, false, true]);
  link.onAnswer();
  expect(link.isBusy).toBe(false);
});
