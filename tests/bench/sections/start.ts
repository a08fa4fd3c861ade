// How long a boot takes, rewriting included, beside the peer's.
import { readFileSync, statSync } from "node:fs";
import { boot } from "cartwheel";
import { bootPeer } from "../../support/peer.js";
import { runScript } from "../../support/script.js";
import { median, table } from "../report.js";
import { ROMS } from "../roms.js";

const isFull = ({ path }) => statSync(path).size >= 56 * 1024 && statSync(path).size <= 64 * 1024;

async function timeBoot(start, bytes) {
  const begun = performance.now();
  await start(bytes, { onTrace() {}, untouched: true });
  return performance.now() - begun;
}

/** Our first boot in a new process, our later ones, and the peer's later ones. */
async function timeEach({ path }, rounds) {
  const bytes = readFileSync(path);
  const times = [[], [], []];
  for (let round = 0; round < rounds; round++) {
    times[0].push(Number(runScript("tests/bench/first-boot.ts", [path]).stdout));
    times[1].push(await timeBoot(boot, bytes));
    times[2].push(await timeBoot(bootPeer, bytes));
  }
  return times.map(median);
}

export default async function measure({ cartridges, rounds }) {
  const full = [];
  for (const cartridge of cartridges.filter(isFull)) full.push(await timeEach(cartridge, rounds));
  const rows = [];
  for (const rom of ROMS) rows.push([rom.name, ...(await timeEach(rom, rounds))]);
  if (full.length > 0) {
    const columns = full[0].map((_, column) => full.map((times) => times[column]));
    rows.push([`Median of the ${full.length} from 56 to 64 KiB`, ...columns.map(median)]);
    rows.push(["Slowest of those", ...columns.map((times) => Math.max(...times))]);
  }
  return table(["Cartridge", "First boot of a process, ms", "A later boot, ms", "A later boot of WASM-4, ms"], rows);
}
