// Completes Binaryen's source map with all that a debugger needs to work from the map alone.
import { decodedMappings, TraceMap } from "@jridgewell/trace-mapping";
import { isBindings } from "./project-kind.js";
import { type Sources, sourceName } from "./sources.js";
import type { BuildDescription } from "./symbols/symbols.js";

export function finishSourceMap(
  { sources, mappings, symbols }: BuildDescription,
  files: Pick<Sources, "textOf">,
): string {
  const bare = new TraceMap({ version: 3, sources, names: [], mappings });
  const used = new Set(decodedMappings(bare).flatMap((line) => line.map((segment) => segment[1])));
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
