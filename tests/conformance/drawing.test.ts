// Holds each drawing import equal to the peer's: the same call on the same memory leaves the same memory, or both fault.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { FRAMEBUFFER, MEMORY_SIZE, PROGRAM_MEMORY } from "../../assembly/abi.js";
import { MAX_OVAL_SIZE } from "../../assembly/core/video/faults.ts";
import { BUILDS, createCore, setDrawColors } from "../support/core.js";
import { bootPeer } from "../support/peer.js";
import { createRandom } from "../support/random.js";

/** `RUNS=200000 SEED=2 npx vitest run tests/conformance/drawing` searches longer, and elsewhere. */
const SETTINGS = { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 1500) };

const [core, simdCore] = BUILDS.map((module) => createCore(module));
const peer = await bootPeer();
const random = createRandom(1);
const noise = Uint8Array.from({ length: MEMORY_SIZE }, () => random(256));

function faults(call) {
  try {
    call();
    return false;
  } catch (error) {
    if (error instanceof RangeError || error instanceof WebAssembly.RuntimeError) return true;
    throw error;
  }
}

/** `call` generates arguments, and `bytes` what is placed where the first of them points. */
function agrees(title, name, call, bytes = fc.constant([])) {
  test(title, { timeout: 20 * SETTINGS.numRuns }, () => {
    const property = fc.property(drawColors, call, bytes, (colors, args, content) => {
      core.reset();
      core.memory.set(noise);
      if (args[0] >= 0 && args[0] < MEMORY_SIZE) core.memory.set(content.slice(0, MEMORY_SIZE - args[0]), args[0]);
      setDrawColors(core.memory, colors);
      peer.memory.set(core.memory);
      simdCore.reset();
      simdCore.memory.set(core.memory);
      const faulted = faults(() => core[name](...args));
      expect([faults(() => simdCore[name](...args)), simdCore.spent()]).toEqual([faulted, core.spent()]);
      expect(Buffer.compare(simdCore.memory, core.memory)).toBe(0);
      expect(faulted).toBe(faults(() => peer.imports[name](...args)));
      // A trap that the core did not mean would leave no cause.
      expect(core.fault.value !== 0).toBe(faulted);
      expect(Buffer.compare(core.memory, peer.memory)).toBe(0);
    });
    fc.assert(property, SETTINGS);
  });
}

const between = (min, max) => fc.noBias(fc.integer({ min, max }));
const nibble = fc.oneof(between(0, 4), between(0, 4), between(0, 15));
const drawColors = fc.tuple(nibble, nibble, nibble, nibble).map(([a, b, c, d]) => a | (b << 4) | (c << 8) | (d << 12));
const extreme = fc.oneof(
  fc.integer(),
  between(-(2 ** 31), 200 - 2 ** 31),
  between(2 ** 31 - 200, 2 ** 31 - 1),
  between(-200, 200),
);
const place = fc.oneof(between(0, 159), between(-20, 4), between(140, 164), between(-200, 360));
const size = fc.oneof(between(-2, 3), between(1, 20), between(-40, 200), fc.constantFrom(1, 8, 16, 160));
const wild = fc.oneof(place, extreme);
const far = between(-3000, 3000);

describe("tiles", () => {
  const [eight, sheetStep] = [fc.constant(8), between(0, 20).map((count) => 4 * count)];
  const source = fc.oneof(between(0, MEMORY_SIZE), between(MEMORY_SIZE - 200, MEMORY_SIZE + 9), between(6500, 6600));
  const flags = fc.oneof(between(0, 1), between(0, 31));
  agrees("blit of 8 by 8", "blit", fc.tuple(source, place, place, eight, eight, flags));
  agrees(
    "blitSub of 8 by 8",
    "blitSub",
    fc.tuple(source, place, place, eight, eight, sheetStep, size, sheetStep, flags),
  );
});

