// What a build says of itself: its source map, and the symbols that our toolchain puts in it.
import { decodedMappings, type SourceMapSegment, TraceMap } from "@jridgewell/trace-mapping";
import type { Module } from "../wasm/module.js";
import { readSymbols, type Symbols } from "./assemblyscript/symbols.js";

export interface SourceMap {
  files: { name: string; text?: string; library: boolean }[];
  /** In order of offset, which a map of WebAssembly keeps as the column on its only line. */
  segments: readonly SourceMapSegment[];
  symbols?: Symbols;
}

/** AssemblyScript's standard library, and the bindings that each WASM-4 project has a copy of. */
const LIBRARY_FILE = /^~lib\/|(^|\/)wasm4\.ts$/;

/** Throws, with the reason, for a map that is damaged or plainly of another build. */
export function readSourceMap(text: string, module: Module): SourceMap {
  let map: SourceMap;
  try {
    const json = JSON.parse(text.trim());
    const traced = new TraceMap(json);
    map = {
      files: traced.sources.map((source, index) => ({
        name: `${source}`,
        text: traced.sourcesContent?.[index]?.toString(),
        library: !!traced.ignoreList?.includes(index) || LIBRARY_FILE.test(`${source}`),
      })),
      segments: decodedMappings(traced)[0] ?? [],
      symbols: readSymbols(json.x_cartwheel),
    };
  } catch {
    throw new Error("it is damaged");
  }
  const isPastEnd = (map.segments.at(-1)?.[0] ?? 0) > module.bytes.length;
  const functions = map.symbols?.functions.length ?? module.signatures.length;
  if (isPastEnd || functions !== module.signatures.length) throw new Error("it is of another build");
  return map;
}
