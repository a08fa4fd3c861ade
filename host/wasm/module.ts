// Reads the structure of a valid module, with the byte offset of everything that a rewrite may change.
import { EXTERNAL_KINDS, FUNCTION_FORM, Op, Section } from "./format.js";
import { Instructions } from "./instructions.js";
import { garbageCollected, unsupported } from "./reader.js";

export interface Span {
  start: number;
  end: number;
}

export interface Signature {
  params: readonly number[];
  results: readonly number[];
}

/** The size of a table or memory. The span is where it is written. */
export interface Limits extends Span {
  min: number;
  max?: number;
}

export interface Import {
  module: string;
  name: string;
  kind: (typeof EXTERNAL_KINDS)[number];
  signature?: Signature;
  limits?: Limits;
}

/** A function that the module defines. The span starts at its declaration of locals. */
export interface Body extends Span {
  index: number;
  signature: Signature;
  /** The offset of its first instruction. */
  code: number;
  /** Parameters included. */
  localCount: number;
  /** The functions that it calls by index. */
  calls: number[];
  callsIndirectly: boolean;
}

/** A place where a function's index is written. */
export interface FunctionUse extends Span {
  index: number;
}

export interface Module {
  bytes: Uint8Array;
  /** The content of each standard section, by id. */
  sections: Map<number, Span>;
  /** The content of each custom section, by name. */
  customSections: Map<string, Span>;
  types: Signature[];
  imports: Import[];
  /** The imports that are functions, by function index. */
  functionImports: Import[];
  /** The signature of every function: the imported ones, then the bodies. */
  signatures: Signature[];
  /** How many functions are imported, which is also the index of the first body. */
  importedFunctions: number;
  bodies: Body[];
  /** The tables, memories and globals that it defines. */
  tables: Limits[];
  memories: Limits[];
  globals: { type: number; mutable: boolean }[];
  exportedFunctions: Map<string, number>;
  start?: number;
  /** Every function index in code, element segments and the initial values of globals. */
  functionUses: FunctionUse[];
  /** The functions that can reach a table, and so an indirect call. */
  referenced: Set<number>;
  /** Every `memory.grow` instruction. */
  growths: Span[];
  /** Every opcode that it uses. */
  opcodes: Set<number>;
}

export function readModule(bytes: Uint8Array): Module {
  return new ModuleReader(bytes, 8).read();
}

class ModuleReader extends Instructions {
  readonly #module: Module = {
    bytes: this.bytes,
    sections: new Map(),
    customSections: new Map(),
    types: [],
    imports: [],
    functionImports: [],
    signatures: [],
    importedFunctions: 0,
    bodies: [],
    tables: [],
    memories: [],
    globals: [],
    exportedFunctions: new Map(),
    functionUses: [],
    referenced: new Set(),
    growths: [],
    opcodes: new Set(),
  };

  read(): Module {
    while (this.position < this.bytes.length) {
      const id = this.byte();
      const size = this.number();
      const end = this.position + size;
      if (id === Section.custom) {
        this.#module.customSections.set(this.name(), { start: this.position, end });
      } else {
        this.#module.sections.set(id, { start: this.position, end });
        if (id === Section.start) this.#module.start = this.number();
        else if (id < Section.data) for (let count = this.number(); count > 0; count--) this.#readEntry(id);
      }
      this.position = end;
    }
    return this.#module;
  }

  #readEntry(section: number): void {
    const module = this.#module;
    switch (section) {
      case Section.type:
        if (this.byte() !== FUNCTION_FORM) throw garbageCollected();
        module.types.push({ params: this.list(() => this.type()), results: this.list(() => this.type()) });
        break;
      case Section.import:
        module.imports.push(this.#readImport());
        break;
      case Section.function:
        module.signatures.push(module.types[this.number()]);
        break;
      case Section.table:
        module.tables.push(this.#readTable());
        break;
      case Section.memory:
        module.memories.push(this.#readLimits());
        break;
      case Section.global:
        module.globals.push({ type: this.type(), mutable: this.byte() === 1 });
        this.#readConstant();
        break;
      case Section.export:
        this.#readExport();
        break;
      case Section.element:
        this.#readElementSegment();
        break;
      case Section.code:
        module.bodies.push(this.#readBody(module.importedFunctions + module.bodies.length));
    }
  }

  #readImport(): Import {
    const entry: Import = { module: this.name(), name: this.name(), kind: EXTERNAL_KINDS[this.byte()] };
    if (entry.kind === "function") {
      entry.signature = this.#module.types[this.number()];
      this.#module.signatures.push(entry.signature);
      this.#module.importedFunctions = this.#module.functionImports.push(entry);
    } else if (entry.kind === "memory") {
      entry.limits = this.#readLimits();
    } else if (entry.kind === "table") {
      entry.limits = this.#readTable();
    } else {
      this.type(); // a global's type and mutability, or a tag's attribute and type
      this.number();
    }
    return entry;
  }

  #readTable(): Limits {
    if (this.type() === 0x40) throw unsupported("a table with an initial value");
    return this.#readLimits();
  }

  #readLimits(): Limits {
    const start = this.position;
    const flags = this.number();
    if (flags > 1) throw unsupported(flags & 2 ? "shared memory" : "64-bit addresses");
    return { start, min: this.number(), max: flags ? this.number() : undefined, end: this.position };
  }

  #readExport(): void {
    const [name, kind, index] = [this.name(), EXTERNAL_KINDS[this.byte()], this.number()];
    if (kind === "function") this.#module.exportedFunctions.set(name, index);
  }

  #readElementSegment(): void {
    const flags = this.number();
    const [isActive, hasType, holdsExpressions] = [!(flags & 1), flags & 3, flags & 4];
    if (isActive && hasType) this.number(); // the table
    if (isActive) this.#readConstant();
    if (hasType) this.type();
    for (let count = this.number(); count > 0; count--) {
      if (holdsExpressions) this.#readConstant();
      else this.#noteReference(this.position, this.number());
    }
  }

  #readConstant(): void {
    while (this.next() !== Op.end) if (this.op === Op.refFunc) this.#noteReference(this.start + 1, this.index);
  }

  #noteReference(start: number, index: number): void {
    this.#module.functionUses.push({ start, end: this.position, index });
    this.#module.referenced.add(index);
  }

  #readBody(index: number): Body {
    const { signatures, opcodes, functionUses } = this.#module;
    const size = this.number();
    const start = this.position;
    const end = start + size;
    let localCount = signatures[index].params.length;
    for (let groups = this.number(); groups > 0; groups--) {
      localCount += this.number();
      this.type();
    }
    const code = this.position;
    const calls: number[] = [];
    let callsIndirectly = false;
    while (this.position < end) {
      const op = this.next();
      opcodes.add(op);
      if (op === Op.call || op === Op.returnCall) {
        calls.push(this.index);
        functionUses.push({ start: this.start + 1, end: this.position, index: this.index });
      } else if (op === Op.refFunc) {
        this.#noteReference(this.start + 1, this.index);
      } else if (op === Op.callIndirect || op === Op.returnCallIndirect) {
        callsIndirectly = true;
      } else if (op === Op.memoryGrow) {
        this.#module.growths.push({ start: this.start, end: this.position });
      }
    }
    return { index, signature: signatures[index], start, code, end, localCount, calls, callsIndirectly };
  }
}
