// The cartridges of the user's folder against the peer: a summary, the chart, and a row for each.
import { readFileSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { chart } from "../chart.js";
import { race } from "../race.js";
import { geometricMean, median, table, times } from "../report.js";

export default async function measure({ cartridges, rounds, write }) {
  const results = [];
  for (const { name, path } of cartridges) {
    const result = await race(readFileSync(path), rounds);
    if (result) results.push({ name, ...result });
    else console.error(`${JSON.stringify(name)} is left out: one of the two runtimes cannot play it`);
  }
  if (results.length === 0) return;

  results.sort((a, b) => a.ratio - b.ratio);
  const ratios = results.map(({ ratio }) => ratio);
  const mean = geometricMean(ratios);
  if (write) writeFileSync(new URL("../../../docs/speed.svg", import.meta.url), chart(results, mean));
  const each = table(
    ["Cartridge", "Frames", "Cartwheel, µs a frame", "WASM-4, µs a frame", "Speed"],
    results.map(({ name, frames, ours, peer, ratio }) => [name, frames, ours, peer, times(ratio)]),
  );
  const summary = table(
    [`${results.length} cartridges`, "Speed against WASM-4"],
    [
      ["Geometric mean", times(mean)],
      ["Median", times(median(ratios))],
      [`Slowest: ${results[0].name}`, times(ratios[0])],
      [`Fastest: ${results.at(-1).name}`, times(ratios.at(-1))],
    ],
  );
  const machine = `Measured on ${cpus()[0].model.trim()}, ${cpus().length} cores, with Node ${process.versions.node}.`;
  return `<details><summary>Each cartridge</summary>\n\n${each}\n\n</details>\n\n${summary}\n\n${machine}`;
}
