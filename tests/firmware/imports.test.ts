// Traces, the disk and tones are written twice, in TypeScript and in C. Firmware in QEMU and Node must agree on them.
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { buildFirmware } from "../../host/firmware/project.js";
import { TRACES_DROPPED } from "../../host/machine/limits.js";
import { lacks } from "../setup/tools.js";
import { compareWithNode } from "../support/boards.js";
import { scratchFolder } from "../support/cli.js";
import { cart, imported } from "../support/wat.js";

const CALLS = ["trace", "tracef", "traceUtf8", "traceUtf16", "diskr", "diskw", "tone", "nan"];
const [SCRIPT, DATA, DOTS, SCREEN] = [8192, 8192 + 256, 16384, 0xa0];
const DATA_SIZE = 768;
const [A, B] = [4, 8].map((offset) => `(i32.load offset=${offset} (local.get $at))`);
const CODE = [
  `(call $trace ${A})`,
  ...["tracef", "traceUtf8", "traceUtf16"].map((name) => `(call $${name} ${A} ${B})`),
  ...["diskr", "diskw"].map((name) => `(i32.store (i32.const 6000) (call $${name} ${A} ${B}))`),
  `(call $tone (i32.add ${A} (i32.rem_u (local.get $turn) (i32.const 301))) ${B} (i32.const 50)
     (i32.rem_u (local.get $turn) (i32.const 7)))`,
  `(f32.store (i32.const 200) (f32.abs (f32.div (f32.reinterpret_i32 ${A}) (f32.reinterpret_i32 ${B}))))`,
];

/**
 * Its disk at boot is a script: sixteen rows of a call, two arguments and a count, and then the data. Each frame makes
 * one row's call that many times. The data's end is also the end of memory, and 32 KiB of dots lie at DOTS.
 */
const SCRIPTED = cart(`
  ${imported("trace", 1)} ${imported("tracef", 2)} ${imported("traceUtf8", 2)} ${imported("traceUtf16", 2)}
  ${imported("diskr", 2, "i32")} ${imported("diskw", 2, "i32")} ${imported("tone", 4)}
  (global $row (mut i32) (i32.const ${SCRIPT}))
  (func (export "start")
    (drop (call $diskr (i32.const ${SCRIPT}) (i32.const 1024)))
    (memory.copy (i32.const ${65536 - DATA_SIZE}) (i32.const ${DATA}) (i32.const ${DATA_SIZE}))
    (memory.fill (i32.const ${DOTS}) (i32.const 46) (i32.const 32768)))
  (func (export "update") (local $at i32) (local $turn i32)
    (global.set $row (i32.add (local.tee $at (global.get $row)) (i32.const 16)))
    (loop $again
      ${CODE.map((code, index) => `(if (i32.eq (i32.load (local.get $at)) (i32.const ${index})) (then ${code}))`).join(" ")}
      (local.set $turn (i32.add (local.get $turn) (i32.const 1)))
      (br_if $again (i32.lt_u (local.get $turn) (i32.load offset=12 (local.get $at))))))`);

const words = (...values) => Buffer.from(Int32Array.from(values).buffer);
const latin1 = (text) => Buffer.from(text, "latin1");

