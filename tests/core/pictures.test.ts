// What each drawing call paints, as pictures. A digit is a pixel value, and "." is 0.
import { beforeEach, describe, expect, test } from "vitest";
import { BLIT_2BPP, BLIT_FLIP_X, BLIT_FLIP_Y, BLIT_ROTATE, PROGRAM_MEMORY } from "../../assembly/abi.js";
import { createCore, picture, setDrawColors } from "../support/core.js";

const DATA = PROGRAM_MEMORY;
const INT_MIN = -(2 ** 31);
const INT_MAX = 2 ** 31 - 1;

let core;
beforeEach(() => {
  core = createCore();
});

const colors = (nibbles) => setDrawColors(core.memory, nibbles);
/** Compares the screen's top left corner with a picture, whose rows are separated by white space. */
function expectPicture(text) {
  const rows = text.trim().split(/\s+/);
  expect(picture(core.memory, rows[0].length, rows.length)).toEqual(rows);
}

describe("shapes", () => {
  test("a rect is filled with the first colour and outlined with the second", () => {
    colors(0x42);
    core.rect(1, 0, 4, 3);
    expectPicture(`
      .3333.
      .3113.
      .3333.
      ......`);
  });

  test("a rect of negative width still has its sides", () => {
    colors(0x42);
    core.rect(4, 0, -2, 2);
    expectPicture(`
      .3..3.
      .3..3.
      ......`);
  });

  test("hline and vline are clipped", () => {
    colors(2);
    core.hline(-5, 1, 9);
    colors(3);
    core.vline(2, -1, 4);
    expectPicture(`
      ..2..
      1121.
      ..2..
      .....`);
  });

  test("a line includes both ends, and a tie goes to the upper one", () => {
    colors(4);
    core.line(4, 2, 0, 0);
    expectPicture(`
      33....
      ..33..
      ....3.`);
  });

  test("the longest line crosses the screen exactly", () => {
    colors(4);
    core.line(INT_MIN, INT_MIN, INT_MAX, INT_MAX);
    expectPicture(`
      3..
      .3.
      ..3`);
  });

  test("the longest flat line steps down where its rule says", () => {
    colors(4);
    core.line(INT_MIN + 4, 0, INT_MAX, 1);
    expectPicture(`
      33...
      ..333`);
  });

  test("an oval's outline is never transparent", () => {
    colors(0x02);
    core.oval(0, 0, 7, 5);
    expectPicture(`
      ..333..
      3311133
      3111113
      3311133
      ..333..`);
  });
});

describe("sprites", () => {
  test.each([
    ["as it is", 0, "123 1.. ..."],
    ["flipped across", BLIT_FLIP_X, "321 ..1 ..."],
    ["flipped over", BLIT_FLIP_Y, "1.. 123 ..."],
    ["turned anticlockwise", BLIT_ROTATE, "3.. 2.. 11."],
    ["flipped, then turned", BLIT_FLIP_X | BLIT_ROTATE, "11. 2.. 3.."],
  ])("a sprite %s", (_, flags, expected) => {
    core.memory.set([0b01_10_11_01, 0], DATA);
    colors(0x4320);
    core.blit(DATA, 0, 0, 3, 2, BLIT_2BPP | flags);
    expectPicture(expected);
  });

  test("blitSub takes part of a sheet, and a transparent colour keeps what is under it", () => {
    core.memory.set([0b00000000, 0b00101000, 0b00010000], DATA);
    colors(2);
    core.rect(0, 0, 4, 2);
    colors(0x40);
    core.blitSub(DATA, 0, 0, 3, 2, 2, 1, 8, 0);
    expectPicture(`
      3131.
      1311.`);
  });
});

describe("text", () => {
  test("a glyph is ink on paper, and a control code only moves the pen", () => {
    core.memory.set(Buffer.from("\x01T"), DATA);
    colors(0x24);
    core.text(DATA, -6, 0);
    expectPicture(`
      ..33333311.
      ..11331111.
      ..11331111.
      ..11331111.
      ..11331111.
      ..11331111.
      ..11331111.
      ..11111111.
      ...........`);
  });
});
