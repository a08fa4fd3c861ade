// The instructions at which a debugger may stop.
import { Instructions } from "../../wasm/instructions.js";
import type { Module } from "../../wasm/module.js";
import type { Statement } from "../program.js";
import type { FileTable } from "./files.js";
import type { Units } from "./units.js";

/** It goes by the code and not by the line tables, so that no damage to them can put a probe inside an instruction. */
export function findStatements(module: Module, units: Units, files: FileTable): Statement[] {
  const statements: Statement[] = [];
  for (const body of module.bodies) {
    let last: unknown;
    for (const code = new Instructions(module.bytes, body.code); code.position < body.end; code.next()) {
      const offset = code.position;
      const unit = units.at(offset);
      const { row, isInPrologue } = unit?.lineAt(offset) ?? {};
      if (!unit || !row || isInPrologue || row === last) continue;
      last = row;
      const file = files.indexOf(unit, row.file);
      if (!row.isStatement || row.line === 0 || file === undefined) continue;
      statements.push({ offset, file, line: row.line, column: row.column });
    }
  }
  return statements;
}
