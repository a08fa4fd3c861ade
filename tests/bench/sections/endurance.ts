// Whether a long run slows down or grows.
import { boot } from "cartwheel";
import { GAMES } from "../../games/support/demo.js";
import { romOf } from "../../games/support/game.js";
import { randomInputs } from "../../support/random.js";
import { table, times } from "../report.js";

const INPUTS = randomInputs(100_000);

function memoryInUse() {
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

function play(machine) {
  const start = performance.now();
  for (const input of INPUTS) machine.step(input);
  return (performance.now() - start) / 1000;
}

export default async function measure() {
  const rows = [];
  for (const name of GAMES) {
    const machine = await boot(romOf(name));
    const [first, before] = [play(machine), memoryInUse()];
    let total = first;
    for (let part = 1; part < 10; part++) total += play(machine);
    rows.push([name, first, total, times(total / first), Math.round((memoryInUse() - before) / 1024) || 0]);
  }
  return table(["Game", "100,000 frames, s", "1,000,000 frames, s", "Ratio", "Change in memory, KiB"], rows);
}
