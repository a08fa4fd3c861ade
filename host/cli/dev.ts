// `cartwheel dev`: the debugger, with a new build on each save.
import { existsSync, statSync } from "node:fs";
import type { Command } from "commander";
import { WriteError } from "../files/write-error.js";
import { Builder } from "../toolchain/builder.js";
import { untilChanged } from "../toolchain/stamps.js";
import { finishBuild, openGame } from "./building.js";
import { serveDebugger } from "./debug-server.js";
import { devCartridge } from "./dev-cartridge.js";
import { nameOfProject } from "./game-name.js";
import { UsageError, warn } from "./output.js";
import { addServerFlags, type ServerFlags } from "./serving.js";

/** The page gets its build from memory, so a file that cannot be written is no reason to stop. */
function warnOfWrite(error: unknown): void {
  if (!(error instanceof WriteError)) throw error;
  warn(`${error.message.replace(/\.$/, "")}. The page has the new build all the same.`);
}

interface DevFlags extends ServerFlags {
  release?: boolean;
  exec?: string;
}

const EXAMPLES = `
Examples:
  cartwheel dev my-game
  cartwheel dev --port 8000 --no-open
  cartwheel dev build/cart.wasm --exec "make DEBUG=1"`;

/** Whether `path` is a cartridge and not a game's folder. It refuses the flags that do not go with what it is. */
function isCartridge(path: string, { exec, release }: DevFlags): boolean {
  const isFolder = existsSync(path) && statSync(path).isDirectory();
  const isWasm = !isFolder && /\.wasm$/i.test(path);
  if (exec !== undefined && !isWasm) {
    throw new UsageError(
      "--exec needs the .wasm file that it builds, as in: cartwheel dev build/cart.wasm --exec make",
    );
  }
  if (exec?.trim() === "") throw new UsageError("--exec needs a command, such as make");
  if (isWasm && release)
    throw new UsageError("--release is for a game's folder. A .wasm file is built by its own command.");
  if (isWasm && exec === undefined && !existsSync(path)) {
    throw new UsageError(`there is no file "${path}". To build it, add --exec and the command.`);
  }
  return isWasm;
}

export function addDev(program: Command): void {
  addServerFlags(program.command("dev"))
    .description("open a game in the debugger, and rebuild it on each save of code or art")
    .argument("[dir]", "the game's folder, or the .wasm file that another toolchain builds", ".")
    .option("--exec <command>", "build that .wasm file with this command, on each save")
    .option("--release", "make release builds, not debug builds")
    .addHelpText("after", EXAMPLES)
    .action(async (folder: string, flags: DevFlags) => {
      if (isCartridge(folder, flags)) return devCartridge(folder, flags.exec, flags);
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
