// What debug information says of a program, in one form for every language. A source map and DWARF are each read
// into this, and nothing else in the tree knows which of them it came from.
import type { Span } from "../wasm/module.js";
import type { Site } from "./site.js";

export interface Sized {
  /** As the source spells it, without paths: `u8`, `struct Bat`, `Vec<Bat>`. */
  name: string;
  /** In bytes. */
  size: number;
}

export interface Field {
  name: string;
  type: DataType;
  offset: number;
  /** For a bit field: its first bit, counted from the lowest at `offset`, and how many it has. */
  bits?: { start: number; count: number };
}

/** One case of an enum that carries data. With no `tag`, it is the case for every value that no other has. */
export interface Variant {
  name: string;
  tag?: bigint;
  /** Their offsets count from the start of the whole enum. */
  fields: Field[];
}

/** Types may refer to each other in a circle. Aliases and qualifiers are already seen through. */
export type DataType = Sized &
  /** `bitCount` is for an integer that does not fill its bytes. */
  (
    | { kind: "number"; encoding: "signed" | "unsigned" | "float" | "bool" | "char"; bitCount?: number }
    | { kind: "enum"; isSigned: boolean; cases: { name: string; value: bigint }[] }
    /** The source speaks of a reference as of its target: an object in AssemblyScript, `T&` in C++. */
    | { kind: "pointer"; target?: DataType; isReference?: boolean }
    | { kind: "array"; element: DataType; length?: number }
    /** A struct, a class or a union. `typeArguments` are those of a generic one, in order. */
    | {
        kind: "struct";
        fields: Field[];
        typeArguments: DataType[];
        /** Which container of AssemblyScript's library or of the SDK it is or extends, as in `Array` or `Pool`. */
        container?: string;
        /** The subclass that the object at an address is of, where the object itself tells. */
        classAt?(memory: Uint8Array, address: number): DataType | undefined;
      }
    | { kind: "variants"; tag?: Field; variants: Variant[] }
    | { kind: "opaque" }
  );

/** A stopped cartridge, as one of its running functions sees it. Locals and globals are little-endian bytes. */
export interface Stopped {
  memory: Uint8Array;
  global(index: number): Uint8Array | undefined;
  local(index: number): Uint8Array | undefined;
  /** A value on the function's operand stack, counted from the bottom. Without this, such a value is `removed`. */
  operand?(index: number): Uint8Array | undefined;
}

/** Where a value is. In `bytes`, a byte that the optimiser removed is undefined. `isUnset` marks a local yet to be set. */
export type Storage =
  | { address: number }
  | { bytes: ArrayLike<number | undefined>; global?: number }
  | { removed: true; isUnset?: boolean };

export interface Variable {
  name: string;
  /** The modules or namespaces around a global, outermost first. */
  path?: string[];
  /** The source file that declares a global. */
  file?: string;
  /** The wasm global that holds it, if one does. */
  global?: number;
  /** The files that import it, where other files declare the same name. */
  importedBy?: string[];
  type: DataType;
  isArgument?: boolean;
  /** It has one value for the whole game, so a list of the game's state leaves it out. */
  isConstant?: boolean;
  /** The wasm locals that `find` reads, so that a probe need copy out no others. */
  locals: number[];
  find(stopped: Stopped): Storage;
}

/** A function of the source that is running at some instruction. It may have been inlined into its caller. */
export interface Scope {
  /** For an outer scope, `source` is the line of the inlined call. */
  site: Site;
  /** Its arguments, and the locals that are visible there. Of two with one name, the later hides the earlier. */
  variables(): Variable[];
}

export interface SourceFile {
  name: string;
  /** A source map carries it. For DWARF it is read from the project, if it can be found. */
  text?: string;
  /** Whether it is of the SDK, a standard library or the project's `wasm4` bindings. */
  library: boolean;
  /** For DWARF, where a file of the project was when it was compiled, with `/` between its names. */
  recordedPath?: string;
}

/** An instruction at which a debugger may stop: the first of a statement. */
export interface Statement {
  /** Its byte offset in the file. */
  offset: number;
  /** An index into `files`. */
  file: number;
  line: number;
  column: number;
}

export interface Program {
  files: SourceFile[];
  /** In order of offset. They leave out a function's prologue, in which its arguments are not yet in place. */
  statements(): Statement[];
  /** The functions that are running at an instruction, innermost first. It is empty where nothing is known. */
  scopesAt(offset: number): Scope[];
  globals(): Variable[];
  /** Enums whose cases an expression may name, beyond those that some variable's type leads to. */
  enums?(): DataType[];
  /** Where a call is said to come from, innermost first, if that is not the sites of `scopesAt`. */
  sitesAt?(offset: number): Site[];
  /** Where a function is said to begin, if that is not its first statement. */
  entryOf?(body: Span): Site | undefined;
}
