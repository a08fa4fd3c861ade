// Completes Binaryen's source map with all that a debugger needs to work from the map alone.
import { decodedMappings, TraceMap } from "@jridgewell/trace-mapping";
import { isBindings } from "./project-kind.js";
import { type Sources, sourceName } from "./sources.js";
import type { Symbols } from "./symbols.js";

export function finishSourceMap(bare: string, files: Pick<Sources, "textOf">, symbols: Symbols): string {
  const { sources, mappings } = JSON.parse(bare) as { sources: string[]; mappings: string };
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
