// `npm run compare -- FOLDER`: plays each cartridge on our machine and on the peer, and reports where they part.
// The playing happens in a worker, because nothing else can stop a peer that hangs.
import { Worker } from "node:worker_threads";
import { Command } from "commander";
import { wholeNumber } from "../../host/cli/arguments.js";
import { printable } from "../../host/cli/output.js";
import { cartridgesIn } from "../support/folder.js";

const program = new Command("npm run compare --")
  .description(
    "Compare cartridges with WASM-4's web runtime: all of memory, the disk and the traces, on every frame. " +
      "Then check that seeking in each equals playing straight through.",
  )
  .argument("<folder>", "where the .wasm files are", cartridgesIn)
  .option("--frames <count>", "how long to play each", wholeNumber(1, 1_000_000), 600)
  .option("--seed <number>", "which random input to play", wholeNumber(0, 2 ** 32 - 1), 1)
  .option("--patience <seconds>", "how long a frame may take before the peer counts as hung", wholeNumber(1, 3600), 10)
  .exitOverride(({ exitCode }) => process.exit(exitCode && 2))
  .parse();
const [cartridges] = program.processedArgs;
const { frames, seed, patience } = program.opts();

/** Node 20 does not pass its TypeScript loader on to a worker, so the worker registers its own. */
const LOAD_WORKER = `import(${JSON.stringify(import.meta.resolve("tsx/esm/api"))}).then(({ register }) => {
  register();
  return import(${JSON.stringify(import.meta.resolve("./compare-worker.ts"))});
})`;

let worker;

/** Resolves to `{ verdict, detail }`. The worker sends, before each turn of the peer, what a hang there would mean. */
function judge(path) {
  worker ??= new Worker(LOAD_WORKER, { eval: true, workerData: { frames, seed } });
  return new Promise((resolve) => {
    let timer;
    const finish = (result, isWorkerLost) => {
      clearTimeout(timer);
      worker.removeAllListeners("message").removeAllListeners("error");
      if (isWorkerLost) {
        worker.terminate();
        worker = undefined;
      }
      resolve(result);
    };
    worker.on("error", (error) => finish({ verdict: "differs", detail: `the comparison failed: ${error}` }, true));
    worker.on("message", ({ result, ifSilent }) => {
      clearTimeout(timer);
      if (result) finish(result, false);
      else if (ifSilent) timer = setTimeout(finish, patience * 1000, ifSilent, true);
    });
    worker.postMessage(path);
  });
}

const counts = { same: 0, differs: 0, skipped: 0 };
for (const { name, path } of cartridges) {
  const { verdict, detail } = await judge(path);
  counts[verdict]++;
  console.log(printable(`${verdict.padEnd(8)}${name}${detail ? `: ${detail}` : ""}`));
}
await worker?.terminate();

console.log(
  `\n${counts.same} of ${cartridges.length} match over ${frames} frames with seed ${seed}. ` +
    `${counts.differs} differ, and the peer could not finish ${counts.skipped}.`,
);
process.exitCode = counts.differs > 0 ? 1 : 0;
