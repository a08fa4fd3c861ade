// Damaged debug information costs only itself: the game plays, and every question still gets an answer.
import { readFileSync } from "node:fs";
import { boot } from "cartwheel";
import { openTimeline } from "cartwheel/timeline";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DebugInfo } from "../../host/symbols/debug-info.js";
import { valueOfDatum } from "../../host/symbols/values/value.js";
import { readModule } from "../../host/wasm/module.js";
import { lacks } from "../setup/tools.js";
import { buildGame } from "../support/languages.js";
import { instructionOffsets } from "../support/symbolizer.js";
import { cart } from "../support/wat.js";

/** Bytes that end a number or never do, that make a length huge or nothing, and any others. */
const junk = fc.oneof(
  fc.uint8Array({ minLength: 1, maxLength: 4 }),
  fc.tuple(fc.constantFrom(0, 1, 0x7f, 0x80, 0xff), fc.integer({ min: 1, max: 40 })).map(([byte, count]) => {
    return new Uint8Array(count).fill(byte);
  }),
);

/** Copies of a cartridge with up to five overwrites, each within the first `reach` bytes of a debug section. */
function damaged(bytes, reach = Number.POSITIVE_INFINITY) {
  const sections = [...readModule(bytes).customSections].filter(([name]) => /^(\.debug_|name$)/.test(name));
  const overwrite = fc.oneof(
    ...sections.map(([name, { start, end }]) => ({
      weight: name === ".debug_info" ? 6 : 1,
      arbitrary: fc.record({
        at: fc.noBias(fc.integer({ min: start, max: Math.min(end, start + reach) - 1 })),
        junk,
        end: fc.constant(end),
      }),
    })),
  );
  const apply = (overwrites) => {
    const copy = new Uint8Array(bytes);
    for (const { at, junk, end } of overwrites) copy.set(junk.subarray(0, end - at), at);
    return copy;
  };
  return { overwrites: fc.array(overwrite, { minLength: 1, maxLength: 5 }), apply };
}

/** Asks all that a debugger can, and returns how long the answers are. */
function askEverything(bytes, memory, offsets) {
  const info = new DebugInfo(bytes);
  const word = Uint8Array.of(0x80, 0x39, 0, 0);
  const stopped = { memory, global: () => word, local: () => word };
  const open = (value, depth) =>
    value.summary.length +
    (depth > 0 ? value.children(0, 3).reduce((sum, child) => sum + open(child, depth - 1), 0) : 0);
  const show = ({ name, type, find }) => open(valueOfDatum({ type, storage: find(stopped) }, memory, name, name), 2);
  const variables = [
    ...info.program.globals(),
    ...offsets.flatMap((at) => info.scopesAt(at).flatMap((scope) => scope.variables())),
  ];
  info.program.enums?.();
  const length = variables.reduce((sum, variable) => sum + show(variable), JSON.stringify(info.locate(offsets)).length);
  return { length, statements: info.program.statements(), warnings: info.warnings };
}

async function survivesDamage(path, numRuns, reach?) {
  const bytes = new Uint8Array(readFileSync(path));
  const machine = await boot(bytes);
  machine.step();
  const instructions = instructionOffsets(readModule(bytes));
  const starts = new Set(instructions);
  const offsets = instructions.filter((_, index) => index % Math.ceil(instructions.length / 25) === 0);
  const whole = askEverything(bytes, machine.memory, offsets);
  expect(whole.warnings).toEqual([]);
  const { overwrites, apply } = damaged(bytes, reach);
  let warned = 0;
  const property = fc.property(overwrites, (each) => {
    const { length, statements, warnings } = askEverything(apply(each), machine.memory, offsets);
    expect(length).toBeLessThan(whole.length * 50);
    expect(statements.filter(({ offset }) => !starts.has(offset))).toEqual([]);
    expect(warnings.length).toBeLessThanOrEqual(3);
    if (warnings.length > 0) warned++;
  });
  fc.assert(property, { seed: 15, numRuns });
  expect(warned).toBeGreaterThan(0);
}

describe.skipIf(lacks("clang"))("in C", () => {
  test("DWARF 4", () => survivesDamage(buildGame("c"), 300));
  test("DWARF 5, optimised", () => survivesDamage(buildGame("c", { optimise: true, dwarfVersion: 5 }), 300));

  test("the game plays as before, and can be stepped through", async () => {
    const bytes = new Uint8Array(readFileSync(buildGame("c")));
    const machine = await boot(bytes);
    machine.step();
    const { overwrites, apply } = damaged(bytes);
    const property = fc.asyncProperty(overwrites, async (each) => {
      const timeline = await openTimeline(apply(each));
      timeline.step();
      expect(Buffer.compare(timeline.memory, machine.memory)).toBe(0);
      expect((await timeline.detail(0)).calls).toHaveLength(16);
      await timeline.state(0);
      await timeline.stack(await timeline.stepBack(0));
    });
    await fc.assert(property, { seed: 15, numRuns: 40 });
  });

  test("a damaged unit leaves the other whole, and is named", () => {
    const bytes = new Uint8Array(readFileSync(buildGame("c")));
    const { start } = readModule(bytes).customSections.get(".debug_info");
    const { program, warnings } = new DebugInfo(bytes.fill(0xff, start + 100, start + 140));
    expect(program.globals().map(({ name }) => name)).toContain("hero");
    expect(program.statements()).toEqual(new DebugInfo(readFileSync(buildGame("c"))).program.statements());
    expect(warnings).toEqual([expect.stringMatching(/of "src\/bat.c" is left out, because it is damaged/)]);
  });
});

// The game's own units come first, and the standard library's fill the rest.
test.skipIf(lacks("rust"))("in Rust", () => survivesDamage(buildGame("rust", { optimise: true }), 15, 20_000));

test("many units that share one long list of files are not each given a copy", () => {
  const word = (value) => Buffer.from(Uint32Array.of(value).buffer);
  const sized = (...parts) => Buffer.concat([word(Buffer.concat(parts).length), ...parts]);
  const section = (name, content) => {
    const size = 1 + name.length + content.length;
    const sizeBytes = [(size & 0x7f) | 0x80, ((size >> 7) & 0x7f) | 0x80, size >> 14];
    return Buffer.concat([Buffer.of(0, ...sizeBytes, name.length), Buffer.from(name), content]);
  };
  const COUNT = 20_000;
  // A unit of version 4, whose one entry has only the offset of a line table.
  const unit = sized(Buffer.of(4, 0), word(0), Buffer.of(4, 1), word(0));
  const files = Buffer.from(Array.from({ length: COUNT }, (_, index) => `${index}.c\0\0\0\0`).join(""));
  const { program, warnings } = new DebugInfo(
    Buffer.concat([
      cart(""),
      section(".debug_abbrev", Buffer.of(1, 0x11, 0, 0x10, 0x17, 0, 0, 0)),
      section(".debug_info", Buffer.concat(Array(COUNT).fill(unit))),
      section(".debug_line", sized(Buffer.of(4, 0), sized(Buffer.of(1, 1, 1, 0, 1, 1, 0), files, Buffer.of(0)))),
    ]),
  );
  expect(program.files).toHaveLength(COUNT);
  expect(warnings).toContainEqual(expect.stringContaining("it repeats itself"));
});
