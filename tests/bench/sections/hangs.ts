// How soon a frame that never ends is stopped, and how far the dearest real frame is from that.
import { readFileSync } from "node:fs";
import { boot } from "cartwheel";
import { FRAME_FUEL } from "../../../host/machine/limits.js";
import { HANGS } from "../../faults/hangs.js";
import { randomInputs } from "../../support/random.js";
import { figure, table } from "../report.js";

async function secondsToStop(bytes) {
  const machine = await boot(bytes);
  const start = performance.now();
  try {
    machine.step();
  } catch (error) {
    if (error.kind === "hang") return (performance.now() - start) / 1000;
  }
  throw new Error("the frame did not end as a hang");
}

async function mostFuel(bytes) {
  let most = 0;
  try {
    const machine = await boot(bytes);
    most = machine.cost.code;
    for (const input of randomInputs(600)) {
      machine.step(input);
      most = Math.max(most, machine.cost.code);
    }
  } catch (error) {
    if (error.kind === "hang") return FRAME_FUEL;
  }
  return most;
}

export default async function measure({ cartridges }) {
  const hangs = [];
  for (const [name, { bytes }] of Object.entries(HANGS)) hangs.push([name, await secondsToStop(bytes)]);
  const slowest = hangs.toSorted((a, b) => b[1] - a[1]).slice(0, 5);
  const parts = [table([`The slowest of ${hangs.length} hangs`, "Seconds to stop"], slowest)];

  let dearest;
  for (const { name, path } of cartridges) {
    const fuel = await mostFuel(readFileSync(path));
    if (fuel > (dearest?.fuel ?? 0)) dearest = { name, fuel };
  }
  if (dearest) {
    const share = figure((100 * dearest.fuel) / FRAME_FUEL);
    parts.push(`The dearest frame of ${cartridges.length} cartridges is in ${dearest.name}: ${share}% of its fuel.`);
  }
  return parts.join("\n\n");
}
