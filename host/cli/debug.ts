// `cartwheel debug`: serves the debugger, with one cartridge in it.
import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import type { Command } from "commander";
import { checkCartridge } from "../replay/replay.js";
import { formatReplay } from "../replay/text.js";
import { readSources } from "../sources/sources.js";
import { prepare } from "../wasm/prepare.js";
import { readCartridge, readSourceMap } from "./cartridge.js";
import { pageRoutes } from "./debug-server.js";
import { warn } from "./output.js";
import { readReplay } from "./replaying.js";
import { addServerFlags, type ServerFlags, serve } from "./serving.js";

/** A replay of another build is still worth debugging, so the page offers to play it. A damaged one is refused. */
async function replayFor(hash: string, path: string): Promise<string> {
  const replay = await readReplay(path);
  try {
    checkCartridge(replay, hash);
  } catch (error) {
    warn(`"${path}": ${(error as Error).message}. The page offers to play its inputs anyway.`);
  }
  return formatReplay(replay);
}

export function addDebug(program: Command): void {
  addServerFlags(program.command("debug"))
    .description("open a cartridge in the debugger: go back in time, and ask any pixel which line drew it")
    .argument("<cart>", "a cartridge file or a bundled game; its source map is the file with .map added")
    .option("--replay <file>", "open this replay, on its last frame")
    .addHelpText(
      "after",
      "\nExamples:\n  cartwheel debug snake\n  cartwheel debug my-game/cart.wasm --replay bug.replay",
    )
    .action(async (cart: string, flags: ServerFlags & { replay?: string }) => {
      const { name, path, bytes } = await readCartridge(cart);
      const { hash } = prepare(bytes);
      const { routes } = pageRoutes({
        served: () => ({ name, file: basename(path), rebuilds: false, problems: [] }),
        bytes: () => readFile(path),
        sourceMap: () => readSourceMap({ path }),
        sources: async () => readSources(path, await readFile(path)),
        replay: flags.replay === undefined ? undefined : await replayFor(hash, flags.replay),
      });
      await serve({ page: "debugger", routes }, flags);
    });
}
