// Holds seeking equal to playing straight through, for any cartridge and inputs.
import { createHash } from "node:crypto";
import { boot, CartError } from "cartwheel";
import { readGlobals } from "../../host/machine/instantiate.js";
import { loadCartridge } from "../../host/timeline/cartridge.js";
import { Timeline } from "../../host/timeline/timeline.js";
import { createRandom } from "../support/random.js";

const digest = (machine) =>
  createHash("sha1").update(machine.memory).update(readGlobals(machine)).update(machine.disk).digest("hex");

/** A timeline shows its globals only in a snapshot, which some cartridges are refused. */
const digestAtPlayhead = (machine, canSnapshot) =>
  createHash("sha1")
    .update(canSnapshot ? machine.snapshot() : machine.memory)
    .update(machine.disk)
    .digest("hex");

/** A digest of all state after each frame, from the boot's to that of any crash. */
async function playStraight(bytes, inputs, canSnapshot) {
  const machine = await boot(bytes, { onTrace() {} });
  const both = () => ({ all: digest(machine), atPlayhead: digestAtPlayhead(machine, canSnapshot) });
  const digests = [both()];
  try {
    for (const input of inputs) {
      machine.step(input);
      digests.push(both());
    }
  } catch (error) {
    if (!(error instanceof CartError)) throw error;
    digests.push(both());
  }
  return digests;
}

/** Seeks to each of `frames` in turn, by default to 25 seeded ones. Resolves to what went wrong, or to nothing. */
export async function checkSeeking(bytes, inputs, frames, options = {}) {
  const cartridge = loadCartridge({ bytes });
  const canSnapshot = !cartridge.prepared.snapshotRefusal;
  const digests = await playStraight(bytes, inputs, canSnapshot);
  const timeline = await Timeline.open(cartridge, { replay: { disk: new Uint8Array(), inputs }, ...options });
  const random = createRandom(inputs.length);
  for (const frame of frames ?? [inputs.length - 1, ...Array.from({ length: 24 }, () => random(inputs.length) - 1)]) {
    await timeline.seek(frame);
    const expected = Math.min(frame, digests.length - 2);
    if (timeline.frame !== expected) return `seeking to frame ${frame} stops at ${timeline.frame}`;
    const replayed = await timeline.replayer.after(expected, ({ machine }) => digest(machine));
    if (
      replayed !== digests[expected + 1].all ||
      digestAtPlayhead(timeline, canSnapshot) !== digests[expected + 1].atPlayhead
    ) {
      return `seeking to frame ${frame} gives another state than playing to it`;
    }
  }
}
