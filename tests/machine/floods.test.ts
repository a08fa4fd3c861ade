// A frame may trace, sound and save far more than anyone can use. Only fuel stops it.
import { boot } from "cartwheel";
import { expect, test } from "vitest";
import { createSynth } from "../../host/machine/synth.js";
import { call, cart, imported } from "../support/wat.js";

const repeating = (times, imports, body) =>
  cart(`${imports} (func (export "update") (local $i i32)
    (loop $again ${body} (br_if $again (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const ${times})))))`);

test("text past 1 MiB is dropped with one notice, and a frame run again from a snapshot traces the same", async () => {
  const lines = [];
  const bytes = repeating(64, imported("traceUtf8", 2), call("traceUtf8", 8192, 32768));
  const machine = await boot(bytes, { onTrace: (line) => lines.push(line) });
  machine.step();
  lines.length = 0;
  const before = machine.snapshot();
  machine.step();
  const first = lines.splice(0);
  expect(first.slice(0, -1).join("")).toHaveLength(2 ** 20);
  expect(first.at(-1)).toMatch(/traces were dropped.*1 MiB/);
  machine.restore(before);
  machine.step();
  expect(lines).toEqual(first);
});

test("a bad pointer is a fault even in a trace that would be dropped", async () => {
  const pointer = "(select (i32.const -1) (i32.const 8000) (i32.eq (local.get $i) (i32.const 19999)))";
  const machine = await boot(repeating(20_000, imported("trace", 1), `(call $trace ${pointer})`));
  expect(() => machine.step()).toThrow(/pointer -1 is outside memory/);
});

test("a million tones make a list of bounded size, which sounds as all of them would", async () => {
  const tone = (i) => [100 + (i % 1000), 5, 50, i % 4];
  const body = `(call $tone (i32.add (i32.const 100) (i32.rem_u (local.get $i) (i32.const 1000)))
    (i32.const 5) (i32.const 50) (i32.and (local.get $i) (i32.const 3)))`;
  const machine = await boot(repeating(1_000_000, imported("tone", 4), body));
  machine.step();
  expect(machine.tones.count).toBe(65536 + 4);
  const all = { count: 1_000_000, values: new Int32Array(4_000_000) };
  for (let i = 0; i < all.count; i++) all.values.set(tone(i), 4 * i);
  expect((await createSynth()).render(machine.tones)).toEqual((await createSynth()).render(all));
});

test("the last of 200,000 saves is kept", async () => {
  const body = `(i32.store (i32.const 8000) (local.get $i)) (drop ${call("diskw", 8000, 4)})`;
  const machine = await boot(repeating(200_000, imported("diskw", 2, "i32"), body));
  machine.step();
  expect(Buffer.from(machine.disk).readInt32LE()).toBe(199_999);
});
