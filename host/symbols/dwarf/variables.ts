// Turns the entries of arguments, locals and globals into `Variable`s.
import { dataSegments } from "../../wasm/data-segments.js";
import type { Module, Span } from "../../wasm/module.js";
import { Named, readNames } from "../names.js";
import type { DataType, Variable } from "../program.js";
import { At, Tag } from "./codes.js";
import type { Entry } from "./entry.js";
import { linkageName, pathOf } from "./entry-names.js";
import { evaluate, REMOVED } from "./evaluate.js";
import { type Operation, type Piece, readExpression } from "./expression.js";
import type { FileTable } from "./files.js";
import { readList } from "./lists.js";
import { constantOf, isSigned } from "./members.js";
import { ReusedLocals } from "./reused-locals.js";
import { seenThrough, type Types } from "./types.js";
import { type Unit, unitOf } from "./unit.js";

/** Where a variable is while the program is within a span of code. */
interface Placement extends Span {
  pieces: Piece[];
}

const ALWAYS: Span = { start: 0, end: Number.POSITIVE_INFINITY };

const isThere = ({ operations }: Piece): boolean =>
  operations.length > 0 && operations.every(({ is }) => is !== "unknown");

export class Variables {
  readonly #types: Types;
  readonly #files: FileTable;
  readonly #readOnly?: Span;
  readonly #placements = new Map<Entry, Placement[]>();
  readonly #reused: ReusedLocals;

  constructor(module: Module, types: Types, files: FileTable) {
    this.#readOnly = readOnlyData(module);
    this.#reused = new ReusedLocals(module);
    this.#types = types;
    this.#files = files;
  }

  /** The expression for the frame of the wasm function that `entry` describes. */
  frameBase(entry: Entry, offset: number): Operation[] {
    return this.#piecesAt(entry, At.frameBase, offset)[0]?.operations ?? [];
  }

  /** A variable as it is at one instruction. Undefined for one with no name, which the compiler made up. */
  at(entry: Entry, offset: number, frameBase: Operation[]): Variable | undefined {
    const { name } = entry;
    if (!name) return undefined;
    const type = this.#types.of(entry.type);
    const pieces = entry.has(At.location) ? this.#piecesAt(entry, At.location, offset) : constantIn(entry, type);
    const operations = pieces.flatMap((piece) => piece.operations);
    const usesFrame = operations.some(({ is }) => is === "frameBase");
    const reads = usesFrame ? operations.concat(frameBase) : operations;
    return {
      name,
      type,
      isArgument: entry.tag === Tag.parameter,
      locals: [...new Set(reads.flatMap((operation) => (operation.is === "local" ? operation.index : [])))],
      find: (stopped) => {
        if (pieces.length > 0) return evaluate(pieces, type.size, stopped, frameBase);
        return type.size === 0 && type.kind !== "opaque" && type.kind !== "array" ? { bytes: [] } : REMOVED;
      },
    };
  }

  /** Those of the game's own files, and those of a library's that the game's units hold. Each comes once. */
  globals(units: Unit[]): Variable[] {
    const found = new Map<string, { variable: Variable; isThere: boolean }>();
    for (const unit of units) {
      for (const entry of unit.entries.values()) {
        const global = entry.tag === Tag.variable && unit.attempt(() => this.#global(entry));
        // Several units can describe one global, and only one of them may know where it is.
        if (global && !found.get(global.key)?.isThere) found.set(global.key, global);
      }
    }
    return Array.from(found.values(), ({ variable }) => variable);
  }

  #global(entry: Entry): { key: string; variable: Variable; isThere: boolean } | undefined {
    if (entry.has(At.declaration) || entry.has(At.abstractOrigin)) return undefined;
    const isInFunction = entry.parent?.tag !== Tag.namespace && entry.parent?.tag !== Tag.compileUnit;
    const hasExpression = entry.attribute(At.location)?.value instanceof Uint8Array;
    if (isInFunction && !hasExpression) return undefined;
    const pieces = this.#piecesAt(entry, At.location, 0);
    if (isInFunction && !isStatic(pieces)) return undefined;
    const file = this.#files.declaring(entry);
    const hasValue = entry.has(At.constValue) || pieces.some(isThere);
    const variable = file && (hasValue || !file.library) ? this.at(entry, 0, []) : undefined;
    if (!file || !variable) return undefined;
    const path = unitOf(entry).language === "zig" ? (linkageName(entry)?.split(".").slice(0, -1) ?? []) : pathOf(entry);
    const isConstant = this.#isConstant(entry, pieces);
    const key = [file.name, entry.holder(At.declLine).number(At.declLine), ...path, variable.name].join("\n");
    return { key, variable: { ...variable, path, file: file.name, isConstant }, isThere: hasValue };
  }

