// Loops that go a byte at a time, shortened and as they were, on the same seeded arguments.
import { expect, test } from "vitest";
import { shortenByteLoops } from "../../host/firmware/byte-loops/shorten.js";
import { instantiate } from "../../host/machine/instantiate.js";
import { prepare } from "../../host/wasm/prepare.js";
import { createRandom } from "../support/random.js";
import { cart } from "../support/wat.js";

const LOCALS = ["$to", "$from", "$size", "$at", "$last"];
const add = (local, step) => `(local.set ${local} (i32.add (local.get ${local}) (i32.const ${step})))`;
const indexed = (local) => `(i32.add (local.get ${local}) (local.get $at))`;
const COPY_AT = `(i32.store8 ${indexed("$to")} (i32.load8_u ${indexed("$from")}))`;
const COPY = "(i32.store8 (local.get $to) (local.tee $last (i32.load8_u (local.get $from))))";
const counting = (pass) =>
  `(block (loop (br_if 1 (i32.eq (local.get $size) (local.get $at))) ${pass} ${add("$at", 1)} (br 0)))`;

const SHORTENED = {
  "a copy that tests first": counting(COPY_AT),
  "a copy that tests in the middle": `(block (loop ${COPY} (br_if 1 (i32.eqz (local.get $size)))
    ${add("$size", -1)} ${add("$from", 1)} ${add("$to", 1)} (br 0)))`,
  "a copy within an if": `(loop (if (i32.ne (local.get $at) (local.get $size)) (then ${COPY_AT} ${add("$at", 1)} (br 1))))`,
  "a copy with a far counter": counting(`${COPY_AT} ${add("$last", -100000)}`),
  "a copy that keeps its last address": counting(`${COPY_AT} (local.set $last ${indexed("$to")})`),
  "a fill that tests last": `(loop (i32.store8 (local.get $to) (local.get $from)) ${add("$to", 1)}
    (br_if 0 (local.tee $size (i32.sub (local.get $size) (i32.const 1)))))`,
};
const LEFT_ALONE = {
  "a copy of every other byte": counting(`${COPY_AT} ${add("$from", 1)}`),
  "a copy downwards": counting(`${COPY} ${add("$from", -1)} ${add("$to", -1)}`),
  "a copy that is a pass behind": counting(
    `(i32.store8 ${indexed("$to")} (local.get $last)) (local.set $last (i32.load8_u ${indexed("$from")}))`,
  ),
  "a copy that stops at a zero": counting(`${COPY_AT} (br_if 1 (i32.eqz (i32.load8_u ${indexed("$to")})))`),
  "a copy with a second counter": counting(`${COPY_AT} (br_if 1 (i32.eq (local.get $at) (i32.const 50)))`),
  "a copy that adds up its counter": counting(`${COPY_AT} (local.set $last ${indexed("$last")})`),
  "a copy with an offset": counting(COPY_AT.replace("store8", "store8 offset=3")),
  "a fill with its counter": counting(`(i32.store8 ${indexed("$to")} (local.get $at))`),
  "a fill that also reads": counting(
    `(i32.store8 ${indexed("$to")} (i32.const 7)) (local.set $last (i32.load8_u ${indexed("$from")}))`,
  ),
};

/** The loop's locals come from these words, and go back there. */
const WORDS = 8000;
const eachLocal = (code) => LOCALS.map((local, index) => code(local, `(i32.const ${WORDS + 4 * index})`)).join(" ");
const around = (loop) =>
  cart(`(func (export "update") ${eachLocal((local) => `(local ${local} i32)`)}
    ${eachLocal((local, at) => `(local.set ${local} (i32.load ${at}))`)} ${loop}
    ${eachLocal((local, at) => `(i32.store ${at} (local.get ${local}))`)})`);

const NOISE = Uint8Array.from({ length: 65536 - WORDS }, createRandom(1).bind(null, 256));

async function run(prepared, words) {
  const machine = await instantiate(prepared, {});
  machine.memory.set(NOISE, WORDS);
  machine.memory.set(new Uint8Array(Int32Array.from(words).buffer), WORDS);
  let crash;
  try {
    machine.step({});
  } catch (error) {
    crash = error.message;
  }
  return { crash, memory: Buffer.from(machine.memory), fuel: machine.cost.code };
}

test.each(Object.entries({ ...SHORTENED, ...LEFT_ALONE }))("%s does what it did", async (name, loop) => {
  const [plain, short] = [undefined, shortenByteLoops].map((instrument) =>
    prepare(around(loop), { instrument, optimizes: false }),
  );
  const random = createRandom(2);
  // Ranges that are near each other overlap, and the others reach the end of memory or wrap around to its start.
  const address = () => [20000, 20000, 65400, -20][random(4)] + random(140);
  for (let trial = 0; trial < 150; trial++) {
    const size = [random(20), random(140), random(140), -1 - random(3)][random(4)];
    const words = [address(), address(), size, 0, random(256)];
    const [before, after] = [await run(plain, words), await run(short, words)];
    expect([words, after.crash, after.memory.equals(before.memory)]).toEqual([words, before.crash, true]);
  }

  const long = [20000, 30000, 5000, 0, 0];
  const [before, after] = [await run(plain, long), await run(short, long)];
  expect([after.memory.equals(before.memory), after.fuel < before.fuel / 10]).toEqual([true, name in SHORTENED]);
});
