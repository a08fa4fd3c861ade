// What `check` says of cartridges that are valid and do not crash here, and would still disappoint on a port.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkPortability } from "../../host/check/portability.js";
import { BUDGETS } from "../../host/firmware/budgets.js";
import { cartwheel, ROOT, scratchFolder } from "../support/cli.js";
import { call, cart, imported, wat } from "../support/wat.js";

const scratch = scratchFolder();

/** The findings that are not "ok", each as a line. */
async function objections(bytes, frames = 8) {
  const { findings } = await checkPortability({ bytes }, { disk: new Uint8Array(), inputs: Array(frames).fill({}) });
  return findings
    .filter(({ verdict }) => verdict !== "ok")
    .map((each) => `${each.verdict} ${each.subject}: ${each.text}`);
}

const FOLD = `(table funcref (elem $fold))
  (func $fold (param $n i32) (result i32)
    (if (result i32) (local.get $n)
      (then (i32.xor (CALL (i32.sub (local.get $n) (i32.const 1)) INDEX) (local.get $n)))
      (else (i32.const 1))))`;
const [DIRECT, INDIRECT] = [
  ["call $fold", ""],
  ["call_indirect (param i32) (result i32)", "(i32.const 0)"],
].map(([how, index]) => FOLD.replace("CALL", how).replace("INDEX", index));
const folding = (fold, depth, entry = "update") =>
  cart(
    `${fold} (func (export "${entry}") (drop ${call("fold", depth)})) ${entry === "update" ? "" : '(func (export "update"))'}`,
  );
const growing = (limits) =>
  cart(`(table ${limits} funcref) (func (export "update") (drop (table.grow 0 (ref.null func) (i32.const 30000))))`);

/** As clang lays it out: a stack of 8,192 bytes above the screen, of which frame n takes 2,000 n. */
const DIGGING = cart(`(global $__stack_pointer (mut i32) (i32.const 14752)) (global $frame (mut i32) (i32.const 0))
  (func $dig (param $depth i32)
    (if (local.get $depth) (then
      (global.set $__stack_pointer (i32.sub (global.get $__stack_pointer) (i32.const 2000)))
      (call $dig (i32.sub (local.get $depth) (i32.const 1)))
      (global.set $__stack_pointer (i32.add (global.get $__stack_pointer) (i32.const 2000))))))
  (func (export "update") (call $dig (global.get $frame)) (global.set $frame (i32.add (global.get $frame) (i32.const 1))))`);

test.each([
  [/^problem module: .*no "update".*none of it ever runs/, cart('(func (export "Update"))')],
  [/^warning module: .*no "update".*only its start-up code/, cart('(func (export "_initialize"))')],
  [/^problem module: .*its own memory.*import env\.memory/, wat('(module (memory 1) (func (export "update")))')],
  [/^warning stack: .*on frame 0, in fold.*CART_STACK = \d+/, folding(DIRECT, 1000)],
  [/^warning stack: .*on frame 0, in fold.*CART_STACK/, folding(INDIRECT, 1000)],
  [/^warning stack: .*while booting, in fold.*CART_STACK/, folding(DIRECT, 1000, "start")],
  [/^warning stack: .*over the screen on frame 5, in dig/, DIGGING],
  [/^warning tables: .*at most 256 entries/, growing("2")],
])("it says %s", async (words, bytes) => {
  expect(await objections(bytes)).toContainEqual(expect.stringMatching(words));
});

test.each([
  ["shallow recursion", folding(DIRECT, 100)],
  [
    "an import called last, frame after frame",
    cart(`${imported("hline", 3)} (func (export "update") ${call("hline", 0, 0, 9)})`),
  ],
  [
    "a long chain of tail calls",
    cart(`(func $down (param i32) (if (local.get 0) (then (return_call $down (i32.sub (local.get 0) (i32.const 1))))))
      (func (export "update") ${call("down", 2000)})`),
  ],
])("it has no objection to %s", async (_, bytes) => {
  expect(await objections(bytes, 500)).toEqual([]);
});

test("it has no warning for a table that cannot outgrow its room in firmware", async () => {
  expect((await objections(growing("2 258"))).join()).not.toContain("tables");
});

test("the command does not say that it will port after such a warning", () => {
  const path = join(scratch, "deep.wasm");
  writeFileSync(path, folding(DIRECT, 1000));
  const { status, stdout } = cartwheel(["check", path, "--frames", "2"]);
  expect([status, stdout]).toEqual([0, expect.stringMatching(/CART_STACK.*It may go wrong/s)]);
});

test.each(["cortex-m/cortex-m.mk", "rp2040/rp2040.mk"])("its stack is that of %s", (file) => {
  expect(readFileSync(join(ROOT, "native", file), "utf8")).toContain(`CART_STACK ?= ${BUDGETS.stack}\n`);
});