  #isConstant(global: Entry, pieces: Piece[]): boolean {
    // Zig lists the constants that it has worked out while compiling, with neither a place nor a value.
    if (!global.has(At.location)) return global.has(At.constValue) || unitOf(global).language === "zig";
    const [first] = isStatic(pieces) ? pieces[0].operations : [];
    const { start = 0, end = 0 } = this.#readOnly ?? {};
    return isConst(global.type) || (first?.is === "constant" && first.value >= start && first.value < end);
  }

  #piecesAt(entry: Entry, attribute: number, offset: number): Piece[] {
    const placements = this.#placements.get(entry) ?? unitOf(entry).attempt(() => placementsOf(entry, attribute)) ?? [];
    this.#placements.set(entry, placements);
    const placement = placements.find(({ start, end }) => offset >= start && offset < end);
    if (!placement) return [];
    // A location with no span holds from the start of its scope, which only for an argument is that of the function.
    const isArgument = entry.tag === Tag.parameter && entry.parent?.tag === Tag.function;
    const isDated = isArgument || placement.end !== ALWAYS.end;
    return isDated ? this.#reused.intact(placement.pieces, placement.start, offset) : placement.pieces;
  }
}

/** Rust and Zig do not mark a constant as one, but the linker puts them all in one segment. */
function readOnlyData(module: Module): Span | undefined {
  const [index = -1] = [...readNames(module, Named.data)].find(([, name]) => name === ".rodata") ?? [];
  const { address, size = 0 } = dataSegments(module)[index] ?? {};
  return address === undefined ? undefined : { start: address, end: address + size };
}

function placementsOf(entry: Entry, name: number): Placement[] {
  const { unit } = entry;
  const attribute = entry.attribute(name);
  if (!attribute) return [];
  if (attribute.value instanceof Uint8Array) return [{ ...ALWAYS, pieces: readExpression(unit, attribute.value) }];
  const items = readList(unit, attribute, "locations");
  return items.map(({ start, end, expression }) => ({ start, end, pieces: readExpression(unit, expression) }));
}

/** Whether it is at one address whatever is running. */
const isStatic = (pieces: Piece[]): boolean =>
  pieces.length > 0 && pieces.every(({ operations }) => operations.length === 1 && operations[0].is === "constant");

/** An array of constants is constant too. */
function isConst(type: Entry | undefined): boolean {
  const { core, isConst } = seenThrough(type);
  return isConst || (core?.tag === Tag.array && seenThrough(core.type).isConst);
}

/** The value of a variable that the compiler has replaced by a constant. */
function constantIn(variable: Entry, type: DataType): Piece[] {
  const entry = variable.holder(At.constValue);
  const written = entry.attribute(At.constValue)?.value;
  if (written instanceof Uint8Array) return [{ operations: [{ is: "bytes", bytes: written }] }];
  const value = type.size <= 16 ? constantOf(entry, At.constValue, { ...type, isSigned: isSigned(type) }) : undefined;
  return value === undefined ? [] : [{ operations: [{ is: "constant", value }, { is: "value" }] }];
}
