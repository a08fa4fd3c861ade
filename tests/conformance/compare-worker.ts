// Plays one cartridge after another for compare.ts. Our machine always goes first, since it cannot hang.
import { readFile } from "node:fs/promises";
import { parentPort, workerData } from "node:worker_threads";
import { boot, CartError } from "cartwheel";
import { bootPeer } from "../support/peer.js";
import { randomInputs } from "../support/random.js";
import { checkSeeking } from "./seek-check.js";

const inputs = randomInputs(workerData.frames, workerData.seed);

const same = (detail) => ({ verdict: "same", detail });
const differs = (detail) => ({ verdict: "differs", detail });
const skipped = (detail) => ({ verdict: "skipped", detail });

async function failureOf(action) {
  try {
    await action();
  } catch (error) {
    return error;
  }
}

/** The first thing that two machines disagree on, in words. */
function difference(ours, peer) {
  if (Buffer.compare(ours.machine.memory, peer.machine.memory) !== 0) {
    const at = ours.machine.memory.findIndex((byte, address) => byte !== peer.machine.memory[address]);
    return `byte 0x${at.toString(16)} is ${ours.machine.memory[at]}, and the peer's is ${peer.machine.memory[at]}`;
  }
  if (Buffer.compare(ours.machine.disk, peer.machine.disk) !== 0) return "the disks differ";
  const [ourLines, peerLines] = [ours, peer].map(({ lines }) => JSON.stringify(lines.splice(0)));
  if (ourLines !== peerLines) return `we trace ${ourLines.slice(0, 200)}, and the peer ${peerLines.slice(0, 200)}`;
}

/** Does the same thing to both sides. Returns a result if the comparison ends here. */
async function turn(when, ours, peer, action) {
  const ourError = await failureOf(() => action(ours));
  if (ourError && !(ourError instanceof CartError)) throw ourError;
  const ifSilent = ourError?.kind === "hang" ? same(`both hang ${when}`) : skipped(`the peer hangs ${when}`);
  parentPort.postMessage({ ifSilent });
  const peerError = await failureOf(() => action(peer));
  parentPort.postMessage({});

  // We offer imports that the peer lacks.
  if (!ourError && peerError instanceof WebAssembly.LinkError)
    return skipped(`the peer refuses it: ${peerError.message}`);
  if (!ourError && peerError) return differs(`only the peer fails ${when}: ${peerError.message}`);
  if (ourError && !peerError) return differs(`only we fail: ${ourError.message}`);
  // How deep a stack goes before it overflows is the engine's affair, and a failed boot leaves no machine.
  const isComparable = ours.machine && ourError?.kind !== "stack";
  const found = isComparable && difference(ours, peer);
  if (found) return differs(`${when}, ${found}`);
  if (ourError) return same(`both fail ${when}: ${ourError.cause}`);
}

async function compare(bytes) {
  const [ours, peer] = [boot, bootPeer].map((start) => ({ start, lines: [] }));
  let result = await turn("while booting", ours, peer, async (side) => {
    side.machine = await side.start(bytes, { onTrace: (line) => side.lines.push(line) });
  });
  for (let frame = 0; !result && frame < inputs.length; frame++) {
    result = await turn(`on frame ${frame}`, ours, peer, (side) => side.machine.step(inputs[frame]));
  }
  if (result && (result.verdict !== "same" || !ours.machine)) return result;
  const problem = await checkSeeking(bytes, inputs);
  return problem ? differs(problem) : (result ?? same());
}

parentPort.on("message", async (path) => parentPort.postMessage({ result: await compare(await readFile(path)) }));
