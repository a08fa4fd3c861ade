// The search behind `build --smallest`: makes a release build as small as Binaryen can, after AssemblyScript's own passes.
import binaryen from "assemblyscript/binaryen";

const ANY_SIZE = 0xffff;
/** Only short functions gain by inlining, and each trial takes time in proportion to the whole game. */
const MOST_TRIALS = 32;

const sizeOf = (module: binaryen.Module) => module.emitBinary().length;

export function forbidInlining(module: binaryen.Module, pattern: string): void {
  binaryen.setPassArgument("no-inline", pattern);
  module.runPasses(["no-inline"]);
}

/** Without the imports, so that a copy lists them in the same order. */
const functionsOf = (module: binaryen.Module) =>
  Array.from({ length: module.getNumFunctions() }, (_, index) =>
    binaryen.getFunctionInfo(module.getFunctionByIndex(index)),
  ).filter(({ body }) => body);

/** Inlines the functions at `indices` wherever they are called, and rules out inlining any other. */
function inlineOnly(module: binaryen.Module, indices: number[]): void {
  functionsOf(module).forEach(({ name }, index) => {
    if (!indices.includes(index)) forbidInlining(module, name);
  });
  const usual = binaryen.getAlwaysInlineMaxSize();
  binaryen.setAlwaysInlineMaxSize(ANY_SIZE);
  module.runPasses(["inlining-optimizing"]);
  binaryen.setAlwaysInlineMaxSize(usual);
}

/** Binaryen judges a function by its length. Only a trial on a copy shows what constant arguments would fold away. */
function inlineWhatPays(module: binaryen.Module, onProgress?: (done: number) => void): void {
  const bytes = module.emitBinary();
  const sizeWith = (indices: number[]) => {
    const copy = binaryen.readBinary(bytes);
    copy.setFeatures(module.getFeatures());
    inlineOnly(copy, indices);
    const size = sizeOf(copy);
    copy.dispose();
    return size;
  };
  const shortest = functionsOf(module)
    .map(({ body }, index) => ({ index, length: binaryen.emitText(body).split("(").length }))
    .sort((a, b) => a.length - b.length)
    .slice(0, MOST_TRIALS);
  const before = sizeWith([]);
  const paying: number[] = [];
  for (const [trial, { index }] of shortest.entries()) {
    onProgress?.(trial / shortest.length);
    if (sizeWith([index]) < before) paying.push(index);
  }
  inlineOnly(module, paying);
}

function optimizeWhileItShrinks(module: binaryen.Module): void {
  for (let last = Infinity, size = sizeOf(module); size < last; ) {
    module.optimize();
    [last, size] = [size, sizeOf(module)];
  }
}

export function shrink(module: binaryen.Module, onProgress?: (done: number) => void): void {
  onProgress?.(0);
  // A function with one caller always takes less room inside it.
  binaryen.setOneCallerInlineMaxSize(ANY_SIZE);
  binaryen.setOptimizeLevel(2);
  optimizeWhileItShrinks(module);
  inlineWhatPays(module, onProgress);
  optimizeWhileItShrinks(module);
}
