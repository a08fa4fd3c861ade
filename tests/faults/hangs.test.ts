// Whatever a frame is busy with, it is stopped. `npm run bench` measures how soon.
import { boot } from "cartwheel";
import { describe, expect, test } from "vitest";
import { crashOf } from "../support/crash.js";
import { cart } from "../support/wat.js";
import { HANGS } from "./hangs.js";

describe("an endless frame is stopped", () => {
  test.each(Object.entries(HANGS))("%s", async (_, { bytes, call }) => {
    expect(await crashOf(bytes)).toMatchObject({ kind: "hang", frame: 0, call, cause: expect.stringMatching(/hang/) });
  });
});

describe("an endless boot is stopped", () => {
  const spin = "(loop $again (memory.fill (i32.const 0) (i32.const 0) (i32.const 65536)) (br $again))";
  test.each([
    ["a start section", `(func $spin ${spin}) (start $spin)`],
    ...["_start", "_initialize", "start"].map((name) => [name, `(func (export "${name}") ${spin})`]),
  ])("in %s", async (_, fields) => {
    expect(await crashOf(cart(fields))).toMatchObject({ kind: "hang", booting: true, call: "start" });
  });
});

describe("honest work is not", () => {
  const counting = (turns, body = "") => `
    (func (export "update") (local $i i32)
      (loop $again ${body}
        (br_if $again (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const ${turns}))))
      (i32.store (i32.const 8000) (local.get $i)))`;

  test("a frame of 150 million turns, twice: fuel is refilled", async () => {
    const machine = await boot(cart(counting(150_000_000)));
    machine.step();
    machine.step();
    expect(new DataView(machine.memory.buffer).getUint32(8000, true)).toBe(150_000_000);
  });

  test("a loop is not charged for a costly branch that it never takes", async () => {
    const costly = "(drop (f64.sqrt (f64.const 2)))".repeat(500);
    const costOf = async (body) => {
      const machine = await boot(cart(counting(1000, `(if (i32.load (i32.const 9000)) (then ${body}))`)));
      machine.step();
      return machine.cost.code;
    };
    expect(await costOf(costly)).toBe(await costOf(""));
  });

  test("a loop is charged for a costly branch that it takes", async () => {
    const costly = "(drop (f64.sqrt (f64.const 2)))".repeat(500);
    const machine = await boot(cart(counting(1000, `(if (i32.const 1) (then ${costly}))`)));
    machine.step();
    expect(machine.cost.code).toBeGreaterThan(1000 * 500 * 10);
  });
});