describe("shapes", () => {
  for (const name of ["hline", "vline"]) {
    agrees(name, name, fc.tuple(place, place, size));
    agrees(`${name} with any numbers`, name, fc.tuple(wild, wild, wild));
  }
  agrees("rect", "rect", fc.tuple(place, place, size, size));
  agrees("rect of one pixel", "rect", fc.tuple(place, place, fc.constant(1), fc.constant(1)));
  agrees("rect as wide as the screen", "rect", fc.tuple(between(-2, 1), place, between(158, 163), size));
  agrees("rect with any numbers", "rect", fc.tuple(wild, wild, wild, wild));
  agrees("line", "line", fc.tuple(place, place, place, place));
  agrees(
    "line that is short, flat or upright",
    "line",
    fc
      .tuple(place, place, fc.oneof(between(-1, 1), size), fc.oneof(between(-1, 1), size))
      .map(([x, y, width, height]) => [x, y, x + width, y + height]),
  );
  agrees(
    "line that crosses the screen from far away",
    "line",
    fc.tuple(place, place, far, far, between(0, 3)).map(([x, y, a, b, k]) => [x + a, y + b, x - k * a + 1, y - k * b]),
  );
  agrees("oval", "oval", fc.tuple(place, place, size, size));
  agrees("oval at any place", "oval", fc.tuple(wild, wild, size, size));
  const large = fc.oneof(size, far, far, far, far, between(-MAX_OVAL_SIZE, MAX_OVAL_SIZE));
  // Its side, its tip or its middle is on screen.
  const part = fc.constantFrom(0, 0.146, 0.5, 1);
  agrees(
    "oval that is far larger than the screen",
    "oval",
    fc
      .tuple(place, place, large, large, part, part)
      .map(([x, y, width, height, a, b]) => [x - Math.round(a * width), y - Math.round(b * height), width, height]),
  );
});

const ownMemory = between(PROGRAM_MEMORY, 60000);
const anyPointer = fc.oneof(
  between(-2, FRAMEBUFFER + 40),
  between(FRAMEBUFFER, PROGRAM_MEMORY + 8),
  between(MEMORY_SIZE - 300, MEMORY_SIZE + 2),
  between(MEMORY_SIZE - 8, MEMORY_SIZE + 2),
  extreme,
);

describe("sprites", () => {
  const flags = fc.oneof(between(0, 15), between(0, 15), fc.integer());
  const side = fc.oneof(size, between(1, 40), fc.constantFrom(8, 16, 32));
  const offset = fc.oneof(between(0, 40), fc.constantFrom(0, 8, 16), between(-8, 300));
  agrees("blit", "blit", fc.tuple(ownMemory, place, place, side, side, flags));
  agrees("blit from anywhere", "blit", fc.tuple(anyPointer, place, place, side, side, flags));
  agrees("blit with any numbers", "blit", fc.tuple(ownMemory, wild, wild, wild, wild, flags));
  agrees("blitSub", "blitSub", fc.tuple(ownMemory, place, place, side, side, offset, offset, side, flags));
  agrees(
    "blitSub from anywhere",
    "blitSub",
    fc.tuple(anyPointer, place, place, side, side, offset, offset, side, flags),
  );
  const one = fc.constant(1);
  agrees("blitSub of one pixel", "blitSub", fc.tuple(anyPointer, place, place, one, one, offset, offset, side, flags));
  agrees("blitSub with any source", "blitSub", fc.tuple(ownMemory, place, place, side, side, wild, wild, wild, flags));
  agrees("blitSub with any numbers", "blitSub", fc.tuple(ownMemory, wild, wild, wild, wild, wild, wild, wild, flags));
  agrees(
    "blit onto its own source",
    "blit",
    fc
      .tuple(between(0, 150), between(0, 150), between(-45, 45), side, side, flags)
      .map(([x, y, near, ...rest]) => [FRAMEBUFFER + y * 40 + (x >> 2) + near, x, y, ...rest]),
  );
});

describe("text", () => {
  const code = fc.oneof(between(32, 126), between(32, 255), between(32, 255), fc.constantFrom(10, 32), between(0, 40));
  const narrow = fc.array(code, { maxLength: 40, size: "max" });
  const wide = fc
    .array(fc.oneof(code, code, code, between(256, 65535)), { maxLength: 40, size: "max" })
    .map((units) => [...new Uint8Array(Uint16Array.from(units).buffer)]);
  const length = fc.oneof(between(0, 80), between(-2, 10), extreme);
  const even = ownMemory.map((pointer) => pointer & ~1);
  agrees("text", "text", fc.tuple(ownMemory, place, place), narrow);
  agrees("text from anywhere, to anywhere", "text", fc.tuple(anyPointer, wild, wild), narrow);
  agrees("textUtf8", "textUtf8", fc.tuple(ownMemory, between(0, 40), place, place), narrow);
  agrees("textUtf8 from anywhere, to anywhere", "textUtf8", fc.tuple(anyPointer, length, wild, wild), narrow);
  agrees("textUtf16", "textUtf16", fc.tuple(even, between(0, 80), place, place), wide);
  agrees("textUtf16 from anywhere, to anywhere", "textUtf16", fc.tuple(anyPointer, length, wild, wild), wide);
});
