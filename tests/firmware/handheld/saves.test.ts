// A handheld's saves: across power cuts, new builds and other games, and when a game saves on every frame.
import { readFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { beforeAll, describe, expect, test } from "vitest";
import { createRandom } from "../../../host/replay/random-play.js";
import { lacks } from "../../setup/tools.js";
import { scratchFolder } from "../../support/cli.js";
import { buildUf2, powerOn, probe, rebuildTooLarge, SAVE } from "./probe.js";

const [FIRST_SLOT, SLOT_SIZE, SECTOR_SIZE, CHIP_SIZE] = [1 << 20, 128 << 10, 4096, 2 << 20];
const SAMPLE = readFileSync(new URL("../../samples/handheld-1.flash", import.meta.url));
const OWN_KEY = SAMPLE.toString("latin1", 12, 28);

/** A record as docs/formats.md describes it. */
function record(sequence, disk, key = OWN_KEY) {
  const bytes = Buffer.concat([Buffer.from(`CWS1crc.seq.${key}\x05\x01\0\0..`), disk]);
  bytes.writeUInt32LE(sequence, 8);
  bytes.writeUInt16LE(disk.length, 32);
  bytes.writeUInt32LE(crc32(bytes.subarray(8)), 4);
  return bytes;
}

const erasedFlash = () => Buffer.alloc(CHIP_SIZE, 0xff);
const OLD = Buffer.alloc(1024, "old");
const NEW = Buffer.alloc(1024, "new!");

/** The game's ring is full, and its newest record is the last in it. So the next must erase the first sector. */
function fullRing() {
  const flash = erasedFlash();
  for (let index = 0; index < 96; index++) {
    const offset = FIRST_SLOT + Math.floor(index / 3) * SECTOR_SIZE + (index % 3) * 1280;
    flash.set(record(index + 1, index === 95 ? OLD : Buffer.alloc(1024, "older")), offset);
  }
  return flash;
}

const start = (storage) => powerOn("picosystem", storage);
const flashOf = ({ board }) => Buffer.from(board.flash.contents.subarray(0, CHIP_SIZE));
const loadedBy = ({ memory, words }) => memory.toString("latin1", SAVE, SAVE + words.loadedSize);
const load = (flash, uf2) => loadedBy(start({ flash, uf2 }));

function save(probed, disk) {
  probed.memory.set(disk, SAVE);
  probed.words.saveSize = disk.length;
  probed.board.run(100);
  return flashOf(probed);
}

describe.skipIf(lacks("firmware"))("a handheld's save", () => {
  const folder = scratchFolder();
  const files = {};
  beforeAll(async () => {
    files.game = await buildUf2(probe(), "picosystem", folder);
    files.otherGame = await buildUf2(probe({ id: "another" }), "picosystem", folder);
    files.newBuild = await buildUf2(probe({ bulk: 6 }), "picosystem", folder);
    files.tooLarge = await rebuildTooLarge(folder);
  });

  test("of version 1 still loads, and is still what is written", () => {
    const flash = erasedFlash();
    flash.set(SAMPLE, FIRST_SLOT);
    expect(load(flash, files.game)).toBe("a first save");
    const written = save(start({ uf2: files.game }), Buffer.from("a first save"));
    expect(written.subarray(FIRST_SLOT).equals(flash.subarray(FIRST_SLOT))).toBe(true);
  });

  test("is kept by a new build, hidden from another game, and still there after that one", () => {
    const other = start({ flash: save(start({ uf2: files.game }), OLD), uf2: files.otherGame });
    expect(loadedBy(other)).toBe("");
    const flash = save(other, NEW);
    expect([load(flash, files.newBuild), load(flash, files.otherGame)]).toEqual([String(OLD), String(NEW)]);
  });

  test("of a ninth game takes the place of the stalest alone", () => {
    const flash = erasedFlash();
    for (const [slot, sequence] of [9, 4, 7, 2, 8, 3, 6, 5].entries()) {
      flash.set(record(sequence, OLD, String(slot).repeat(16)), FIRST_SLOT + slot * SLOT_SIZE);
    }
    const ninth = start({ flash, uf2: files.game });
    expect(loadedBy(ninth)).toBe("");
    const slots = [];
    ninth.board.flash.onChange = ({ offset }) => slots.push(Math.floor((offset - FIRST_SLOT) / SLOT_SIZE));
    expect([load(save(ninth, NEW)), new Set(slots)]).toEqual([String(NEW), new Set([3])]);
  });

  test("goes into flash that other firmware has filled", () => {
    const random = createRandom(3);
    const game = start({ flash: erasedFlash().map(() => random(256)), uf2: files.game });
    expect([loadedBy(game), load(save(game, NEW))]).toEqual(["", String(NEW)]);
  });

  test("is the old or the new after a power cut before or during any step, and the next one works", () => {
    const random = createRandom(5);
    const game = start({ flash: fullRing(), uf2: files.game });
    const cuts = [];
    game.board.flash.onChange = ({ offset, bytes }) => {
      // A step that is cut short has changed only some of its bits.
      const torn = flashOf(game);
      for (let at = 0; at < (bytes?.length ?? SECTOR_SIZE); at++) {
        if (bytes) torn[offset + at] &= bytes[at] | (at < 40 ? 0 : random(256));
        else torn[offset + at] |= at % 256 < 40 ? 0 : random(256);
      }
      cuts.push(flashOf(game), torn);
    };
    const finished = save(game, NEW);
    // An erase and five pages.
    expect(cuts).toHaveLength(12);
    expect(load(finished)).toBe(String(NEW));
    for (const [index, flash] of cuts.entries()) {
      const after = start({ flash });
      // The last page holds fewer than 40 bytes, so there the torn step is a whole one.
      expect(loadedBy(after)).toBe(String(index === 11 ? NEW : OLD));
      if (index % 2 === 1) expect(load(save(after, Buffer.from("next")))).toBe("next");
    }
  });

  test("that follows a torn one in its sector goes to a fresh sector", () => {
    const flash = erasedFlash();
    flash.set(record(1, OLD), FIRST_SLOT);
    flash.set(record(2, NEW).subarray(0, 300), FIRST_SLOT + 1280);
    const game = start({ flash, uf2: files.game });
    expect([loadedBy(game), load(save(game, Buffer.from("next")))]).toEqual([String(OLD), "next"]);
  });

  test.each([
    ["that runs from RAM", "game"],
    ["that is too large for RAM", "tooLarge"],
  ])("on every frame of a game %s is soon in flash, with no stutter and little wear", (_, build) => {
    const game = start({ flash: fullRing(), uf2: files[build] });
    const { board, words, frameTimes } = game;
    const [erases, writeTimes] = [[], []];
    let fromFlash = 0;
    board.onInstruction = (address) => (fromFlash += address < 0x20000000);
    board.flash.onChange = ({ offset, bytes }) => (bytes ? writeTimes.push(board.milliseconds) : erases.push(offset));
    [words.saveSize, words.savesFrame] = [1024, 1];
    board.run(5000);

    const gaps = (times) => times.slice(1).map((time, index) => time - times[index]);
    expect(Math.max(...gaps(frameTimes.slice(1)))).toBeLessThan(17);
    expect([erases, writeTimes.length]).toEqual([[FIRST_SLOT, FIRST_SLOT + SECTOR_SIZE], 4 * 5]);
    expect(Math.max(...gaps(writeTimes))).toBeLessThan(1600);
    expect(words.frames - start({ flash: flashOf(game) }).memory.readUInt32LE(SAVE)).toBeLessThan(120);
    expect(fromFlash > 0).toBe(build === "tooLarge");
  });
});
