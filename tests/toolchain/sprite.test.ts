// PNG files become sprites by the documented rule, however they were saved.
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { convertSprite, parsePalette } from "../../host/toolchain/assets/blit-data.js";
import { convertAsWasm4 } from "../../host/toolchain/assets/wasm4-sprite.js";
import { cartwheel, scratchFolder } from "../support/cli.js";
import { drawn, encodePng, GREY, GREY_ALPHA, INDEXED, RGB, RGBA } from "./png-files.js";

const KEY = {
  ".": [9, 9, 9, 0],
  ",": [200, 0, 0, 127],
  w: [255, 255, 255, 255],
  W: [255, 255, 255, 128],
  g: [0, 255, 0, 255],
  r: [255, 0, 0, 255],
  b: [0, 0, 255, 255],
  k: [0, 0, 0, 255],
};
const rgba = (...lines) => encodePng(drawn(lines, KEY), { type: RGBA });

/** The sprite's values, as rows of digits. */
function values(png, palette) {
  const { width, height, bpp, bytes } = convertSprite(png, palette && parsePalette(palette));
  const valueAt = (pixel) => (bytes[(pixel * bpp) >> 3] >> (8 - bpp - ((pixel * bpp) & 7))) & (2 ** bpp - 1);
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => valueAt(y * width + x)).join(""),
  );
}

describe("values", () => {
  test("count up from the lightest colour", () => {
    expect(values(rgba("brg", "wwb"))).toEqual(["321", "003"]);
  });

  test("begin with all pixels under half opacity, and ignore opacity otherwise", () => {
    expect(values(rgba("k.,Ww"))).toEqual(["20011"]);
  });

  test("take one bit when none is above 1, with no padding between rows", () => {
    expect(convertSprite(rgba("kwk", "wkw", "kkk"))).toEqual({ width: 3, height: 3, bpp: 1, bytes: [0b10101011, 128] });
    expect(convertSprite(rgba("wrk"))).toEqual({ width: 3, height: 1, bpp: 2, bytes: [0b00011000] });
  });

  test("are the indices if only 0 to 3 are used, whatever their colours", () => {
    const palette = [
      [0, 0, 0],
      [255, 255, 255],
      [0, 0, 0],
      [9, 9, 9],
      [1, 2, 3],
    ];
    const indexed = (...indices) =>
      encodePng([indices.map((i) => [i])], { type: INDEXED, palette, transparency: [255, 0] });
    expect(values(indexed(0, 1, 2, 3))).toEqual(["0123"]);
    expect(convertSprite(indexed(0, 2)).bpp).toBe(2);
    expect(convertSprite(indexed(0, 1)).bpp).toBe(1);
    expect(values(indexed(0, 1, 2, 3, 4))).toEqual(["30312"]);
  });

  test("tell apart 16-bit colours that differ in their low byte", () => {
    expect(values(encodePng([[[0x8000], [0x8001]]], { type: GREY, depth: 16 }))).toEqual(["10"]);
  });

  test("follow --palette, after any transparency that it leaves out", () => {
    expect(values(rgba("wrk"), "000000, #F00,0xffffff")).toEqual(["210"]);
    expect(values(rgba(".wk"), "000,fff")).toEqual(["021"]);
    expect(values(rgba(".wk"), "000,f00,fff,transparent")).toEqual(["320"]);
    const indexed = encodePng([[[0], [1]]], {
      type: INDEXED,
      palette: [
        [0, 0, 0],
        [255, 255, 255],
      ],
    });
    expect(values(indexed, "fff,000")).toEqual(["10"]);
  });
});

test("the same picture gives the same sprite however it was saved", () => {
  // Shades 0 to 2 are black, dark grey and white. Shade 3 is transparent.
  const grey = (shade, depth) => ([0, 1, 3, 2][shade] * (2 ** depth - 1)) / 3;
  const alpha = (shade, depth) => (shade === 3 ? 2 ** (depth - 1) - 1 : 2 ** (depth - 1));
  const key = (depth) => [grey(3, depth) >> 8, grey(3, depth) & 255];
  const palette = [0, 0, 0, 0, 0, 1, 2, 3].map((shade) => Array(3).fill(grey(shade, 8)));
  const ways = [
    ...[2, 4, 8, 16].map((depth) => [{ type: GREY, depth, transparency: key(depth) }, (s) => [grey(s, depth)]]),
    ...[4, 8].map((depth) => [
      { type: INDEXED, depth, palette, transparency: [...Array(7).fill(255), 3] },
      (s) => [4 + s],
    ]),
    ...[8, 16].flatMap((depth) => [
      [{ type: GREY_ALPHA, depth }, (s) => [grey(s, depth), alpha(s, depth)]],
      [{ type: RGB, depth, transparency: Array(3).fill(key(depth)).flat() }, (s) => Array(3).fill(grey(s, depth))],
      [{ type: RGBA, depth }, (s) => [...Array(3).fill(grey(s, depth)), alpha(s, depth)]],
    ]),
  ];
  const pictures = fc
    .integer({ min: 1, max: 19 })
    .chain((width) =>
      fc.array(fc.array(fc.nat(3), { minLength: width, maxLength: width }), { minLength: 1, maxLength: 11 }),
    );
  const holds = (rows, interlaced) => {
    const order = [3, 2, 1, 0].filter((shade) => rows.flat().includes(shade));
    const expected = rows.map((row) => row.map((shade) => order.indexOf(shade)).join(""));
    for (const [format, samples] of ways) {
      expect(
        values(
          encodePng(
            rows.map((row) => row.map(samples)),
            { ...format, interlaced },
          ),
        ),
      ).toEqual(expected);
    }
    for (const depth of [1, 2]) {
      const indices = rows.map((row) => row.map((shade) => [shade % 2 ** depth]));
      const png = encodePng(indices, { type: INDEXED, depth, interlaced, palette: palette.slice(0, 2 ** depth) });
      expect(values(png)).toEqual(indices.map((row) => row.join("")));
    }
  };
  fc.assert(fc.property(pictures, fc.boolean(), holds), { seed: 1, numRuns: 60 });
});

