// What a player of a handheld meets: the menu, slow frames, crashes and hangs.
import { beforeAll, describe, expect, test } from "vitest";
import * as abi from "../../../assembly/abi.js";
import { lacks } from "../../setup/tools.js";
import { scratchFolder } from "../../support/cli.js";
import { buildUf2, countDifferences, glassFor, listen, powerOn, probe, SAVE, skip, tap } from "./probe.js";

describe.skipIf(lacks("firmware"))("a handheld", () => {
  const folder = scratchFolder();
  let uf2;
  beforeAll(async () => {
    uf2 = await buildUf2(probe(), "picosystem", folder);
  });
  const start = () => powerOn("picosystem", { uf2 });
  const afterPowerCut = (board) => powerOn("picosystem", { flash: board.flash.contents });

  test("pauses the game for its menu, and leaves it no trace of that", () => {
    const { board, words, memory } = start();
    const before = Buffer.from(memory.subarray(0, abi.PROGRAM_MEMORY));
    tap(board, "x", "down", "up");
    expect(countDifferences(board.glass.read(), glassFor(before))).toBeGreaterThan(50_000);
    tap(board, "a");
    expect([words.padsSeen, before.equals(memory.subarray(0, before.length))]).toEqual([0, true]);
    expect(countDifferences(board.glass.read(), glassFor(before))).toBe(0);
  });

  test("halves the sound for each step of the volume, down to silence", () => {
    const { board, words } = start();
    function swing() {
      words.tone = 441;
      board.run(100);
      const levels = listen(board, 20);
      return levels.length > 0 ? Math.max(...levels) - Math.min(...levels) : 0;
    }
    const full = swing();
    tap(board, "x", "down", "left", "b");
    expect([full > 0.2, swing() / full]).toEqual([true, expect.closeTo(0.5, 1)]);
    tap(board, "x", "down", "left", "left", "left", "left", "left", "b");
    expect(swing()).toBe(0);
  });

  test("shows the picture 1:1 on black, and remembers that after a power cut", () => {
    const { board, memory } = start();
    tap(board, "x", "down", "down", "a", "x");
    memory.fill(0x1b, abi.FRAMEBUFFER + 4017, abi.FRAMEBUFFER + 4200);
    board.run(50);
    expect(countDifferences(board.glass.read(), glassFor(memory, false))).toBe(0);
    const again = afterPowerCut(board);
    expect(countDifferences(again.board.glass.read(), glassFor(again.memory, false))).toBe(0);
    tap(again.board, "x", "down", "down", "a", "x");
    expect(countDifferences(again.board.glass.read(), glassFor(again.memory))).toBe(0);
  });

  test("makes the d-pad a mouse, whose arrow is on the glass alone", () => {
    const { board, words, memory } = start();
    tap(board, "x", "up", "up", "a", "b", "right", "right", "up");
    board.hold("a");
    board.run(40);
    const mouse = [memory.readInt16LE(abi.MOUSE_X), memory.readInt16LE(abi.MOUSE_Y), memory[abi.MOUSE_BUTTONS]];
    expect([mouse, words.padsSeen]).toEqual([[82, 79, abi.MOUSE_LEFT], 0]);
    expect(countDifferences(board.glass.read(), glassFor(memory))).toBeGreaterThan(20);
  });

  test("restarts the game from the menu, with its save", () => {
    const { board, words } = start();
    words.saveSize = 7;
    board.run(300);
    tap(board, "x", "up", "a");
    expect([words.frames < 6, words.loadedSize]).toEqual([true, 7]);
  });

  test("sends every picture of a game that changes the whole screen on each frame", () => {
    const { board, words } = start();
    words.flickers = 1;
    board.run(40);
    const [frames, pixels] = [words.frames, board.glass.pixelCount];
    board.run(500);
    expect(words.frames - frames).toBe(30);
    expect((board.glass.pixelCount - pixels) / 240 ** 2).toBeGreaterThan(28);
  });

  test("drops pictures after a slow frame, and no game time", () => {
    const { board, words } = start();
    const [time, frames, pixels] = [board.milliseconds, words.frames, board.glass.pixelCount];
    words.flickers = words.spin = 1;
    board.run(20);
    skip(board, 130);
    words.spin = 0;
    board.run(time + 300 - board.milliseconds);
    expect(words.frames - frames).toBe(18);
    expect((board.glass.pixelCount - pixels) / 240 ** 2).toBeLessThan(11);
  });

  test("shows a crash, and restarts from the menu", () => {
    const { board, words, memory } = start();
    const picture = board.glass.read();
    words.trap = 1;
    board.run(60);
    expect(countDifferences(board.glass.read(), picture)).toBeGreaterThan(3000);
    expect(countDifferences(board.glass.read(), glassFor(memory))).toBe(0);
    tap(board, "x", "a");
    expect([words.frames > 0, countDifferences(board.glass.read(), picture)]).toEqual([true, 0]);
  });

  describe("in a frame that does not end", () => {
    function hang() {
      const probed = start();
      const { board, words, memory } = probed;
      const picture = board.glass.read();
      memory.write("last", SAVE);
      [words.saveSize, words.spin] = [4, 1];
      board.run(20);
      skip(board, 200);
      board.run(5);
      const saved = afterPowerCut(board).memory.toString("latin1", SAVE, SAVE + 4);
      skip(board, 2300);
      board.run(20);
      return { ...probed, picture, saved };
    }

    test("saves, says so within three seconds, and plays on if the frame ends after all", () => {
      const { board, words, picture, saved, letters } = hang();
      expect([saved, letters.has("X")]).toEqual(["last", false]);
      expect(countDifferences(board.glass.read(), picture)).toBeGreaterThan(3000);
      words.spin = 0;
      board.run(100);
      expect([letters.has("X"), countDifferences(board.glass.read(), picture)]).toEqual([false, 0]);
    });

    test.each([
      ["the menu button", (board) => board.hold("y")],
      ["a minute", (board) => skip(board, 58_000)],
    ])("shows the crash screen after %s", (_, act) => {
      const { board, memory, letters } = hang();
      // Sixty seconds of its periods would take the emulator a long time.
      board.chip.pwm.reset();
      act(board);
      board.run(60);
      expect([letters.has("X"), countDifferences(board.glass.read(), glassFor(memory))]).toEqual([true, 0]);
    });
  });
});
