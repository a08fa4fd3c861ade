// Reads a source map, and the symbols that our toolchain puts in it, into a `Program`. A map without symbols gives only
// lines. Symbols of version 1 add the globals, and those of version 2 add statements, locals and inlined calls.
import type { Module } from "../../wasm/module.js";
import type { Program, Statement, Variable } from "../program.js";
import type { SourceMap } from "../source-map.js";
import { MappedLines } from "./lines.js";
import { Places } from "./places.js";
import { SymbolTypes } from "./types.js";
import { globalsOf } from "./variables.js";

export function mappedProgram(map: SourceMap, module: Module, nameOf: (index: number) => string): Program {
  const { symbols } = map;
  const lines = new MappedLines(map, module, nameOf);
  const types = symbols && new SymbolTypes(symbols);
  const places = symbols?.places && types ? new Places(map, symbols, types, lines) : undefined;
  let statements: Statement[] | undefined;
  let globals: Variable[] | undefined;
  return {
    files: map.files,
    statements: () => (statements ??= places?.statements() ?? lines.lineStarts()),
    scopesAt: (offset) =>
      places?.scopesAt(offset) ?? lines.sitesAt(offset).map((site) => ({ site, variables: () => [] })),
    globals: () => (globals ??= symbols && types ? globalsOf(symbols, types) : []),
    enums: () => Object.keys(symbols?.enums ?? {}).map((key) => (types as SymbolTypes).named(key)),
    sitesAt: (offset) => lines.sitesAt(offset),
    entryOf: (body) => lines.entryOf(body),
  };
}
