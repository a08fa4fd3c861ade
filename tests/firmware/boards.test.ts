// Firmware in QEMU beside the machine in Node: the three games, their budgets, and each way to crash.
import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { BUDGETS } from "../../host/firmware/budgets.js";
import { buildFirmware, measureFirmware } from "../../host/firmware/project.js";
import { GAMES, keptDemo } from "../games/support/demo.js";
import { A, B, DOWN, romOf } from "../games/support/game.js";
import { lacks } from "../setup/tools.js";
import { compareWithNode } from "../support/boards.js";
import { scratchFolder } from "../support/cli.js";
import { randomInputs } from "../support/random.js";
import { call, cart, imported } from "../support/wat.js";

/** Pauses and quits, which saves the score. */
const QUIT = [B, DOWN, DOWN, A].flatMap((button) => [{}, { gamepads: [button] }]);

/** Gamepad 1 chooses the fault. */
const FAULTS = [
  ["a trap", "trap", "unreachable"],
  ["a read past the end of memory", "trap", "(drop (i32.load (i32.const 65533)))"],
  ["a write far past it", "trap", "(i32.store offset=4294967295 (i32.const 8000) (i32.const 1))"],
  ["a division by zero", "trap", "(drop (i32.div_s (i32.const 1) (i32.load (i32.const 9000))))"],
  ["a bad function pointer", "trap", "(call_indirect (i32.const 5))"],
  ["a null function pointer", "trap", "(call_indirect (i32.const 0))"],
  ["a bad sprite pointer", "argument", call("blit", 70000, 0, 0, 8, 8, 0)],
  ["a bad save pointer", "argument", `(drop ${call("diskw", 65000, 1024)})`],
  ["endless recursion", "stack", "(call $deeper)"],
  ["an endless loop", "hang", "(loop (drop (memory.grow (i32.const 0))) (br 0))"],
  ["endless tones", "hang", `(loop ${call("tone", 440, 1, 1, 0)} (br 0))`],
];
const FAULTY = cart(`
  ${imported("blit", 6)} ${imported("diskw", 2, "i32")} ${imported("tone", 4)} ${imported("tracef", 2)}
  (table 1 funcref)
  (data (i32.const 8000) "pad %d, \\e9\\00")
  (func $deeper (call $deeper) (i32.store (i32.const 9004) (i32.const 1)))
  (func (export "update") (local $pad i32)
    (i32.store (i32.const 8100) (local.tee $pad (i32.load8_u (i32.const 0x16))))
    ${call("tracef", 8000, 8100)}
    ${FAULTS.map(([, , code], index) => `(if (i32.eq (local.get $pad) (i32.const ${index + 1})) (then ${code}))`).join(" ")})`);

describe.skipIf(lacks("firmware")).each(["mps2-an386", "microbit"])("on %s", (board) => {
  // One folder serves every cartridge, so the cores are compiled once.
  const folder = scratchFolder();

  test.each(GAMES)("%s gives the pictures, samples and saves of Node, within any budget", async (name) => {
    const bytes = romOf(name);
    const firmware = await buildFirmware({ name, bytes }, board, folder);
    // The last mode's record is wiped, and the first's must come through.
    const disk = readFileSync(new URL(`../samples/${name}-1.disk`, import.meta.url)).fill(0, 8);
    const inputs = [...keptDemo(name), ...QUIT, ...randomInputs(300)];
    const result = await compareWithNode(bytes, firmware, board, inputs, { disk });
    expect(result).toMatchObject({ crash: undefined, sounded: true });
    expect(result.difference).toBeUndefined();
    expect(result.instructions).toHaveLength(inputs.length);
    expect([...result.disk]).not.toEqual([...disk]);

    if (board !== "mps2-an386") return;
    const { flash, ram } = await measureFirmware(firmware);
    expect(flash).toBeLessThanOrEqual(BUDGETS.flash);
    expect(ram).toBeLessThanOrEqual(BUDGETS.ram);
    expect(Math.max(...result.instructions)).toBeLessThanOrEqual(BUDGETS.instructions);
  });

  describe("a cartridge that fails", () => {
    let firmware;
    beforeAll(async () => {
      firmware = await buildFirmware({ name: "faulty", bytes: FAULTY }, board, folder);
    });

    test.each(FAULTS.map(([title, kind], index) => [title, kind, index + 1]))(
      "by %s is stopped with the words of Node",
      async (_, kind, pad) => {
        const result = await compareWithNode(FAULTY, firmware, board, [{}, { gamepads: [pad] }, {}]);
        expect(result.difference).toBeUndefined();
        expect(result.crash).toMatchObject({ kind, frame: 1 });
        expect(result.traces).toEqual(["pad 0, é", `pad ${pad}, é`]);
      },
    );
  });
});
