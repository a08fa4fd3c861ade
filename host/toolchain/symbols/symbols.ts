// Writes a game's symbols: what a debugger needs to name its functions, statements, variables and classes. They travel
// in the source map, as `x_cartwheel`, so that they cost the cartridge nothing, and a build is the same with or without
// them. host/symbols/assemblyscript/symbols.ts describes the format.
//
// Start a `Journal` once the compiler has its program, and take an `Emitted` of the module before it is optimised.
// `describeBuild` then compares that with the finished module.
import {
  decodedMappings,
  encodedMappings,
  presortedDecodedMap,
  type SourceMapSegment,
  TraceMap,
} from "@jridgewell/trace-mapping";
import type binaryen from "assemblyscript/binaryen";
import { SYMBOLS_VERSION, type Symbols } from "../../symbols/assemblyscript/symbols.js";
import { sourceName } from "../sources.js";
import { bareMapOf } from "./bare-map.js";
import { Emitted } from "./emitted.js";
import { listGlobals } from "./globals.js";
import { type Journal, placeOf } from "./journal.js";
import { listPlaces, type MarkedRun } from "./places.js";
import { Routines } from "./routines.js";
import { TypeTable } from "./types.js";

export interface BuildDescription {
  /** The compiler's names for its files, and the `mappings` of a source map of them. */
  sources: string[];
  mappings: string;
  symbols: Symbols;
}

const encode = (segments: SourceMapSegment[]): string =>
  encodedMappings(presortedDecodedMap({ version: 3, sources: [], names: [], mappings: [segments] }));

/** Neighbours that differ only in their marks are one segment. */
function trueSegments(runs: MarkedRun[]): SourceMapSegment[] {
  const segments = runs.map(
    ({ offset, mark }): SourceMapSegment => (mark ? [offset, ...placeOf(mark.range)] : [offset]),
  );
  return segments.filter(
    (segment, index) => index === 0 || `${segment.slice(1)}` !== `${segments[index - 1].slice(1)}`,
  );
}

export function describeBuild(module: binaryen.Module, journal: Journal, compiled: Emitted): BuildDescription {
  const final = new Emitted(module, journal.program, compiled);
  const marked = new TraceMap(bareMapOf(module));
  const runs = (decodedMappings(marked)[0] ?? []).map(([offset, , line]) => ({
    offset,
    mark: journal.marks[line ?? -1],
  }));

  const types = new TypeTable(journal.program, compiled.constants);
  const globals = listGlobals(journal.program, compiled, final, types);
  const routines = new Routines(compiled, final, types);
  const places = encode(listPlaces(final, runs, journal, routines));
  const { functionImports, signatures } = final.module;
  const symbols: Symbols = {
    version: SYMBOLS_VERSION,
    functions: signatures.map((_, index) => functionImports[index]?.name ?? sourceName(final.functionName(index))),
    ...globals,
    classes: types.classes,
    enums: types.enums,
    routines: routines.routines,
    copies: routines.copies,
    places,
  };
  return { sources: marked.sources as string[], mappings: encode(trueSegments(runs)), symbols };
}
