// `cartwheel build`: compiles a game to its cartridge.
import { type Command, Option } from "commander";
import { Builder } from "../toolchain/builder.js";
import { finishBuild, folderArgument, guardBuild, openGame } from "./building.js";
import { withProgress } from "./progress.js";

interface BuildFlags {
  debug?: boolean;
  smallest?: boolean;
}

const SEARCHING = "Searching for the smallest build";

/** A log cannot redraw a bar, so it gets a line for each quarter of the search. */
function progressInLines(): (done: number) => void {
  let due = 0;
  return (done) => {
    if (done < due) return;
    due = (Math.floor(done * 4) + 1) / 4;
    console.error(`${SEARCHING}: ${Math.floor(done * 100)}%`);
  };
}

async function build(folder: string, { debug = false, smallest }: BuildFlags): Promise<void> {
  openGame(folder);
  guardBuild(folder);
  const builder = new Builder({ folder, mode: debug ? "debug" : smallest ? "smallest" : "release" });
  const outcome = await withProgress(SEARCHING, (bar) => builder.build(bar ?? progressInLines())).finally(() =>
    builder.close(),
  );
  await finishBuild(folder, debug, outcome);
  if (!outcome.build) process.exitCode = 1;
}

export function addBuild(program: Command): void {
  program
    .command("build")
    .description("compile a game to DIR/cart.wasm")
    .addArgument(folderArgument())
    .option("--debug", "keep assertions, and have each fault name itself")
    .addOption(new Option("--smallest", "search for the last few bytes, which is slow").conflicts("debug"))
    .addHelpText(
      "after",
      "\nExamples:\n  cartwheel build my-game\n  cartwheel build --debug\n  cartwheel build --smallest",
    )
    .action(build);
}
