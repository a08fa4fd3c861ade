// Times one cartridge on our machine and on the peer, in turns, so that both meet the same noise.
import { boot } from "cartwheel";
import { bootPeer } from "../support/peer.js";
import { randomInputs } from "../support/random.js";

const INPUTS = randomInputs(600);
const LONGEST_TURN_MS = 1000;
const SLICE_MS = 20;

/** A first run. It resolves to the inputs that were played before any crash and within a turn's time, and that time. */
async function warmUp(start, bytes, inputs) {
  let [played, elapsed] = [0, 0];
  try {
    const machine = await start(bytes, { onTrace() {} });
    for (; played < inputs.length && elapsed < LONGEST_TURN_MS; played++) elapsed += time(machine, [inputs[played]]);
  } catch {
    // Crashes are the business of `npm run compare`.
  }
  return { inputs: inputs.slice(0, played), elapsed };
}

function time(machine, inputs) {
  const start = performance.now();
  for (const input of inputs) machine.step(input);
  return performance.now() - start;
}

/**
 * Each round boots both afresh, and they play the same input slice by slice. Each side's best time for each slice
 * counts. Resolves to microseconds a frame and their ratio, or to nothing if one of the two cannot play a single frame.
 */
export async function race(bytes, rounds, frames = INPUTS.length) {
  // Ours goes first, because the peer would not survive a hang.
  const survived = await warmUp(boot, bytes, INPUTS.slice(0, frames));
  if (survived.inputs.length === 0) return;
  const { inputs, elapsed } = await warmUp(bootPeer, bytes, survived.inputs);
  if (inputs.length === 0) return;

  const length = Math.ceil(inputs.length / Math.ceil(elapsed / SLICE_MS));
  const slices = Array.from({ length: Math.ceil(inputs.length / length) }, (_, index) => ({
    inputs: inputs.slice(index * length, (index + 1) * length),
    ours: Infinity,
    peer: Infinity,
  }));
  // The engine keeps a module's optimised code only as long as an instance of it lives.
  const alive = [];
  for (let round = 0; round < rounds; round++) {
    alive.push(await boot(bytes, { onTrace() {} }), await bootPeer(bytes, { untouched: true }));
    for (const slice of slices) {
      slice.ours = Math.min(slice.ours, time(alive.at(-2), slice.inputs));
      slice.peer = Math.min(slice.peer, time(alive.at(-1), slice.inputs));
    }
  }
  const perFrame = (side) => (1000 * slices.reduce((sum, slice) => sum + slice[side], 0)) / inputs.length;
  const [ours, peer] = [perFrame("ours"), perFrame("peer")];
  return { ours, peer, ratio: peer / ours, frames: inputs.length };
}
