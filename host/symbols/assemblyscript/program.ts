// Reads a source map, and the symbols that our toolchain puts in it, into a `Program`.
import type { Module } from "../../wasm/module.js";
import type { Program, Statement } from "../program.js";
import type { SourceMap } from "../source-map.js";
import { MappedLines } from "./lines.js";

export function mappedProgram(map: SourceMap, module: Module, nameOf: (index: number) => string): Program {
  const lines = new MappedLines(map, module, nameOf);
  let statements: Statement[] | undefined;
  return {
    files: map.files,
    statements: () => (statements ??= lines.lineStarts()),
    scopesAt: (offset) => lines.sitesAt(offset).map((site) => ({ site, variables: () => [] })),
    globals: () => [],
    sitesAt: (offset) => lines.sitesAt(offset),
    entryOf: (body) => lines.entryOf(body),
  };
}
