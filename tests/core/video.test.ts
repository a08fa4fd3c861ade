// The video core as a module: what it is made of, its font, its faults and its fuel.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import wabt from "wabt";
import plain from "#core/video";
import simd from "#core/video-simd";
import { FRAMEBUFFER, MEMORY_SIZE, PROGRAM_MEMORY, SYSTEM_FLAGS } from "../../assembly/abi.js";
import * as faults from "../../assembly/core/video/faults.ts";
import { createCore, readFont, setDrawColors } from "../support/core.js";

const INT_MAX = 2 ** 31 - 1;

test.each([
  ["plain", plain],
  ["SIMD", simd],
])("the %s build has no data, table or memory of its own, so it cannot write over a cartridge", async (_, video) => {
  const text = (await wabt()).readWasm(video, { simd: true }).toText({});
  expect(text).toContain("(func");
  expect(text.match(/^ {2}\((data|table|memory|start)/gm)).toBeNull();
  expect(WebAssembly.Module.imports(new WebAssembly.Module(video))).toEqual([
    { module: "env", name: "memory", kind: "memory" },
  ]);
});

test("a frame begins with its input and a blank screen, unless the screen is preserved", () => {
  const { memory, beginFrame } = createCore();
  memory[FRAMEBUFFER] = 9;
  memory[SYSTEM_FLAGS] = 1;
  beginFrame(0x04030201, -2, 300, 5);
  expect([...memory.subarray(0x16, 0x20)]).toEqual([1, 2, 3, 4, 254, 255, 44, 1, 5, 1]);
  expect(memory[FRAMEBUFFER]).toBe(9);
  memory[SYSTEM_FLAGS] = 0;
  beginFrame(0, 0, 0, 0);
  expect(memory[FRAMEBUFFER]).toBe(0);
});

describe("the font", () => {
  const font = readFont();
  const rowsOf = (code) =>
    [...font.subarray((code - 32) * 8, (code - 31) * 8)].map((row) =>
      row.toString(2).padStart(8, "0").replaceAll("0", "#").replaceAll("1", "."),
    );
  const codes = Array.from({ length: 224 }, (_, index) => 32 + index);

  test("is drawn as its sheet shows it", () => {
    const sheet = readFileSync(new URL("../../assembly/core/video/font.txt", import.meta.url), "utf8");
    const drawn = codes
      .filter((code) => code % 8 === 0)
      .flatMap((first) => rowsOf(first).map((_, y) => codes.slice(0, 8).map((_, x) => rowsOf(first + x)[y])));
    expect(drawn.map((row) => row.join("  "))).toEqual(sheet.match(/^[.#].*/gm));
  });

  test("has a different glyph for each printable character, button and arrow", () => {
    const symbols = [0x80, 0x81, 0x84, 0x85, 0x86, 0x87];
    const printable = codes.filter((code) => symbols.includes(code) || /[^\p{C}\s]/u.test(String.fromCharCode(code)));
    const glyphs = new Set([32, ...printable].map((code) => rowsOf(code).join()));
    expect(printable).toHaveLength(194);
    expect(glyphs.size).toBe(195);
  });
});

test.each([
  ["blit", [-1, 0, 0, 0, 0, 0], [faults.FAULT_POINTER, faults.CALL_BLIT, -1, 0]],
  ["blitSub", [65537, 0, 0, 1, 1, 0, 0, 1, 0], [faults.FAULT_POINTER, faults.CALL_BLIT_SUB, 65537, 0]],
  ["text", [70000, 0, 0], [faults.FAULT_POINTER, faults.CALL_TEXT, 70000, 0]],
  ["textUtf8", [65530, 7, 0, 0], [faults.FAULT_RANGE, faults.CALL_TEXT_UTF8, 65530, 7]],
  ["textUtf16", [7001, 2, 0, 0], [faults.FAULT_ALIGNMENT, faults.CALL_TEXT_UTF16, 7001, 0]],
  ["oval", [0, 0, 5, 65537], [faults.FAULT_OVAL_SIZE, faults.CALL_OVAL, 5, 65537]],
])("%s says why it faults", (name, args, expected) => {
  const core = createCore();
  expect(() => core[name](...args)).toThrow(WebAssembly.RuntimeError);
  expect([core.fault, core.faultCall, core.faultA, core.faultB].map(({ value }) => value)).toEqual(expected);
});

describe("fuel", () => {
  function priceOf(name, ...args) {
    const core = createCore();
    core.memory.fill(65, PROGRAM_MEMORY);
    setDrawColors(core.memory, 0x4321);
    core[name](...args);
    return core.spent();
  }

  test("every call has a price, even if it draws nothing", () => {
    for (const name of ["blit", "blitSub", "line", "hline", "vline", "oval", "rect", "text", "textUtf8", "textUtf16"]) {
      const core = createCore();
      setDrawColors(core.memory, 0xf0);
      core[name](0, 0, 0, 0, 0, 0, 0, 0, 0);
      expect(core.spent(), name).toBeGreaterThan(0);
    }
  });

  test("a call far larger than the screen costs no more than one that fills it", () => {
    expect(priceOf("rect", -9, -9, INT_MAX, INT_MAX)).toBeLessThanOrEqual(priceOf("rect", 0, 0, 160, 160));
    expect(priceOf("hline", -9, 0, INT_MAX)).toBe(priceOf("hline", 0, 0, 160));
    expect(priceOf("vline", 0, -9, INT_MAX)).toBe(priceOf("vline", 0, 0, 160));
    expect(priceOf("line", -INT_MAX, -INT_MAX, INT_MAX, INT_MAX)).toBe(priceOf("line", 0, 0, 159, 159));
    expect(priceOf("blit", MEMORY_SIZE, -9, -9, INT_MAX, INT_MAX, 0)).toBe(
      priceOf("blit", MEMORY_SIZE, 0, 0, 160, 160, 0),
    );
  });

  test("a frame that draws without end is stopped, and the next one has fuel again", () => {
    const core = createCore();
    expect(() => {
      for (;;) core.oval(0, 0, faults.MAX_OVAL_SIZE, faults.MAX_OVAL_SIZE);
    }).toThrow(WebAssembly.RuntimeError);
    expect([core.fault.value, core.faultCall.value]).toEqual([faults.FAULT_FUEL, faults.CALL_OVAL]);
    core.beginFrame(0, 0, 0, 0);
    expect([core.fault.value, core.spent()]).toEqual([faults.FAULT_NONE, 0]);
  });
});
