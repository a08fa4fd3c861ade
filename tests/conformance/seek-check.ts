// Holds seeking equal to playing straight through, for any cartridge and inputs.
import { createHash } from "node:crypto";
import { boot, CartError } from "cartwheel";
import { readGlobals } from "../../host/machine/instantiate.js";
import { playheadOf } from "../../host/timeline/recording.js";
import { openTimeline } from "../../host/timeline/timeline.js";
import { createRandom } from "../support/random.js";

const digest = (machine) =>
  createHash("sha1").update(machine.memory).update(readGlobals(machine)).update(machine.disk).digest("hex");

/** A digest of all state after each frame, from the boot's to that of any crash. */
async function playStraight(bytes, inputs) {
  const machine = await boot(bytes, { onTrace() {} });
  const digests = [digest(machine)];
  try {
    for (const input of inputs) {
      machine.step(input);
      digests.push(digest(machine));
    }
  } catch (error) {
    if (!(error instanceof CartError)) throw error;
    digests.push(digest(machine));
  }
  return digests;
}

/** Seeks to each of `frames` in turn, by default to 25 seeded ones. Resolves to what went wrong, or to nothing. */
export async function checkSeeking(bytes, inputs, frames, options = {}) {
  const digests = await playStraight(bytes, inputs);
  const timeline = await openTimeline({ bytes }, { replay: { disk: new Uint8Array(), inputs }, ...options });
  const random = createRandom(inputs.length);
  for (const frame of frames ?? [inputs.length - 1, ...Array.from({ length: 24 }, () => random(inputs.length) - 1)]) {
    await timeline.seek(frame);
    const expected = Math.min(frame, digests.length - 2);
    if (timeline.frame !== expected) return `seeking to frame ${frame} stops at ${timeline.frame}`;
    if (digest(playheadOf(timeline.recording).machine) !== digests[expected + 1]) {
      return `seeking to frame ${frame} gives another state than playing to it`;
    }
  }
}
