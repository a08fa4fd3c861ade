// The frame rates of the cartridges of the user's folder on the emulated PicoSystem: a row for each, and a summary.
import { readFileSync } from "node:fs";
import { FRAME_RATE } from "../../../assembly/abi.js";
import { inTemporaryFolder } from "../../../host/firmware/temporary.js";
import { lacks } from "../../setup/tools.js";
import { randomInputs } from "../../support/random.js";
import { countCycles, FRAME_BUDGET } from "../frame-cycles.js";
import { median, table } from "../report.js";

const FRAMES = 300;

/** A frame that was given up counts as slower than any other, so that giving up never flatters a cartridge. */
const medianOf = ({ cycles, framesLeft }) => median([...cycles, ...Array(framesLeft).fill(Number.MAX_VALUE)]);
const isAlwaysOnTime = ({ cycles, framesLeft }) => framesLeft === 0 && Math.max(...cycles) <= FRAME_BUDGET;

function rowOf(result) {
  const { name, cycles, overflows } = result;
  const middle = medianOf(result);
  const rate = Math.floor(FRAME_RATE * Math.min(1, FRAME_BUDGET / middle));
  const speed = middle === Number.MAX_VALUE ? ["given up", "under 60"] : [middle, rate];
  return [name, cycles.length, ...speed, cycles.length > 0 ? Math.max(...cycles) : "", overflows ? "part" : "all"];
}

export function describe(results) {
  const sorted = results.toSorted((a, b) => medianOf(b) - medianOf(a) || a.name.localeCompare(b.name));
  const each = table(
    ["Cartridge", "Frames played", "Median frame, cycles", "Frames a second", "Worst frame played", "Code in RAM"],
    sorted.map(rowOf),
  );
  const holding = results.filter((result) => medianOf(result) <= FRAME_BUDGET);
  const summary = table(
    [`${results.length} cartridges`, "Count"],
    [
      [`Hold ${FRAME_RATE} frames a second in their median frame`, holding.length],
      ["Of those, in every frame", holding.filter(isAlwaysOnTime).length],
      ["Of those, given up in a later, slow scene", holding.filter(({ framesLeft }) => framesLeft > 0).length],
      ["Of those, with some code left in flash", holding.filter(({ overflows }) => overflows).length],
      ["Miss it", results.length - holding.length],
    ],
  );
  return `<details><summary>Each cartridge</summary>\n\n${each}\n\n</details>\n\n${summary}`;
}

export default async function measure({ cartridges }) {
  if (lacks("firmware") || cartridges.length === 0) return;
  const results = [];
  await inTemporaryFolder(async (folder) => {
    for (const { name, path } of cartridges) {
      results.push({ name, ...(await countCycles({ name, bytes: readFileSync(path) }, randomInputs(FRAMES), folder)) });
    }
  });
  return describe(results);
}
