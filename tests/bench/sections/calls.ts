// Each kind of drawing call against the peer.
import { CALL_KINDS, CALLS_PER_FRAME } from "../call-kinds.js";
import { race } from "../race.js";
import { table, times } from "../report.js";

export default async function measure({ rounds }) {
  const rows = [];
  for (const { name, bytes } of CALL_KINDS) {
    const { ours, peer, ratio } = await race(bytes, rounds, name.includes("whole screen") ? 10 : 200);
    rows.push([name, (1000 * ours) / CALLS_PER_FRAME, (1000 * peer) / CALLS_PER_FRAME, times(ratio)]);
  }
  return table(["Call", "Cartwheel, ns", "WASM-4, ns", "Speed"], rows);
}
