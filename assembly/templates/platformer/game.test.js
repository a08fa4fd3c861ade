// Plays a replay on the built cartridge. `npm test` builds the game and then runs this.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { boot, parseReplay } from "cartwheel";

const read = (name) => readFileSync(new URL(name, import.meta.url));

test("the fox can get home, which saves its coins", async () => {
  const machine = await boot(read("cart.wasm"));
  for (const input of parseReplay(read("way-home.replay")).inputs) machine.step(input);

  // A save is its format and then its slots, four bytes each. Only the door writes it.
  assert.equal(machine.disk.length, 8, "the fox did not get home");
  assert.equal(Buffer.from(machine.disk).readInt32LE(4), 31);
});
