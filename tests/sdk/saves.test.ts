// The SDK's saves, across builds of a game that open different numbers of slots.
import { boot } from "cartwheel";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { buildSmallGame, MAILBOX, mailboxOf } from "./small-game.js";

const FORMAT = 0x54455301;
const BLANK = -7;
const [OPEN, SAVE, READ] = [1, 2, 3];
const SOURCE = `import { openSave, save, saved } from "cartwheel/sdk";
export function update(): void {
  const call = load<i32>(${MAILBOX});
  const number = load<i32>(${MAILBOX} + 4);
  if (call === ${OPEN}) openSave(${FORMAT}, number, ${BLANK});
  if (call === ${SAVE}) save(number, load<i32>(${MAILBOX} + 8));
  if (call === ${READ}) for (let slot = 0; slot < 255; slot++) store<i32>(${MAILBOX} + 4 * slot, saved(slot));
}`;

let release: Uint8Array;
let debug: Uint8Array;
beforeAll(async () => {
  release = (await buildSmallGame({ "index.ts": SOURCE })).bytes;
  debug = (await buildSmallGame({ "index.ts": SOURCE }, { debug: true })).bytes;
});

const diskOf = (...slots) => new Uint8Array(Int32Array.of(FORMAT, ...slots).buffer);

async function play(disk, calls, bytes = release) {
  const machine = await boot(bytes, { disk });
  for (const call of [...calls, [READ]]) {
    mailboxOf(machine).set(call);
    machine.step();
  }
  return { disk: machine.disk, slots: [...mailboxOf(machine, 255)] };
}

test("a build that opens more slots keeps the old ones, and the new ones are blank", async () => {
  expect((await play(diskOf(43), [[OPEN, 3]])).slots.slice(0, 3)).toEqual([43, BLANK, BLANK]);
});

test("a build that opens fewer slots keeps the others when it saves", async () => {
  const { disk } = await play(diskOf(1, 2, 3), [
    [OPEN, 1],
    [SAVE, 0, 9],
  ]);
  expect(disk).toEqual(diskOf(9, 2, 3));
});

test("a slot past those that were opened reaches the disk", async () => {
  const { disk } = await play(undefined, [
    [OPEN, 1],
    [SAVE, 3, 77],
  ]);
  expect(disk).toEqual(diskOf(BLANK, BLANK, BLANK, 77));
});

test("whatever builds take turns with a save, each slot reads as it was last saved", () => {
  const slot = fc.oneof(fc.nat(5), fc.nat(254));
  const session = fc.tuple(fc.oneof(fc.nat(5), fc.nat(255)), fc.array(fc.tuple(slot, fc.integer()), { maxLength: 3 }));
  return fc.assert(
    fc.asyncProperty(fc.array(session, { minLength: 2, maxLength: 5 }), async (sessions) => {
      const expected = new Array(255).fill(BLANK);
      let disk = new Uint8Array(0);
      for (const [opened, writes] of sessions) {
        const played = await play(disk, [[OPEN, opened], ...writes.map((write) => [SAVE, ...write])]);
        for (const [at, value] of writes) expected[at] = value;
        expect(played.slots).toEqual(expected);
        disk = played.disk;
      }
    }),
    { seed: 3, numRuns: 40 },
  );
});

describe.each([
  ["before openSave", [], 0, /openSave before save/],
  ["past the last slot", [[OPEN, 1]], 255, /slots are 0 to 254/],
  ["before the first slot", [[OPEN, 1]], -1, /slots are 0 to 254/],
])("saving %s", (_, before, slot, message) => {
  const calls = [...before, [SAVE, slot, 5]];
  test("stops a debug build", () => expect(play(diskOf(43), calls, debug)).rejects.toThrow(message));
  test("leaves the disk alone in a release build", async () => {
    expect((await play(diskOf(43), calls)).disk).toEqual(diskOf(43));
  });
});

test("opening more slots than a disk holds stops a debug build", () =>
  expect(play(undefined, [[OPEN, 256]], debug)).rejects.toThrow(/at most 255 slots/));
