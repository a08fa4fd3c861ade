// Each handheld's UF2, through its own pins: the glass, the buttons and the speaker.
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import * as abi from "../../../assembly/abi.js";
import { HANDHELD_NAMES } from "../../../host/firmware/boards.js";
import { createRandom } from "../../../host/replay/random-play.js";
import { lacks } from "../../setup/tools.js";
import { scratchFolder } from "../../support/cli.js";
import { buildUf2, countDifferences, glassFor, listen, powerOn, probe, rebuildTooLarge, tap } from "./probe.js";

const GAMEPAD = { a: 1, b: 2, left: 16, right: 32, up: 64, down: 128 };

// One folder serves both boards, so the cartridge and the cores are compiled once.
const folder = scratchFolder();

describe.skipIf(lacks("firmware")).each(HANDHELD_NAMES)("the %s", (name) => {
  let uf2;
  beforeAll(async () => {
    uf2 = await buildUf2(probe(), name, folder);
  });

  test("boots from flash to 200 MHz, and then runs from RAM at 60 frames a second", () => {
    const { board, words } = powerOn(name, { uf2 });
    let fromFlash = 0;
    board.onInstruction = (address) => (fromFlash += address < 0x20000000);
    const before = words.frames;
    board.run(1000);
    expect([board.chip.clkSys, fromFlash, words.frames - before]).toEqual([200e6, 0, 60]);
  });

  test("fills its glass with the picture, upright, and sends only what changes", () => {
    const { board, memory } = powerOn(name, { uf2 });
    expect(countDifferences(board.glass.read(), glassFor(memory))).toBe(0);
    const random = createRandom(7);
    for (const changes of [0, 1, 2, 5, 20, 100, 6400]) {
      const before = board.glass.pixelCount;
      for (let count = 0; count < changes; count++) memory[abi.FRAMEBUFFER + random(6400)] = random(256);
      board.run(50);
      expect(countDifferences(board.glass.read(), glassFor(memory))).toBe(0);
      if (changes <= 1) expect(board.glass.pixelCount - before).toBe(changes * 24 * 6);
    }
    memory.writeUInt32LE(0xff8040, abi.PALETTE + 8);
    board.run(50);
    expect(countDifferences(board.glass.read(), glassFor(memory))).toBe(0);
  });

  test("gives the game each button, even a tap between two frames, and opens the menu with the rest", () => {
    const { board, words, memory } = powerOn(name, { uf2 });
    for (const button of Object.keys(board.wiring.buttons)) {
      const bit = GAMEPAD[button];
      words.padsSeen = 0;
      board.hold(button);
      board.run(2);
      board.hold();
      board.run(50);
      const frames = words.frames;
      board.run(50);
      expect([button, words.padsSeen, memory[abi.GAMEPADS]]).toEqual([button, bit ?? 0, 0]);
      expect([button, words.frames === frames]).toEqual([button, bit === undefined]);
      if (bit === undefined) tap(board, button);
    }
  });

  test("plays a tone on its pin at the right pitch, with no gaps, and then lets the pin rest", () => {
    const { board, words } = powerOn(name, { uf2 });
    expect(listen(board, 50)).toEqual([]);
    words.tone = 441;
    board.run(60);
    const levels = listen(board, 400);
    expect(levels.length / 0.4 / abi.SAMPLE_RATE).toBeCloseTo(1, 3);
    const rises = levels.flatMap((level, at) => (level > 0.5 && levels[at - 1] <= 0.5 ? [at] : []));
    const waves = rises.slice(1).map((at, index) => at - rises[index]);
    expect(waves.length).toBeGreaterThan(170);
    expect(waves.filter((samples) => Math.abs(samples - 100) > 1)).toEqual([]);
    board.run(1200);
    expect(listen(board, 50)).toEqual([]);
  });
});

describe.skipIf(lacks("firmware"))("a game that is too large for RAM", () => {
  test("leaves its rarely called functions in flash, though others are larger", async () => {
    await buildUf2(probe({ bulk: 4, rare: 3 }), "pico-lcd-1.3", folder);
    const { board, words } = powerOn("pico-lcd-1.3", { uf2: await rebuildTooLarge(folder) });
    expect(readFileSync(join(folder, "build", "overflow.ld"), "utf8")).toContain("w2c_cart_");
    let fromFlash = 0;
    board.onInstruction = (address) => (fromFlash += address < 0x20000000);
    const before = words.frames;
    board.run(100);
    expect([words.frames - before, fromFlash]).toEqual([6, 0]);
  });
});

describe.skipIf(lacks("firmware"))("someone's own wiring", () => {
  function rewire(from, to) {
    const path = join(folder, "pins.h");
    writeFileSync(path, readFileSync(path, "utf8").replace(from, to));
  }

  test("is an edit of pins.h and a make, which refuses pins that SPI cannot use", async () => {
    await buildUf2(probe(), "pico-lcd-1.3", folder);
    rewire("PIN_SOUND 0", "PIN_SOUND 27");
    execFileSync("make", ["-s"], { cwd: folder });
    const { board, words } = powerOn("pico-lcd-1.3", { uf2: readFileSync(join(folder, "firmware.uf2")) });
    let edges = 0;
    board.chip.gpio[27].addListener(() => edges++);
    words.tone = 441;
    expect([listen(board, 100), edges > 1000]).toEqual([[], true]);

    rewire("PIN_CLOCK 10", "PIN_CLOCK 6");
    expect(spawnSync("make", ["-s"], { cwd: folder, encoding: "utf8" }).stderr).toContain("pins of one SPI block");
  });
});
