// Plays firmware in QEMU beside the machine in Node, and finds where the two part.
import { isDeepStrictEqual } from "node:util";
import { boot, CartError } from "cartwheel";
import { FRAMEBUFFER, PALETTE, PROGRAM_MEMORY, SCREEN_SIZE } from "../../assembly/abi.js";
import { emulate } from "../../host/firmware/emulator.js";
import { createSynth } from "../../host/machine/synth.js";

const bytesOf = (view) => Buffer.from(view.buffer, view.byteOffset, view.byteLength);
const differ = (a, b) => !bytesOf(a).equals(bytesOf(b));

/** The picture in a cartridge's memory, in RGB565. */
export function rgb565(memory) {
  const colors = [0, 1, 2, 3].map((index) => {
    const [blue, green, red] = memory.subarray(PALETTE + 4 * index);
    return ((red >> 3) << 11) | ((green >> 2) << 5) | (blue >> 3);
  });
  const pixels = new Uint16Array(SCREEN_SIZE ** 2);
  for (let at = 0; at < pixels.length; at++)
    pixels[at] = colors[(memory[FRAMEBUFFER + (at >> 2)] >> (2 * (at & 3))) & 3];
  return pixels;
}

/** Gives what `emulate` does, from the machine. */
async function* playInNode(bytes, inputs, options) {
  const [machine, synth] = [await boot(bytes, options), await createSynth()];
  for (const input of inputs) {
    machine.step(input);
    yield { memory: machine.memory, samples: synth.render(machine.tones), disk: machine.disk };
  }
}

async function next(frames) {
  try {
    return { frame: (await frames.next()).value };
  } catch (error) {
    if (!(error instanceof CartError)) throw error;
    return { crash: error };
  }
}

function findDifference(board, node) {
  if (board.crash?.message !== node.crash?.message) {
    return `the board ${board.crash?.message ?? "ran on"}; Node ${node.crash?.message ?? "ran on"}`;
  }
  if (!board.frame || !node.frame) return board.frame === node.frame ? undefined : "only one of them ended";
  const [theirs, ours] = [board.frame, node.frame];
  if (differ(theirs.memory.subarray(0, PROGRAM_MEMORY), ours.memory.subarray(0, PROGRAM_MEMORY))) return "the picture";
  if (differ(theirs.panel, rgb565(ours.memory))) return "the panel";
  if (differ(theirs.samples, ours.samples)) return "the samples";
  if (differ(theirs.disk, ours.disk)) return "the save";
}

/**
 * Resolves to `{ difference?, crash?, instructions, disk, traces, sounded }`, all as the board had them, with the
 * instructions of each frame.
 */
export async function compareWithNode(bytes, firmware, board, inputs, options = {}) {
  const result = { instructions: [], traces: [], sounded: false };
  const nodeTraces = [];
  const onBoard = emulate(firmware, board, inputs, { ...options, onTrace: (line) => result.traces.push(line) });
  const inNode = playInNode(bytes, inputs, { ...options, onTrace: (line) => nodeTraces.push(line) });
  try {
    for (;;) {
      const [theirs, ours] = [await next(onBoard), await next(inNode)];
      const difference = findDifference(theirs, ours);
      result.crash = theirs.crash;
      if (difference) return { ...result, difference: `frame ${result.instructions.length}: ${difference}` };
      if (!theirs.frame) break;
      result.instructions.push(theirs.frame.instructions.total);
      result.disk = theirs.frame.disk;
      result.sounded ||= theirs.frame.samples.some((sample) => sample !== 0);
    }
  } finally {
    await onBoard.return();
  }
  return isDeepStrictEqual(result.traces, nodeTraces) ? result : { ...result, difference: "the traces" };
}
