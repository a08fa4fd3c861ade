// Compiles a game's folder to a cartridge and its source map. The flags are in assembly/asconfig.json.
import { join } from "node:path";
import type { Program } from "assemblyscript";
import asc, { type Transform } from "assemblyscript/asc";
import binaryen from "assemblyscript/binaryen";
import { MEMORY_SIZE } from "../../assembly/abi.js";
import { PACKAGE_ROOT } from "../package-root.js";
import { ERROR, toProblem, WARNING } from "./diagnostics.js";
import { leaveUnpacked, packData } from "./pack.js";
import { BuildError, distinct, type Problem } from "./problems.js";
import { keepDrawingCalls, shrink } from "./shrink.js";
import { finishSourceMap } from "./source-map.js";
import { Sources } from "./sources.js";
import { constantGlobals, listSymbols } from "./symbols.js";

export interface CompileOptions {
  /** Keeps assertions and the messages of faults, and does not optimise. */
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
  /** The bytes of memory that are left after static data and any stack. */
  freeMemory: number;
  usesHeap: boolean;
  warnings: Problem[];
}

const ALLOCATOR = "~lib/cartwheel/runtime/heap/allocateBlock";

/** Appends a custom section of under 128 bytes. Coming last, it moves nothing that the source map points at. */
function withId(bytes: Uint8Array, id: string): Buffer {
  const name = "cartwheel.id";
  return Buffer.concat([
    bytes,
    Buffer.of(0, 1 + name.length + Buffer.byteLength(id), name.length),
    Buffer.from(name + id),
  ]);
}

/** Follows one run of the compiler, and takes its module when AssemblyScript has optimised it. */
class Cartridge {
  readonly #options: CompileOptions;
  readonly #usesHeap: boolean;
  #compiled!: Program;
  #module!: binaryen.Module;
  #constants = new Map<string, number>();

  constructor(options: CompileOptions, usesHeap: boolean) {
    this.#options = options;
    this.#usesHeap = usesHeap;
  }

  /** Set when the game turns out to allocate, in a run that assumed it would not. */
  needsHeap = false;

  afterInitialize(program: Program): void {
    this.#compiled = program;
    // Only the collector needs the stack, and keeping it costs code in each function that handles a reference.
    if (this.#usesHeap) return;
    program.options.stackSize = 0;
    program.module.useShadowStack = false;
  }

  afterCompile(module: binaryen.Module): void {
    this.#module = module;
    this.#constants = constantGlobals(module);
    this.needsHeap = !this.#usesHeap && module.getFunction(ALLOCATOR) !== 0;
    if (this.needsHeap) throw new Error("the game needs a heap");
    keepDrawingCalls(module);
    if (this.#options.debug) leaveUnpacked(module);
    else packData(module, this.#address("__data_end"), this.#address("__heap_base"));
  }

  #address(name: string): number {
    return this.#constants.get(`~lib/memory/${name}`) as number;
  }

  finish(files: Sources): Omit<Build, "warnings"> {
    const module = this.#module;
    const compiled = this.#compiled;
    const options = this.#options;
    const usesHeap = this.#usesHeap;
    if (options.smallest) shrink(module, options.onProgress);
    binaryen.setDebugInfo(true);
    const symbols = listSymbols(compiled, this.#constants, module.emitBinary());
    binaryen.setDebugInfo(false);
    const bytes = module.emitBinary();
    const sourceMap = finishSourceMap(module.emitBinary("cart.wasm.map").sourceMap as string, files, symbols);
    const freeMemory = MEMORY_SIZE - this.#address("__heap_base");
    return { bytes: new Uint8Array(options.id ? withId(bytes, options.id) : bytes), sourceMap, freeMemory, usesHeap };
  }
}

async function compileWith(sources: Sources, options: CompileOptions, usesHeap: boolean): Promise<Build> {
  const cartridge = new Cartridge(options, usesHeap);
  const errors: Problem[] = [];
  const warnings: Problem[] = [];
  let build: Build | undefined;
  const config = join(PACKAGE_ROOT, "assembly/asconfig.json");
  const target = options.debug ? "debug" : "release";
  const { error } = await asc.main(
    ["index.ts", "--config", config, "--target", target, "--sourceMap", "-o", "cart.wasm"],
    {
      transforms: [cartridge as unknown as Transform],
      readFile: (name) => sources.read(name === "asconfig.json" ? `~lib/cartwheel/${name}` : name),
      writeFile: () => {
        build ??= { ...cartridge.finish(sources), warnings };
      },
      reportDiagnostic: (message) => {
        if (message.category === ERROR) errors.push(toProblem(message, sources));
        if (message.category === WARNING) warnings.push(toProblem(message, sources));
      },
    },
  );
  if (sources.problems.length > 0) throw new BuildError(sources.problems);
  if (cartridge.needsHeap) return compileWith(sources, options, true);
  if (error || !build) throw new BuildError(errors.length > 0 ? distinct(errors) : [{ message: `${error?.message}` }]);
  return build;
}

/** Compiles `index.ts` of `folder`. Throws a `BuildError`. */
export function compileGame(
  folder: string,
  options: CompileOptions = {},
  sources = new Sources(folder),
): Promise<Build> {
  return compileWith(sources, options, false);
}
