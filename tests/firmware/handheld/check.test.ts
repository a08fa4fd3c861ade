// What `check` says of each board, and of a game that needs a mouse.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkPortability } from "../../../host/check/portability.js";
import { BOARD_NAMES } from "../../../host/firmware/boards.js";
import { cartwheel, scratchFolder } from "../../support/cli.js";
import { cart, imported } from "../../support/wat.js";

const scratch = scratchFolder();
const check = (fields) => checkPortability({ bytes: cart(fields) }, { disk: new Uint8Array(), inputs: [{}, {}, {}] });

/** A function that repeats one operation on a number, unless it is past the mouse test's first frames. */
const repeating = (entry, type, operation, times) => `(func (export "${entry}") (local $left i32) (local $x ${type})
  (i32.store (i32.const 8000) (i32.add (i32.load (i32.const 8000)) (i32.const 1)))
  (br_if 0 (i32.gt_u (i32.load (i32.const 8000)) (i32.const 3)))
  (local.set $left (i32.const ${times}))
  (loop (local.set $x (${type}.${operation} (local.get $x) (local.get $x)))
    (br_if 0 (local.tee $left (i32.sub (local.get $left) (i32.const 1))))))`;

test.each([
  ["ok", /^60 frames a second/, repeating("update", "i32", "mul", 100_000)],
  ["warning", /slows to about \d+ frames a second/, repeating("update", "f64", "mul", 100_000)],
  ["warning", /shown as not responding/, `${repeating("start", "f64", "div", 3_000_000)} (func (export "update"))`],
  ["warning", /may not all fit in RAM/, `(func (export "update") ${"nop ".repeat(64_000)})`],
  ["ok", /^60 frames a second/, `${imported("blit", 5)} (func (export "update"))`],
  ["problem", /firmware cannot run SIMD/, '(func (export "update") (drop (i32x4.splat (i32.const 1))))'],
  ["problem", /problem with its play/, '(func (export "update") unreachable)'],
])("a handheld's verdict is %s, with %s", async (verdict, words, fields) => {
  const { boards } = await check(fields);
  for (const name of ["picosystem", "pico-lcd-1.3"]) {
    expect(boards.find(({ board }) => board === name)).toMatchObject({ verdict, text: expect.stringMatching(words) });
  }
});

const READS = {
  dpad: "(i32.and (i32.load8_u (i32.const 0x16)) (i32.const 0xf0))",
  buttons: "(i32.and (i32.load8_u (i32.const 0x16)) (i32.const 3))",
  pointer: "(i32.load (i32.const 0x1a))",
  clicks: "(i32.load8_u (i32.const 0x1e))",
};
const showing = (inputs) =>
  `(func (export "update") ${inputs.map((input, row) => `(i32.store (i32.const ${160 + 40 * row}) ${READS[input]})`).join(" ")})`;

test.each([
  [["pointer", "clicks"], true],
  [["clicks"], true],
  [["pointer", "buttons"], true],
  [["buttons", "clicks"], false],
  [["dpad", "pointer", "clicks"], false],
  [["dpad", "buttons"], false],
  [[], false],
])("a game that answers %j needs a mouse: %s", async (inputs, needsMouse) => {
  const { findings } = await check(showing(inputs));
  expect(findings.some(({ subject, verdict }) => subject === "mouse" && verdict === "warning")).toBe(needsMouse);
});

test("the command prints a line for each board, and a mouse does not fail it", () => {
  const path = join(scratch, "pointing.wasm");
  writeFileSync(path, cart(showing(["pointer"])));
  const { status, stdout } = cartwheel(["check", path, "--frames", "5"]);
  expect([status, stdout]).toEqual([0, expect.stringMatching(/warning +mouse .*It will port\. /s)]);
  for (const board of BOARD_NAMES) expect(stdout).toContain(`\nok       ${board} `);
});
