// What `cartwheel explore` finds in the public cartridges that can crash, and whether WASM-4 fails on each replay too.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseReplay } from "cartwheel";
import { inTemporaryFolder } from "../../../host/firmware/temporary.js";
import { failingFrameOnPeer } from "../../explore/peer.js";
import { BIN } from "../../support/cli.js";
import { table } from "../report.js";

const CRASHING = [
  "assemblio",
  "big-space-iron",
  "hammer-joe",
  "miku-15",
  "particle-editor",
  "pocket-dust",
  "text-input",
  "wumpus-hunt",
];

export async function rowOf({ name, path }, folder) {
  const args = [BIN, "explore", path, "--seconds", "30", "--out", join(folder, name), "--json"];
  const { crashes } = JSON.parse(spawnSync(process.execPath, args, { encoding: "utf8" }).stdout);
  const traps = crashes.filter(({ kind }) => kind !== "hang");
  let confirmed = 0;
  for (const trap of traps) {
    // A replay ends on the frame that fails. One that fails in the boot, because of its save, has no frames.
    const replay = parseReplay(readFileSync(trap.replay));
    if ((await failingFrameOnPeer(readFileSync(path), replay)) === replay.inputs.length - 1) confirmed++;
  }
  const lines = crashes.map(({ replay }) => readFileSync(replay, "utf8").match(/^\d/gm)?.length ?? 0);
  const shortest = crashes.length > 0 ? [crashes[0].frame, Math.min(...lines)] : ["", ""];
  return [name, traps.length, confirmed, crashes.length - traps.length, ...shortest];
}

export const describe = (rows) =>
  table(["Cartridge", "Crashes", "Fail on WASM-4 too", "Hangs", "Earliest frame", "Fewest lines"], rows);

export default async function measure({ cartridges }) {
  const chosen = cartridges.filter(({ name }) => CRASHING.includes(name));
  if (chosen.length === 0) return;
  const rows = [];
  await inTemporaryFolder(async (folder) => {
    for (const cartridge of chosen) rows.push(await rowOf(cartridge, folder));
  });
  return describe(rows);
}
