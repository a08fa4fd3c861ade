// The rules that hold in every game, as suites that each game's tests call.
import { readFileSync } from "node:fs";
import { eachMapping, TraceMap } from "@jridgewell/trace-mapping";
import { boot } from "cartwheel";
import { describe, expect, it } from "vitest";
import { bootPeer } from "../../support/peer.js";
import { randomInputs } from "../../support/random.js";
import { demoInputs, keptDemo } from "./demo.js";
import { A, B, DOWN, GAME_OVER_DELAY, openGame, PauseRow, romOf, Screen, sourceMapOf, startGame, UP } from "./game.js";

const HOUR = 216_000;
const STANDARD_IMPORTS =
  /^(memory|blit|blitSub|[hv]?line|oval|rect|text(Utf8|Utf16)?|tone|disk[rw]|trace(f|Utf8|Utf16)?)$/;

/**
 * @param name the game, as in roms/
 * @param modes its modes' names, in order
 * @param control a word of the title's controls
 * @param sizeLimit in bytes
 * @param finish ends the round that is being played, without changing its score
 * @param sampleScores each mode's best in tests/samples/NAME-1.disk, as the title shows it
 */
export function describeCommonRules({ name, modes, control, sizeLimit, finish, sampleScores }) {
  const sample = readFileSync(new URL(`../../samples/${name}-1.disk`, import.meta.url));

  async function finished(mode, score, options) {
    const game = await startGame(name, mode, options);
    game.run(1);
    game.state.score = score;
    finish(game);
    expect(game.state.screen).toBe(Screen.Over);
    return game;
  }

  /** What the title shows as each mode's best. */
  async function bestScores(disk) {
    const game = await openGame(name, { disk });
    return modes.map(() => {
      game.run(1);
      const best = game.texts.filter((text) => /^(--|-?\d+)$/.test(text)).join();
      game.tap(DOWN);
      return best;
    });
  }

  describe("the cartridge", () => {
    it(`is at most ${sizeLimit} bytes`, () => {
      expect(romOf(name).length).toBeLessThanOrEqual(sizeLimit);
    });

    it("imports only the standard interface", () => {
      for (const { module, name: item } of WebAssembly.Module.imports(new WebAssembly.Module(romOf(name)))) {
        expect(module).toBe("env");
        expect(item).toMatch(STANDARD_IMPORTS);
      }
    });

    it("has no code from the allocator", () => {
      const sources = new Set();
      eachMapping(new TraceMap(sourceMapOf(name)), ({ source }) => sources.add(source));
      expect([...sources].join()).toContain("sdk/flow");
      expect([...sources].join()).not.toContain("runtime/heap");
    });

    it("survives an hour of random buttons, which reach every mode and screen", async () => {
      const game = await openGame(name);
      const seen = new Set();
      for (const [frame, { gamepads }] of randomInputs(HOUR).entries()) {
        game.run(1, ...gamepads);
        if (frame % 8 === 0) seen.add(`mode ${game.state.mode}`).add(`screen ${game.state.screen}`);
      }
      expect(seen.size).toBe(modes.length + Object.keys(Screen).length);
    });

    it.each([
      ["5,000 frames of random buttons", () => randomInputs(5000, 2)],
      ["real play", () => keptDemo(name)],
    ])("matches the wasm4 runtime on %s", async (_, inputs) => {
      const [ours, peer] = [await boot(romOf(name)), await bootPeer(romOf(name))];
      for (const input of await inputs()) {
        ours.step(input);
        peer.step(input);
        if (Buffer.compare(ours.memory, peer.memory) !== 0) expect.fail(`memory differs on frame ${ours.frame - 1}`);
      }
      expect(ours.disk).toEqual(peer.disk);
    });
  });

  it("has a kept replay that is still the demo's play (`npm run gifs` records it again)", async () => {
    const buttons = (inputs) => inputs.map(({ gamepads }) => gamepads.join());
    expect(buttons(keptDemo(name))).toEqual(buttons(await demoInputs(name)));
  });

  describe("the title", () => {
    it("shows the modes, the controls and the best score, to a tune", async () => {
      const game = await openGame(name);
      game.runUntil(() => game.sounded, { limit: 20 });
      expect(game.texts).toEqual(expect.arrayContaining([...modes, "--"]));
      expect(game.texts.join()).toMatch(new RegExp(`${control}.*PLAY.*PAUSE`));
    });

    it("moves one row for each press, and wraps", async () => {
      const game = await openGame(name);
      game.run(30, DOWN);
      expect(game.state.mode).toBe(1);
      game.tap(UP);
      game.tap(UP);
      expect(game.state.mode).toBe(modes.length - 1);
    });

    it("seeds the game from the frame on which it starts", async () => {
      const luck = async (seed) => {
        const game = await startGame(name, 0, { seed });
        game.run(30);
        return game.state.counter;
      };
      expect(await luck(7)).toBe(await luck(7));
      expect(await luck(7)).not.toBe(await luck(8));
    });
  });

  describe("the pause menu", () => {
    it.each([A, B])("stops the rules until button %i resumes", async (button) => {
      const game = await startGame(name, 0);
      game.run(30);
      game.run(1, B);
      expect(game.sounded).toBe(true);
      game.run(60);
      const before = game.machine.memory.slice(0x19a0);
      game.run(600);
      expect(game.texts).toEqual(expect.arrayContaining(["PAUSED", "RESUME", "RESTART", "QUIT"]));
      expect(Buffer.compare(game.machine.memory.subarray(0x19a0), before)).toBe(0);
      game.run(1, button);
      expect(game.state.screen).toBe(Screen.Play);
    });

    it.each([
      ["restarts", PauseRow.Restart, Screen.Play],
      ["quits to the title", PauseRow.Quit, Screen.Title],
    ])("%s, and keeps a record that was in the making", async (_, row, screen) => {
      const game = await startGame(name, 1);
      game.state.score = 77;
      game.pauseAndPick(row);
      expect(game.state.screen).toBe(screen);
      if (screen === Screen.Play) expect(game.state.score).toBe(0);
      expect((await bestScores(game.machine.disk))[1]).toBe("77");
    });
  });

  describe.each(modes.map((title, mode) => [title, mode]))("game over in %s", (_, mode) => {
    it("shows the score, and retries on A", async () => {
      const game = await finished(mode, 42);
      game.run(GAME_OVER_DELAY);
      expect(game.texts).toEqual(expect.arrayContaining(["SCORE 42", "\x80 RETRY", "\x81 TITLE"]));
      game.runUntil(() => game.texts.includes("NEW BEST!"), { limit: 64 });
      game.run(1, A);
      expect([game.state.screen, game.state.mode, game.state.score]).toEqual([Screen.Play, mode, 0]);
    });

    it("goes to the title on B", async () => {
      const game = await finished(mode, 0);
      game.run(GAME_OVER_DELAY);
      game.tap(B);
      expect(game.state.screen).toBe(Screen.Title);
    });

    it("is skipped by neither a held button nor a thumb that is still tapping", async () => {
      const game = await finished(mode, 0);
      for (let i = 0; i < 15; i++) game.tap(A);
      game.run(300, A | B);
      expect(game.state.screen).toBe(Screen.Over);
    });

    it("saves the best score of this mode alone, and never a worse one", async () => {
      const expected = modes.map((_, other) => (other === mode ? "42" : "--"));
      const { disk } = (await finished(mode, 42)).machine;
      expect(await bestScores(disk)).toEqual(expected);
      expect(await bestScores((await finished(mode, 41, { disk })).machine.disk)).toEqual(expected);
      expect((await bestScores((await finished(mode, 43, { disk })).machine.disk))[mode]).toBe("43");
    });
  });

  it.each(modes.map((title, mode) => [title, mode]))("saves a best in %s while the round goes on", async (_, mode) => {
    const game = await startGame(name, mode);
    game.state.score = 77;
    game.run(1);
    expect(game.state.screen).toBe(Screen.Play);
    expect(await bestScores(game.machine.disk)).toEqual(modes.map((_, other) => (other === mode ? "77" : "--")));
  });

  it("keeps a best that the score falls back from, and still says that it is new", async () => {
    const game = await startGame(name, 0, { disk: (await finished(0, 42)).machine.disk });
    game.state.score = 50;
    game.run(1);
    game.state.score = 40;
    finish(game);
    game.runUntil(() => game.texts.includes("NEW BEST!"), { limit: 128 });
    expect((await bestScores(game.machine.disk))[0]).toBe("50");
  });

  it("has the highest score of real play on the disk, on the frame that reaches it", async () => {
    const game = await openGame(name, { blind: true });
    const highest = modes.map(() => 0);
    for (const { gamepads } of keptDemo(name)) {
      game.run(1, ...gamepads);
      const { mode, score, screen } = game.state;
      if (screen !== Screen.Play || score <= highest[mode]) continue;
      highest[mode] = score;
      expect(Buffer.from(game.machine.disk).readInt32LE(4 + 4 * mode)).toBe(score);
    }
    expect(Math.max(...highest)).toBeGreaterThan(0);
  });

  describe("the disk", () => {
    it("keeps the scores of a build that had one mode, and the slots of one that had more", async () => {
      expect(await bestScores(sample.subarray(0, 8))).toEqual(modes.map((_, mode) => (mode ? "--" : sampleScores[0])));
      const { disk } = (await finished(0, 99_999, { disk: Uint8Array.of(...sample, 1, 2, 3, 4) })).machine;
      expect([...disk.subarray(8)]).toEqual([...sample.subarray(8), 1, 2, 3, 4]);
    });

    it("opens a save of version 1", async () => {
      expect(await bestScores(sample)).toEqual(sampleScores);
    });

    it.each([
      ["empty", new Uint8Array(0)],
      ["short", sample.subarray(0, -1)],
      ["of another version", Uint8Array.of(2, ...sample.subarray(1))],
      ["another game's", Uint8Array.of(1, 0x41, 0x42, 0x43, ...sample.subarray(4))],
      ["full of zeros", new Uint8Array(1024)],
      ["full of ones", new Uint8Array(1024).fill(255)],
    ])("has no scores yet when it is %s, and is left alone until there is one", async (_, disk) => {
      expect(await bestScores(disk)).toEqual(modes.map(() => "--"));
      expect([...(await startGame(name, 0, { disk })).machine.disk]).toEqual([...disk]);
      const saved = (await finished(0, 5, { disk })).machine.disk;
      expect(await bestScores(saved)).toEqual(modes.map((_, mode) => (mode === 0 ? "5" : "--")));
    });
  });

  it.each([2 ** 31, 2 ** 32])("plays on as its frame counts pass %i", async (limit) => {
    const game = await finished(0, 3);
    game.state.clock = game.state.screenAge = limit - 100;
    game.run(200);
    expect(game.texts).toContain("SCORE 3");
    game.tap(A);
    expect(game.state.screen).toBe(Screen.Play);
  });
}
