// `npm run compare:boards -- FOLDER`: builds each cartridge as firmware, and plays it in QEMU beside Node.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command, Option } from "commander";
import { wholeNumber } from "../../host/cli/arguments.js";
import { printable } from "../../host/cli/output.js";
import { EMULATED_BOARD_NAMES } from "../../host/firmware/boards.js";
import { buildFirmware, measureFirmware } from "../../host/firmware/project.js";
import { figure, median } from "../bench/report.js";
import { compareWithNode } from "../support/boards.js";
import { cartridgesIn } from "../support/folder.js";
import { randomInputs } from "../support/random.js";

const MILLION = 1_000_000;

const program = new Command("npm run compare:boards --")
  .description("Compare cartridges on an emulated board with Node: pictures, samples, saves, traces and crashes.")
  .argument("<folder>", "where the .wasm files are", cartridgesIn)
  .addOption(new Option("--board <board>", "which board").choices(EMULATED_BOARD_NAMES).default("mps2-an386"))
  .option("--frames <count>", "how long to play each", wholeNumber(1, 1_000_000), 120)
  .option("--seed <number>", "which random input to play", wholeNumber(0, 2 ** 32 - 1), 1)
  .option("--patience <seconds>", "how long QEMU may take over a frame", wholeNumber(1, 3600), 120)
  .exitOverride(({ exitCode }) => process.exit(exitCode && 2))
  .parse();
const [cartridges] = program.processedArgs;
const { board, frames, seed, patience } = program.opts();

// One folder serves them all, so the cores are compiled once.
const folder = mkdtempSync(join(tmpdir(), "cartwheel-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
process.on("SIGINT", () => process.exit(130));

async function judge(name, bytes) {
  const firmware = await buildFirmware({ name, bytes }, board, folder, { jobs: 1 });
  const { flash, ram } = await measureFirmware(firmware);
  const played = compareWithNode(bytes, firmware, board, randomInputs(frames, seed), { timeLimit: patience });
  const { difference, crash, instructions } = await played.catch((error) => ({ difference: error.message }));
  if (difference) return { verdict: "differs", detail: difference };
  const [typical, worst] = [median(instructions) ?? 0, Math.max(0, ...instructions)];
  const sizes = `${figure(flash)} of flash, ${figure(ram)} of RAM`;
  const speed = `${figure(typical)} instructions in the median frame, ${figure(worst)} in the worst`;
  return { verdict: "same", detail: `${sizes}, ${speed}${crash ? `; both ${crash.message}` : ""}`, typical, worst };
}

const results = [];
for (const { name, path } of cartridges) {
  const result = await judge(name, readFileSync(path)).catch(({ message }) => ({
    verdict: "unbuilt",
    detail: message,
  }));
  results.push(result);
  console.log(printable(`${result.verdict.padEnd(8)}${name}: ${result.detail}`));
}

const count = (test) => results.filter(test).length;
const same = count(({ verdict }) => verdict === "same");
console.log(
  `\n${count(({ verdict }) => verdict !== "unbuilt")} of ${results.length} build for ${board}, ` +
    `and ${same} match Node over ${frames} frames with seed ${seed}.\n` +
    `${count(({ worst }) => worst < MILLION)} stay under a million instructions on every frame, ` +
    `and ${count(({ typical }) => typical < MILLION)} in their median frame.`,
);
process.exitCode = same === results.length ? 0 : 1;