describe.skipIf(lacks("firmware"))("firmware and Node", () => {
  const folder = scratchFolder();
  let firmware;
  beforeAll(async () => {
    firmware = await buildFirmware({ name: "scripted", bytes: SCRIPTED }, "mps2-an386", folder);
  });

  /** Plays rows of `[call, a, b, count]` on both, and gives what the board did. */
  async function agree(rows, data = Buffer.alloc(0)) {
    const disk = Buffer.alloc(1024);
    disk.set(words(...rows.flatMap(([name, a, b = 0, count = 1]) => [CALLS.indexOf(name), a, b, count])));
    disk.set(data.subarray(0, DATA_SIZE), DATA - SCRIPT);
    const inputs = rows.map(() => ({}));
    const result = await compareWithNode(SCRIPTED, firmware, "mps2-an386", inputs, { disk });
    expect(result.difference).toBeUndefined();
    return result;
  }

  const holds = (numRuns, arbitrary, check) => fc.assert(fc.asyncProperty(arbitrary, check), { seed: 11, numRuns });
  const listOf = (item, length) => fc.array(item, { minLength: length, maxLength: length });
  const unit = fc.oneof(
    fc.constantFrom(0, 0x41, 0xe9, 0x20ac, 0xfeff, 0xd83d, 0xde00, 0xd83d, 0xde00, 0xffff),
    fc.nat(0xffff),
  );

  test("agree on every tracef format", async () => {
    const double = fc.oneof(
      fc.double(),
      fc.integer().map((value) => value / 1000),
      fc.integer({ min: -330, max: 310 }).map((power) => Number(`1e${power}`)),
      fc.constantFrom(-0, 1e21, 1e-7, 0.1 + 0.2, 2 ** 53, Number.MIN_VALUE, Number.NaN, -Infinity),
    );
    const piece = fc.oneof(
      fc.tuple(fc.constantFrom("%d", "%x"), fc.integer().map(words)),
      fc.tuple(fc.constant("%c"), fc.oneof(unit, unit, fc.integer()).map(words)),
      fc.tuple(fc.constant("%c%c"), fc.constant(words(0xd83d, 0xde00))),
      fc.tuple(fc.constant("%s"), fc.integer({ min: DATA, max: DATA + DATA_SIZE }).map(words)),
      { weight: 3, arbitrary: double.map((value) => ["%f", Buffer.from(Float64Array.of(value).buffer)]) },
      fc.tuple(fc.constantFrom("%%", "%5d", "%\0", "%é", "% ", "ÿ", "\n", "text"), fc.constant(words())),
    );
    await holds(12, listOf(piece, 60), async (pieces) => {
      const format = latin1(`${pieces.map(([text]) => text).join("")}\0`);
      const data = Buffer.concat([format, ...pieces.map(([, value]) => value)]);
      expect((await agree([["tracef", DATA, DATA + format.length]], data)).traces).toHaveLength(1);
    });
  });

  test("agree on UTF-16, UTF-8 and Latin-1, well formed or not", async () => {
    const call = fc.tuple(
      fc.constantFrom("traceUtf16", "traceUtf16", "traceUtf8", "trace"),
      fc.oneof(
        fc.nat(200).map((at) => DATA + 2 * at),
        fc.nat(400).map((at) => DATA + at),
      ),
      fc.oneof(fc.nat(9), fc.nat(200)),
    );
    const text = fc.oneof(
      { weight: 4, arbitrary: unit.map((code) => Buffer.from(Uint16Array.of(code).buffer)) },
      fc.constantFrom("\ufeff.", "é", "😀").map((character) => Buffer.from(character)),
    );
    await holds(8, fc.tuple(listOf(call, 16), listOf(text, 300)), async ([rows, parts]) => {
      expect((await agree(rows, Buffer.concat(parts))).traces).toHaveLength(16);
    });
  });

  test("agree on the disk", async () => {
    const size = fc.oneof(fc.constantFrom(0, 1, 1023, 1024, 1025, 2 ** 31 - 1), fc.nat(1100));
    // A read lands on the screen, as does each call's result, so that the two are compared.
    const call = fc.oneof(
      fc.tuple(fc.constant("diskr"), fc.integer({ min: SCREEN, max: 4000 }), size),
      fc.tuple(fc.constant("diskw"), fc.integer({ min: SCRIPT, max: DATA + 100 }), size),
    );
    const data = fc.uint8Array({ minLength: DATA_SIZE, maxLength: DATA_SIZE });
    await holds(4, fc.tuple(listOf(call, 16), data), async ([rows, bytes]) => {
      expect((await agree(rows, bytes)).crash).toBeUndefined();
    });
  });

  test("agree on which arguments are faults, and on the words", async () => {
    const edge = fc.constantFrom(-1, 0, 1, 1024, 65532, 65533, 65535, 65536, 65537, -(2 ** 31), 2 ** 31 - 1);
    const call = fc.tuple(fc.constantFrom(...CALLS.slice(0, -2)), edge, edge);
    const causes = new Set();
    await holds(20, fc.tuple(listOf(call, 4), fc.constantFrom("a", "%d", "%s", "%f")), async ([rows, filling]) => {
      causes.add((await agree(rows, Buffer.alloc(DATA_SIZE, filling))).crash?.cause.replace(/-?\d+/g, "N"));
    });
    expect(causes.size).toBeGreaterThanOrEqual(4);
  });

  test.each([
    ["2 MiB of text", ["traceUtf8", DOTS, 32768, 64], 32],
    ["20,000 lines", ["trace", DOTS + 32767, 0, 20_000], 16384],
    ["one line of 2 MiB", ["tracef", DATA, DATA + 200], 1],
  ])("both drop the end of %s with one notice, and trace again on the next frame", async (_, flood, kept) => {
    const data = Buffer.alloc(DATA_SIZE).fill("%s", 0, 128).fill(words(DOTS), 200);
    const { traces, crash } = await agree([flood, ["traceUtf8", DOTS, 2]], data);
    expect([crash, traces.slice(kept)]).toEqual([undefined, [TRACES_DROPPED, ".."]]);
  });

  test("both play on through 70,000 tones or saves in a frame, with the same sound", async () => {
    const rows = [
      ["tone", 200, 9, 70_000],
      ["diskw", DOTS, 8, 70_000],
    ];
    expect(await agree(rows)).toMatchObject({ crash: undefined, sounded: true, disk: new Uint8Array(8).fill(46) });
  });

  test("agree on 0/0 but for its sign, which the manual excepts", async () => {
    expect((await agree([["nan", 0, 0]])).instructions).toHaveLength(1);
  });

  test("both stop endless traces as a hang", async () => {
    expect((await agree([["traceUtf8", DOTS, 32768, -1]])).crash).toMatchObject({ kind: "hang", call: "traceUtf8" });
  });
});
