#!/usr/bin/env node
// The `cartwheel` command: each subcommand is added by the file of its name.
//
// A command prints its result on standard output and all else on standard error. It refuses a wrong call by throwing a
// `UsageError`, and failures.ts turns what it throws into a message and a status. One that writes first passes its
// outputs to `guardOutputs`, and at last its files to `writeFiles`, both of ../files/.
import { createRequire } from "node:module";
import { Command } from "commander";
import { addBuild } from "./build.js";
import { addCheck } from "./check.js";
import { addDap } from "./dap.js";
import { addDebug } from "./debug.js";
import { addDev } from "./dev.js";
import { addDiff } from "./diff.js";
import { addExplore } from "./explore.js";
import { addExport } from "./export.js";
import { reportFailure, watchStandardOutput } from "./failures.js";
import { addInspect } from "./inspect.js";
import { addNew } from "./new.js";
import { printable } from "./output.js";
import { addPlay } from "./play.js";
import { addRelay } from "./relay.js";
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
addDap(program);
addTerm(program);
addRun(program);
addInspect(program);
addDiff(program);
addNew(program);
addBuild(program);
addDev(program);
addSprite(program);
addExplore(program);
addCheck(program);
addExport(program);
addRelay(program);

let running: Command | undefined;
program.hook("preAction", (_, command) => {
  running = command;
});
watchStandardOutput();
await program.parseAsync().catch((error: unknown) => {
  process.exitCode = reportFailure(error, running);
});
