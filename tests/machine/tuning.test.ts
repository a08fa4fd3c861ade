// Copying small functions into their callers must change nothing but speed.
import fc from "fast-check";
import { expect, test } from "vitest";
import { instantiate } from "../../host/machine/instantiate.js";
import { prepare } from "../../host/wasm/prepare.js";
import { GAMES, keptDemo } from "../games/support/demo.js";
import { romOf } from "../games/support/game.js";
import { cart, imported } from "../support/wat.js";

async function expectSameWhenTuned(bytes, inputs) {
  const [plain, tuned] = await Promise.all(
    [false, true].map((optimizes) => instantiate(prepare(bytes, { optimizes }))),
  );
  for (const input of inputs) {
    plain.step(input);
    tuned.step(input);
    expect(tuned.cost).toEqual(plain.cost);
  }
  expect(Buffer.compare(tuned.snapshot(), plain.snapshot())).toBe(0);
}

test.each(GAMES)("%s plays the same, at the same cost", (name) => expectSameWhenTuned(romOf(name), keptDemo(name)));

/** Code that leaves an i32, in a function with two parameters and two locals that may call the `callees` before it. */
const expression = (callees) =>
  fc.letrec((tie) => {
    const [value, local] = [tie("value"), fc.nat(3)];
    const form = (template, ...parts) => fc.tuple(...parts).map((texts) => template(...texts));
    return {
      value: fc.oneof(
        { maxDepth: 3 },
        form((index) => `(local.get ${index})`, local),
        form((number) => `(i32.const ${number})`, fc.integer({ min: -3, max: 200 })),
        form((a, b) => `(i32.sub ${a} ${b})`, value, value),
        form((index, a) => `(local.tee ${index} (i32.add (local.get ${index}) ${a}))`, local, value),
        form((a, b, c) => `(if (result i32) ${a} (then (i32.const 9) (return ${b})) (else ${c}))`, value, value, value),
        form((a, b) => `(block (result i32) (br_if 0 ${a} ${b}))`, value, value),
        form((a, b) => `(block (result i32) (call $hline ${a} (i32.const 5) (i32.const 3)) ${b})`, value, value),
        ...Array.from({ length: callees }, (_, callee) => form((a, b) => `(call $f${callee} ${a} ${b})`, value, value)),
      ),
    };
  }).value;

test("so do random functions with locals, early returns and calls of each other", async () => {
  let grown = 0;
  await fc.assert(
    fc.asyncProperty(fc.tuple(...[0, 1, 2, 3].map(expression)), async (bodies) => {
      const bytes = cart(`${imported("hline", 3)}
        ${bodies.map((body, index) => `(func $f${index} (param i32 i32) (result i32) (local i32 i32) ${body})`).join("")}
        (func (export "update") (local $at i32)
          (loop $again
            (i32.store offset=8000 (local.get $at) (call $f3 (local.get $at) (call $f2 (i32.const 1) (local.get $at))))
            (br_if $again (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 4))) (i32.const 16)))))`);
      await expectSameWhenTuned(bytes, [{}, {}]);
      if (prepare(bytes).bytes.length > prepare(bytes, { optimizes: false }).bytes.length + 20) grown++;
    }),
    { seed: 7, numRuns: 300 },
  );
  expect(grown).toBeGreaterThan(200);
});
