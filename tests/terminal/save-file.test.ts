// The terminal's saves: whatever else happens to the file, no progress is lost without a word.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { SaveFile } from "../../host/terminal/save-file.js";
import { scratchFolder } from "../support/cli.js";

const HEADER = "cartwheel disk 1\n";
const scratch = scratchFolder();
let data;
let saves;

function freshFolder() {
  data = join(mkdtempSync(join(scratch, "home-")), "data");
  saves = join(data, "cartwheel/saves");
  vi.stubEnv("XDG_DATA_HOME", data);
}
beforeEach(freshFolder);
afterAll(() => vi.unstubAllEnvs());

function openGame() {
  const file = new SaveFile({ hash: "game" });
  file.load();
  return file;
}

function score(file, points) {
  file.save(Uint8Array.of(points));
  file.flush();
}

/** The live save first, and then any that were set aside. */
const stored = () =>
  readdirSync(saves)
    .sort()
    .map((name) => readFileSync(join(saves, name))[HEADER.length]);

test("of two terminals, the stale one saves aside, says so, and loads the newer on a restart", () => {
  const [first, stale] = [openGame(), openGame()];
  score(first, 43);
  score(stale, 13);
  score(stale, 14);
  expect([stored(), first.notice, stale.notice]).toEqual([[43, 14], undefined, "NEWER SAVE: R LOADS IT"]);
  expect([[...stale.load()], stale.notice]).toEqual([[43], undefined]);
  score(stale, 44);
  expect(stored()).toEqual([44, 14]);
  expect(stale.close().join("\n")).toMatch(/another game has saved there since.*\n.*save is in .*aside/);
});

test("a file that cannot be read stays, and the game's progress is kept beside it and through a restart", () => {
  mkdirSync(saves, { recursive: true });
  writeFileSync(join(saves, "game.disk"), "cartwheel disk 2\n\x07");
  const file = openGame();
  score(file, 5);
  expect([stored(), [...file.load()]]).toEqual([[7, 5], [5]]);
});

test("a write that fails is tried again each second, and outlasts a restart", () => {
  writeFileSync(data, "a file where the folder should be");
  const file = openGame();
  file.save(Uint8Array.of(9));
  file.tend(0);
  expect([file.notice, [...file.load()]]).toEqual(["CANNOT SAVE", [9]]);
  rmSync(data);
  file.tend(1000);
  expect([file.notice, stored(), file.close()]).toEqual([undefined, [9], []]);
});

test("a save that can never be written is printed on leaving", () => {
  writeFileSync(data, "a file where the folder should be");
  const file = openGame();
  file.save(Uint8Array.of(9));
  const [cause, rescue] = file.close();
  expect(cause).toMatch(/^could not save: /);
  expect(atob(rescue.split(" ").at(-1))).toBe(`${HEADER}\x09`);
});

test("a game that saves on every frame is written once a second, and on leaving", () => {
  const file = openGame();
  const seen = new Set();
  for (let frame = 0; frame < 150; frame++) {
    file.save(Uint8Array.of(frame));
    file.tend(frame * 20);
    seen.add(stored()[0]);
  }
  file.close();
  expect([...seen, ...stored()]).toEqual([0, 50, 100, 149]);
});

test("however three terminals save and restart, each one's newest save or a later step from it is in a file", () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  const steps = fc.array(fc.tuple(fc.nat(2), fc.boolean()), { maxLength: 12 });
  const property = fc.property(steps, (steps) => {
    freshFolder();
    const games = [0, 1, 2].map(() => ({ file: openGame(), disk: [] }));
    const earned = [];
    // A disk lists the steps that led to it.
    for (const [index, [player, restarts]] of steps.entries()) {
      const game = games[player];
      vi.advanceTimersByTime(1);
      game.disk = restarts ? [...game.file.load()] : [...game.disk, index];
      if (restarts) continue;
      earned.push(index);
      game.file.save(Uint8Array.from(game.disk));
      game.file.flush();
      const kept = readdirSync(saves).flatMap((name) => [...readFileSync(join(saves, name)).subarray(HEADER.length)]);
      expect(kept).toEqual(expect.arrayContaining(earned));
    }
  });
  fc.assert(property, { seed: 12, numRuns: 30 });
  vi.useRealTimers();
});
