// `cartwheel dev`: the debugger, with a new build on each save.
import { basename, resolve } from "node:path";
import type { Command } from "commander";
import { Builder } from "../toolchain/builder.js";
import { untilChanged } from "../toolchain/stamps.js";
import { finishBuild, folderArgument, openGame } from "./building.js";
import { serveDebugger } from "./debug-server.js";
import { addServerFlags, type ServerFlags } from "./serving.js";

export function addDev(program: Command): void {
  addServerFlags(program.command("dev"))
    .description("open a game in the debugger, and rebuild it on each save of code or art")
    .addArgument(folderArgument())
    .option("--release", "make release builds, not debug builds")
    .addHelpText("after", "\nExamples:\n  cartwheel dev my-game\n  cartwheel dev --port 8000 --no-open")
    .action(async (folder: string, flags: ServerFlags & { release?: boolean }) => {
      openGame(folder);
      const name = basename(resolve(folder));
      const debug = !flags.release;
      const builder = new Builder({ folder, mode: debug ? "live" : "release" });
      let session: Awaited<ReturnType<typeof serveDebugger>> | undefined;
      try {
        for (;;) {
          const outcome = await builder.build();
          await finishBuild(folder, debug, outcome);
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
