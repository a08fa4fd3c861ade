// Reads DWARF 4 and 5, as clang, Rust and Zig write it for wasm32, into a `Program`.
//
// `readDwarf(module, options)` reads only the head of each compilation unit and the names of its files. A unit's lines
// and entries are read when a question first falls in it, so most of a standard library never is. Code that the linker
// dropped is left out. A value that cannot be known at an instruction is `removed`.
//
// It trusts nothing and never throws. Damage costs the part of the unit that it is in, and `warn` hears of it when that
// part is first read. Time and memory are in proportion to the size of the sections, whatever they hold.
//
// It does not read debug information that is in a separate file, types in units of their own, or macros. It reads no
// source file either: sources/sources.ts finds those, and they come back in `options`.
import { lastWhere } from "../../arrays.js";
import type { Module } from "../../wasm/module.js";
import type { DataType, Program, Statement, Variable } from "../program.js";
import { Tag } from "./codes.js";
import { FileTable } from "./files.js";
import { Scopes } from "./scopes.js";
import { Sections } from "./sections.js";
import { findStatements } from "./statements.js";
import { Types } from "./types.js";
import { Units } from "./units.js";
import { Variables } from "./variables.js";

export interface DwarfOptions {
  /** The texts of source files, by `SourceFile.name`. */
  sources?: Record<string, string>;
  /** Names a wasm function that has lines but no entry. */
  functionName?(index: number): string;
  warn?(message: string): void;
}

/** Undefined for a module that has no DWARF. */
export function readDwarf(module: Module, options: DwarfOptions = {}): Program | undefined {
  if (!module.customSections.has(".debug_info")) return undefined;
  const { sources, functionName = (index) => `function ${index}`, warn = () => {} } = options;
  const units = new Units(new Sections(module), warn);
  const gameUnits = units.list.filter(({ isLibrary }) => !isLibrary);
  const files = new FileTable(units.list, sources ?? {});
  const types = new Types(gameUnits);
  const variables = new Variables(module, types, files);
  const scopes = new Scopes(files, variables);
  let statements: Statement[] | undefined;
  let globals: Variable[] | undefined;
  let enums: DataType[] | undefined;

  const findEnums = (): DataType[] =>
    gameUnits
      .filter(({ language }) => language === "c")
      .flatMap((unit) => [...unit.entries.values()].filter(({ tag }) => tag === Tag.enumeration).map(types.of));

  return {
    files: files.list,
    statements: () => (statements ??= findStatements(module, units, files)),
    globals: () => (globals ??= variables.globals(gameUnits)),
    enums: () => (enums ??= findEnums()),
    scopesAt(offset) {
      const unit = units.at(offset);
      const body = module.bodies[lastWhere(module.bodies, ({ start }) => start <= offset)];
      return unit && body ? scopes.at(unit, offset, () => functionName(body.index)) : [];
    },
  };
}
