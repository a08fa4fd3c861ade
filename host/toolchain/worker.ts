// The thread in which games are compiled. See builder.ts.
import { parentPort } from "node:worker_threads";
import { CartError } from "../wasm/cart-error.js";
import { prepare } from "../wasm/prepare.js";
import { writeDeclarations } from "./assets/declarations.js";
import type { Job, Outcome } from "./builder.js";
import { compileGame } from "./compile.js";
import { BuildError } from "./problems.js";
import { projectKind } from "./project-kind.js";
import { readSettings } from "./settings.js";
import { Sources } from "./sources.js";
import { compileProject } from "./wasm4-project.js";

async function attempt({ folder, mode }: Job, sources: Sources): Promise<Omit<Outcome, "stamps">> {
  const debug = mode === "debug" || mode === "live";
  const onProgress = (done: number) => parentPort?.postMessage(done);
  try {
    const options = { debug, smallest: mode === "smallest", onProgress, ...(await readSettings(sources)) };
    const build = await (projectKind(folder) === "wasm4"
      ? compileProject(folder, { ...options, target: mode === "debug" ? "debug" : "release" }, sources.stamps)
      : compileGame(folder, options, sources));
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
  const outcome = await attempt(job, sources);
  // A build that fails writes them too, since a name that the editor should complete may be why it failed.
  outcome.problems.push(...writeDeclarations(job.folder, sources.assets.declarations));
  report(outcome);
  process.off("exit", reportCrash);
});
