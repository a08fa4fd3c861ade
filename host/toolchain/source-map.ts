// Completes Binaryen's source map with all that a debugger needs to work from the map alone.
import { decodedMappings, TraceMap } from "@jridgewell/trace-mapping";
import type binaryen from "assemblyscript/binaryen";
import { isBindings } from "./project-kind.js";
import { type Sources, sourceName } from "./sources.js";
import type { Symbols } from "./symbols.js";

/** Binaryen's text is not JSON when a file's name has a backslash or a quote, so the names come from the module. */
function bareMapOf(module: binaryen.Module) {
  const text = module.emitBinary("cart.wasm.map").sourceMap as string;
  const { mappings } = JSON.parse(`{${text.slice(text.lastIndexOf('"mappings"'))}`) as { mappings: string };
  const sources: string[] = [];
  while (module.getDebugInfoFileName(sources.length))
    sources.push(module.getDebugInfoFileName(sources.length) as string);
  return { version: 3 as const, sources, names: [], mappings };
}

export function sourceMapOf(module: binaryen.Module, files: Pick<Sources, "textOf">, symbols: Symbols): string {
  const bare = bareMapOf(module);
  const { sources, mappings } = bare;
  const used = new Set(decodedMappings(new TraceMap(bare)).flatMap((line) => line.map((segment) => segment[1])));
  const isLibrary = (index: number) => sources[index].startsWith("~lib/") || isBindings(sources[index]);
  return JSON.stringify({
    version: 3,
    sources: sources.map(sourceName),
    sourcesContent: sources.map((name, index) => (isLibrary(index) && !used.has(index) ? null : files.textOf(name))),
    ignoreList: [...sources.keys()].filter(isLibrary),
    names: [],
    mappings,
    x_cartwheel: symbols,
  });
}
