// `cartwheel dev`: the debugger, with a new build on each save.
import type { Command } from "commander";
import { WriteError } from "../files/write-error.js";
import { Builder } from "../toolchain/builder.js";
import { untilChanged } from "../toolchain/stamps.js";
import { finishBuild, folderArgument, openGame } from "./building.js";
import { serveDebugger } from "./debug-server.js";
import { nameOfProject } from "./game-name.js";
import { warn } from "./output.js";
import { addServerFlags, type ServerFlags } from "./serving.js";

/** The page gets its build from memory, so a file that cannot be written is no reason to stop. */
function warnOfWrite(error: unknown): void {
  if (!(error instanceof WriteError)) throw error;
  warn(`${error.message.replace(/\.$/, "")}. The page has the new build all the same.`);
}

export function addDev(program: Command): void {
  addServerFlags(program.command("dev"))
    .description("open a game in the debugger, and rebuild it on each save of code or art")
    .addArgument(folderArgument())
    .option("--release", "make release builds, not debug builds")
    .addHelpText("after", "\nExamples:\n  cartwheel dev my-game\n  cartwheel dev --port 8000 --no-open")
    .action(async (folder: string, flags: ServerFlags & { release?: boolean }) => {
      openGame(folder);
      const name = nameOfProject(folder);
      const debug = !flags.release;
      const builder = new Builder({ folder, mode: debug ? "live" : "release" });
      let session: Awaited<ReturnType<typeof serveDebugger>> | undefined;
      try {
        for (;;) {
          const outcome = await builder.build();
          await finishBuild(folder, debug, outcome).catch(warnOfWrite);
          const build = outcome.build && { name, bytes: outcome.build.bytes, sourceMap: outcome.build.sourceMap };
          if (!session) session = await serveDebugger(build, flags);
          else if (build) session.rebuilt(build);
          if (!build) session.failed(outcome.problems);
          await untilChanged(outcome.stamps);
        }
      } finally {
        await Promise.all([builder.close(), session?.close()]);
      }
    });
}
