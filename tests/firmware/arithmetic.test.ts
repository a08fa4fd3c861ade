// Our own arithmetic and memory routines for the Cortex-M0, beside Node on seeded operands.

import { readFileSync } from "node:fs";
import { boot } from "cartwheel";
import { beforeAll, describe, expect, test } from "vitest";
import { FRAMEBUFFER, PROGRAM_MEMORY } from "../../assembly/abi.js";
import { emulate } from "../../host/firmware/emulator.js";
import { buildFirmware } from "../../host/firmware/project.js";
import { Handheld } from "../../host/firmware/rp2040/handheld.js";
import { playOn } from "../../host/firmware/rp2040/play.js";
import { lacks } from "../setup/tools.js";
import { compareWithNode } from "../support/boards.js";
import { scratchFolder } from "../support/cli.js";
import { ARITHMETIC, inputFor, OPERATION_NAMES, TRAPS } from "./arithmetic/cartridge.js";

const game = { name: "arithmetic", bytes: ARITHMETIC };
const resultsOf = (memory) => Buffer.from(memory.subarray(FRAMEBUFFER, PROGRAM_MEMORY));

/** Plays a frame for each name, and returns the names whose results on the board are not those of Node. */
async function findWrong(play, names, passes) {
  const inputs = names.map((name) => inputFor(name, passes));
  const machine = await boot(ARITHMETIC);
  const verdicts = [];
  for await (const { memory } of play(inputs)) {
    machine.step(inputs[verdicts.length]);
    expect(resultsOf(machine.memory).some((byte) => byte !== 0)).toBe(true);
    verdicts.push(resultsOf(memory).equals(resultsOf(machine.memory)));
  }
  return names.filter((_, index) => !verdicts[index]);
}

describe.skipIf(lacks("firmware"))("on a Cortex-M0", () => {
  const folder = scratchFolder();
  let firmware;
  beforeAll(async () => {
    firmware = await buildFirmware(game, "microbit", folder);
  });

  test("every operation gives the bits that Node does", async () => {
    expect(await findWrong((inputs) => emulate(firmware, "microbit", inputs), OPERATION_NAMES, 64)).toEqual([]);
  });

  test.each(TRAPS)("%s traps with the words of Node", async (code) => {
    const result = await compareWithNode(ARITHMETIC, firmware, "microbit", [inputFor(code, 1)]);
    expect(result.difference).toBeUndefined();
    expect(result.crash).toMatchObject({ kind: "trap" });
  });
});

describe.skipIf(lacks("firmware"))("on an RP2040", () => {
  const folder = scratchFolder();

  test("every operation that uses its divider gives the bits that Node does", async () => {
    const board = new Handheld("picosystem", { uf2: readFileSync(await buildFirmware(game, "picosystem", folder)) });
    const names = OPERATION_NAMES.filter((name) => /div|rem|sqrt/.test(name));
    expect(await findWrong((inputs) => playOn(board, inputs), names, 2)).toEqual([]);
  });
});
