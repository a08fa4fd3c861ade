// Runs AssemblyScript's compiler once, with no file written, and makes a cartridge and a source map of its module.
import type { Program } from "assemblyscript";
import asc, { type Transform } from "assemblyscript/asc";
import binaryen from "assemblyscript/binaryen";
import { MEMORY_SIZE } from "../../assembly/abi.js";
import { ERROR, toProblem, WARNING, withoutEchoes } from "./diagnostics.js";
import { BuildError, distinct, type Problem } from "./problems.js";
import { DEBUG_SECTION, ID_SECTION, withSection } from "./sections.js";
import { shrink } from "./shrink.js";
import { finishSourceMap } from "./source-map.js";
import { Emitted, firstValues } from "./symbols/emitted.js";
import { Journal } from "./symbols/journal.js";
import { describeBuild } from "./symbols/symbols.js";

export interface CompileOptions {
  /** Does not optimise. A game on the SDK also keeps its assertions and the messages of its faults. */
  debug?: boolean;
  /** Searches for the last hundredth of a release build's size, which takes many times as long. */
  smallest?: boolean;
  /** Hears how far that search has got, from 0 to 1. */
  onProgress?: (done: number) => void;
  /** Names the game across its builds, so that it keeps its save. */
  id?: string;
}

export interface Build {
  bytes: Uint8Array<ArrayBuffer>;
  sourceMap: string;
  /** The bytes of memory that are left after static data and any stack, unless the game never asks where those end. */
  freeMemory?: number;
  usesHeap: boolean;
  warnings: Problem[];
}

/** What the compiler made of a game, before Binaryen optimises it. */
export interface Compiled {
  program: Program;
  module: binaryen.Module;
  usesHeap: boolean;
  /** The value of `__data_end` or `__heap_base`. */
  address(name: string): number | undefined;
}

/** What differs between a game on the SDK and a WASM-4 project. */
export interface Compilation {
  args: string[];
  readFile(name: string, base: string): Promise<string | null>;
  /** The text of a source that has been read, by the compiler's name for it. */
  textOf(name: string): string | null;
  skipsOptimizer?: boolean;
  /** More of the compiler's hooks, which run before those below. */
  transform?: object;
  afterInitialize?(program: Program): void;
  afterCompile(compiled: Compiled): void;
}

/** Those of our runtime and of AssemblyScript's own. */
const ALLOCATORS = ["~lib/cartwheel/runtime/heap/allocateBlock", "~lib/rt/tlsf/allocateBlock", "~lib/rt/stub/__alloc"];

function emit(
  module: binaryen.Module,
  journal: Journal,
  unoptimised: Emitted,
  files: Compilation,
  options: CompileOptions,
) {
  if (options.smallest) shrink(module, options.onProgress);
  binaryen.setDebugInfo(false);
  let bytes: Uint8Array = module.emitBinary();
  if (options.id) bytes = withSection(bytes, ID_SECTION, options.id);
  if (options.debug) bytes = withSection(bytes, DEBUG_SECTION, "");
  const sourceMap = finishSourceMap(describeBuild(module, journal, unoptimised), files);
  return { bytes: new Uint8Array(bytes), sourceMap };
}

/** Throws a `BuildError`. A hook may throw to end the run early. */
export async function runAsc(compilation: Compilation, options: CompileOptions): Promise<Build> {
  const errors: Problem[] = [];
  const warnings: Problem[] = [];
  let journal: Journal;
  let finish: () => Build;
  let build: Build | undefined;

  const hooks = {
    afterInitialize(program: Program): void {
      journal = new Journal(program);
      compilation.afterInitialize?.(program);
    },
    afterCompile(module: binaryen.Module): void {
      const { program } = journal;
      const constants = firstValues(module);
      const address = (name: string) => {
        const value = constants.get(`~lib/memory/${name}`);
        return value === undefined ? undefined : Number(value);
      };
      const usesHeap = ALLOCATORS.some((name) => module.getFunction(name) !== 0);
      const compiled = { program, module, usesHeap, address };
      const heapBase = compiled.address("__heap_base");
      const freeMemory = heapBase === undefined ? undefined : MEMORY_SIZE - heapBase;
      compilation.afterCompile(compiled);
      const unoptimised = new Emitted(module, program);
      finish = () => ({ ...emit(module, journal, unoptimised, compilation, options), freeMemory, usesHeap, warnings });
      if (!compilation.skipsOptimizer) return;
      build = finish();
      throw new Error("the build is finished");
    },
  };
  const { error } = await asc
    .main([...compilation.args, "--sourceMap", "-o", "cart.wasm"], {
      transforms: [compilation.transform ?? {}, hooks] as unknown as Transform[],
      readFile: compilation.readFile,
      // The compiler disposes of its module once it has written its files.
      writeFile: () => {
        build ??= finish();
      },
      reportDiagnostic: (message) => {
        if (message.category === ERROR) errors.push(toProblem(message, compilation, journal?.program));
        if (message.category === WARNING) warnings.push(toProblem(message, compilation));
      },
    })
    // It throws, and does not report, what is wrong with its configuration.
    .catch((error: Error) => ({ error }));
  if (build) return build;
  throw new BuildError(errors.length > 0 ? withoutEchoes(distinct(errors)) : [{ message: `${error?.message}` }]);
}
