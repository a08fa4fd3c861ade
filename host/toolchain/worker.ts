// The thread in which games are compiled. See builder.ts.
import { parentPort } from "node:worker_threads";
import { CartError } from "../wasm/cart-error.js";
import { prepare } from "../wasm/prepare.js";
import type { Job, Outcome } from "./builder.js";
import { compileGame } from "./compile.js";
import { BuildError } from "./problems.js";
import { readSettings } from "./settings.js";
import { Sources } from "./sources.js";

async function attempt({ folder, debug, smallest }: Job, sources: Sources): Promise<Omit<Outcome, "stamps">> {
  try {
    const onProgress = (done: number) => parentPort?.postMessage(done);
    const build = await compileGame(folder, { debug, smallest, onProgress, ...(await readSettings(sources)) }, sources);
    // A cartridge that the console would refuse is no build. Every debug build has warnings, for its `abort`.
    const { warnings } = prepare(build.bytes);
    return { build, problems: [...build.warnings, ...(debug ? [] : warnings.map((message) => ({ message })))] };
  } catch (error) {
    if (error instanceof BuildError) return { problems: error.problems };
    if (error instanceof CartError) return { problems: [{ message: error.message }] };
    throw error;
  }
}

parentPort?.on("message", async (job: Job) => {
  const sources = new Sources(job.folder);
  const report = (outcome: Omit<Outcome, "stamps">) => parentPort?.postMessage({ ...outcome, stamps: sources.stamps });
  // AssemblyScript answers a fault of its own with `process.exit`.
  const reportCrash = () =>
    report({
      crashed: true,
      problems: [{ message: "AssemblyScript's compiler crashed on this code. Write the latest change another way." }],
    });
  process.on("exit", reportCrash);
  report(await attempt(job, sources));
  process.off("exit", reportCrash);
});