test("bytes after the end of a PNG are ignored", () => {
  expect(values(Buffer.concat([rgba("wk"), Buffer.from("editor's notes")]))).toEqual(["01"]);
});

test.each([
  ["more than 4 colours: #0000ff, at pixel (1, 1), comes after transparent, #ffffff", rgba(".wg", "rbk")],
  ["#ff0000, at pixel (1, 0), is not in the palette #ffffff", rgba("wr"), "fff"],
  ["more than 4 values: #000000, at pixel (1, 0)", rgba(".k"), "fff,f00,0f0,000"],
  ["not a PNG file: its first 8 bytes", Buffer.from("GIF89a")],
  ["not a PNG file: it is empty", Buffer.of()],
  ["cut short at byte 45", rgba("wk").subarray(0, 45)],
  ["its IDAT chunk, at byte 33, fails its checksum", rgba("wk").fill(7, 43, 44)],
  ["some rows are missing", encodePng([[[0]]], { type: GREY, size: [1, 9] })],
  ["index 1, at pixel (1, 0), is not in its palette", encodePng([[[0], [1]]], { type: INDEXED, palette: [[0, 0, 0]] })],
  ["the picture is 90000 by 90000", encodePng([[[0]]], { type: GREY, size: [90000, 90000] })],
])("refuses with: %s", (message, png, palette) => {
  expect(() => values(png, palette)).toThrow(message);
});

describe("cartwheel sprite", () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "1 héro.png"), rgba("wrk"));
  writeFileSync(join(cwd, "notes.png"), "text");

  test("prints JSON", () => {
    const { stdout } = cartwheel(["sprite", "1 héro.png", "--json", "--palette", "000,f00,fff"], { cwd });
    expect(JSON.parse(stdout)).toEqual({ width: 3, height: 1, bpp: 2, bytes: [0b10010000] });
  });

  test("with --wasm4 ranks transparency with black", () => {
    writeFileSync(join(cwd, "clear.png"), rgba("w.r"));
    const { stdout } = cartwheel(["sprite", "clear.png", "--wasm4", "--json"], { cwd });
    expect(JSON.parse(stdout)).toEqual({ width: 3, height: 1, bpp: 2, bytes: [0b00100100] });
  });

  test("with --wasm4 gives the bytes of `w4 png2src` for any picture that it takes", () => {
    const png2src = createRequire(import.meta.url)("wasm4/lib/png2src.js").run;
    const channel = fc.constantFrom(0, 1, 127, 128, 255);
    const colors = fc.array(fc.tuple(channel, channel, channel, channel), { minLength: 1, maxLength: 4 });
    const property = fc.property(
      colors,
      fc.array(fc.nat(), { minLength: 1 }),
      fc.boolean(),
      (palette, picks, isIndexed) => {
        const indices = picks.map((pick) => pick % palette.length);
        const [rgb, transparency] = [palette.map((color) => color.slice(0, 3)), palette.map((color) => color[3])];
        const png = isIndexed
          ? encodePng([indices.map((index) => [index])], { type: INDEXED, palette: rgb, transparency })
          : encodePng([indices.map((index) => palette[index])], { type: RGBA });
        writeFileSync(join(cwd, "any.png"), png);
        const { bpp, bytes } = png2src(join(cwd, "any.png"));
        expect(convertAsWasm4(png)).toMatchObject({ bpp, bytes: bytes.split(",").map(Number) });
      },
    );
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  test("prints constants named after the file", () => {
    const { stdout } = cartwheel(["sprite", "1 héro.png"], { cwd });
    expect(stdout).toContain("export const SPRITE_1_HERO_PIXELS = memory.data<u8>([\n  0x18,\n]);");
  });

  test.each([
    [["notes.png"], '"notes.png": not a PNG file'],
    [["1 héro.png", "--palette", "fff,red"], '"red" is not a colour'],
    [["1 héro.png", "--palette", "fff,FFFFFF"], "#ffffff is there twice"],
  ])("refuses %j", (args, message) => {
    expect(cartwheel(["sprite", ...args], { cwd })).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  });
});
