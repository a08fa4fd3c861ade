// Compiles a game on the SDK, from the index.ts of its folder, to a cartridge and its source map. It writes no file.
//
// `compileGame(folder)` resolves to a `Build`, or throws a `BuildError` whose problems each name a file and a place.
// The compiler reads every file through `Sources`, which turns art, maps and music into source with the importers of
// assets/. Its flags are in assembly/asconfig.json. wasm4-project.ts compiles a WASM-4 project in the same way, and
// builder.ts runs either on a worker thread, for the commands.
import { join } from "node:path";
import { PACKAGE_ROOT } from "../package-root.js";
import { type Build, type Compilation, type CompileOptions, runAsc } from "./asc.js";
import { leaveUnpacked, packData } from "./pack.js";
import { BuildError, distinct } from "./problems.js";
import { forbidInlining } from "./shrink.js";
import { Sources } from "./sources.js";

async function compileWith(sources: Sources, options: CompileOptions, hasHeap: boolean): Promise<Build> {
  const config = join(PACKAGE_ROOT, "assembly/asconfig.json");
  let needsHeap = false;
  const compilation: Compilation = {
    args: ["index.ts", "--config", config, "--target", options.debug ? "debug" : "release"],
    readFile: (name) => sources.read(name === "asconfig.json" ? `~lib/cartwheel/${name}` : name),
    textOf: (name) => sources.textOf(name),
    transform: sources,
    afterInitialize(program) {
      // Only the collector needs the stack, and keeping it costs code in each function that handles a reference.
      if (hasHeap) return;
      program.options.stackSize = 0;
      program.module.useShadowStack = false;
    },
    afterCompile({ module, usesHeap, address }) {
      needsHeap = usesHeap && !hasHeap;
      if (needsHeap) throw new Error("the game needs a heap");
      // Inlined, these would give every drawing call their line in the source map, not the game's.
      forbidInlining(module, "~lib/cartwheel/sdk/draw/*");
      if (options.debug) leaveUnpacked(module);
      else packData(module, address("__data_end") as number, address("__heap_base") as number);
    },
  };
  const result = await runAsc(compilation, options).catch((error: Error) => error);
  // A file that could not be imported explains whatever the compiler then made of it.
  if (sources.problems.length > 0) throw new BuildError(sources.problems);
  if (needsHeap) return compileWith(sources, options, true);
  if (result instanceof Error) throw result;
  return { ...result, warnings: distinct([...sources.warnings, ...result.warnings]) };
}

/** Compiles `index.ts` of `folder`. Throws a `BuildError`. */
export function compileGame(
  folder: string,
  options: CompileOptions = {},
  sources = new Sources(folder),
): Promise<Build> {
  return compileWith(sources, options, false);
}
