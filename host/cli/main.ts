#!/usr/bin/env node
// The `cartwheel` command: each file beside this one adds a subcommand.
import { createRequire } from "node:module";
import { Command, CommanderError } from "commander";
import { FirmwareError } from "../firmware/firmware-error.js";
import { ReplayError } from "../replay/replay.js";
import { CartError } from "../wasm/cart-error.js";
import { addBuild } from "./build.js";
import { addCheck } from "./check.js";
import { addDebug } from "./debug.js";
import { addDev } from "./dev.js";
import { addDiff } from "./diff.js";
import { addExport } from "./export.js";
import { addInspect } from "./inspect.js";
import { addNew } from "./new.js";
import { printable, UsageError } from "./output.js";
import { addPlay } from "./play.js";
import { addRun } from "./run.js";
import { addSprite } from "./sprite.js";
import { addTerm } from "./term.js";

const program = new Command("cartwheel")
  .description("A tiny game console whose games are WebAssembly cartridges.")
  .version(createRequire(import.meta.url)("cartwheel/package.json").version)
  .addHelpText("after", "\nExamples:\n  cartwheel play\n  cartwheel new my-game\n  cartwheel build --help")
  .configureOutput({ outputError: (message, write) => write(printable(message.replace(/^error:/, "cartwheel:"))) })
  .exitOverride();

addPlay(program);
addDebug(program);
addTerm(program);
addRun(program);
addInspect(program);
addDiff(program);
addNew(program);
addBuild(program);
addDev(program);
addSprite(program);
addCheck(program);
addExport(program);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else if (
    error instanceof CartError ||
    error instanceof UsageError ||
    error instanceof FirmwareError ||
    error instanceof ReplayError
  ) {
    console.error(`cartwheel: ${printable(error.message)}`);
    process.exitCode = error instanceof CartError && error.kind !== "invalid" ? 1 : 2;
  } else {
    throw error;
  }
}
