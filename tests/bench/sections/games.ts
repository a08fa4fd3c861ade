// Our own games against the peer.
import { readFileSync } from "node:fs";
import { race } from "../race.js";
import { table, times } from "../report.js";
import { ROMS } from "../roms.js";

export default async function measure({ rounds }) {
  const rows = [];
  for (const { name, path } of ROMS) {
    const { ours, peer, ratio } = await race(readFileSync(path), rounds);
    rows.push([name, ours, peer, times(ratio)]);
  }
  return table(["Game", "Cartwheel, µs a frame", "WASM-4, µs a frame", "Speed"], rows);
}
