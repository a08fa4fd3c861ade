// `x_cartwheel` in a source map: the names, types and scopes of a game in AssemblyScript. host/toolchain/symbols/
// writes it, and the rest of this folder reads it. Version 1 had only `functions`, `variables` and classes' fields.
//
// A type is written as its name: a number type such as `u8`, `usize`, a key of `enums`, or a key of `classes` for a
// reference. A key that ends as in `Point@2` is that of a second type with the same name.

export const SYMBOLS_VERSION = 2;

export interface GlobalSymbol {
  /** A static field or a member of a namespace has its owner first, as in `Bat.count`. */
  name: string;
  file: string;
  type: string;
  /** The index of the wasm global that holds it. */
  global?: number;
  /** Or else the fixed address that it holds. */
  address?: number;
}

export interface ClassSymbol {
  size: number;
  /** Those that it inherits too. */
  fields: { name: string; type: string; offset: number }[];
  /** What the header of an object holds, where that is needed to tell it from its relatives. */
  id?: number;
  /** All that extend or implement it. */
  subclasses?: string[];
  /** The library's container that it is or extends, and the types that it holds. */
  container?: string;
  typeArguments?: string[];
}

/** A constant is a number in a string, which keeps all 64 bits. Null is a value that the optimiser removed. */
export type FoldedSymbol = [name: string, type: string, value: string | null, isMutable?: 1];

/** It is in a wasm local, or is a constant, or was removed. */
type Held = number | string | null;

/** `until` is the last offset in the cartridge at which its wasm local is sure to hold it still. */
export type ArgumentSymbol = [name: string, type: string, held: Held, until?: number];

/** Its block runs from `start` to `end` of its function's file, and it has a value from `set` on. */
export type LocalSymbol = [name: string, type: string, held: Held, start: number, set: number, end: number];

/** A function of the source. `file` is an index into the map's sources. */
export type RoutineSymbol = [name: string, file: number, parameters: ArgumentSymbol[], locals: LocalSymbol[]];

/** One copy of a routine in the cartridge. One that was inlined has the copy that called it, and where. */
export type CopySymbol = [routine: number, caller?: number, line?: number, column?: number];

export interface Symbols {
  version: number;
  /** By function index, imports included. */
  functions: string[];
  /** The globals that have a place in the cartridge. */
  variables: GlobalSymbol[];
  /** By file, those that have none. */
  folded: Record<string, FoldedSymbol[]>;
  /** For a name that several files declare, the files that import each, by `FILE:NAME`. */
  importers: Record<string, string[]>;
  classes: Record<string, ClassSymbol>;
  enums: Record<string, Record<string, number>>;
  routines: RoutineSymbol[];
  copies: CopySymbol[];
  /**
   * Written as a source map's `mappings`, with a segment wherever a statement begins or another copy takes over. The
   * fifth number is twice the copy's index, plus 1 for a statement.
   */
  places: string;
}

/** A line and a column as one number, so that they can be compared. */
export const positionOf = (line: number, column: number): number => line * 1000 + Math.min(column, 999);

type Check = (value: unknown) => boolean;

const text: Check = (value) => typeof value === "string";
const whole: Check = Number.isInteger;
const optional =
  (check: Check): Check =>
  (value) =>
    value === undefined || value === null || check(value);
const listOf =
  (check: Check): Check =>
  (value) =>
    Array.isArray(value) && value.every(check);
const tableOf =
  (check: Check): Check =>
  (value) =>
    value instanceof Object && Object.values(value).every(check);
const shaped =
  (checks: Record<string, Check> | Check[]): Check =>
  (value) =>
    value instanceof Object &&
    Array.isArray(value) === Array.isArray(checks) &&
    Object.entries(checks).every(([key, check]) => check((value as Record<string, unknown>)[key]));

const held = optional((value) => text(value) || whole(value));
const maybeWhole = optional(whole);

const isSymbols = shaped({
  functions: listOf(text),
  variables: listOf(shaped({ name: text, file: text, type: text, global: maybeWhole, address: maybeWhole })),
  folded: tableOf(listOf(shaped([text, text, optional(text)]))),
  importers: tableOf(listOf(text)),
  classes: tableOf(
    shaped({
      size: whole,
      fields: listOf(shaped({ name: text, type: text, offset: whole })),
      subclasses: optional(listOf(text)),
      typeArguments: optional(listOf(text)),
    }),
  ),
  enums: tableOf(tableOf(whole)),
  routines: listOf(
    shaped([text, whole, listOf(shaped([text, text, held])), listOf(shaped([text, text, held, whole, whole, whole]))]),
  ),
  copies: listOf(shaped([whole, maybeWhole, maybeWhole, maybeWhole])),
  places: text,
});

/** Version 1 did not mark containers, but their names say what they are. */
function containerNamed(name: string): Pick<ClassSymbol, "container" | "typeArguments"> {
  const [, kind, bits] = /^(Int|Uint|Float)(\d+)(?:Clamped)?Array$/.exec(name) ?? [];
  if (kind) return { container: "ArrayBufferView", typeArguments: [kind[0].toLowerCase() + bits] };
  const [, key, value] = /^Map<([^<,]+),(.+)>$/.exec(name) ?? [];
  if (key) return { container: "Map", typeArguments: [key, value] };
  const [, container, held] = /^(String|ArrayBuffer|Array|StaticArray|Pool|Set)(?:<(.*)>)?$/.exec(name) ?? [];
  return { container, typeArguments: held ? [held] : [] };
}

function fromVersion1(old: Symbols): Symbols {
  const classes = Object.entries(old.classes ?? {}).map(([name, layout]) => [
    name,
    { ...layout, ...containerNamed(name) },
  ]);
  return {
    ...old,
    classes: Object.fromEntries(classes),
    folded: {},
    importers: {},
    enums: {},
    routines: [],
    copies: [],
    places: "",
  };
}

/** Symbols that are damaged, or of a later release, are left out. The map's lines do without them. */
export function readSymbols(found: Symbols | undefined): Symbols | undefined {
  const symbols = found?.version === 1 ? fromVersion1(found) : found?.version === SYMBOLS_VERSION ? found : undefined;
  return isSymbols(symbols) ? symbols : undefined;
}
