// Plays a replay on the built cartridge, and checks the outcome. `npm test` builds the game and then runs this.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { boot, parseReplay } from "cartwheel";

const read = (name) => readFileSync(new URL(name, import.meta.url));

test("walking to the first gem saves a best score of 1", async () => {
  const replay = parseReplay(read("first-gem.replay"));
  const machine = await boot(read("cart.wasm"), { disk: replay.disk });
  for (const input of replay.inputs) machine.step(input);

  // A save is its format and then its slots, four bytes each.
  assert.equal(machine.disk.length, 8, "the game saved nothing");
  assert.equal(Buffer.from(machine.disk).readInt32LE(4), 1);
});
