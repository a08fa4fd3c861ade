// Collects changes to a module and writes the result. Every change is given by offsets and function indices of the
// original, so passes need not know of each other, and a probe can record positions that the source map knows.
import { type Code, i32, list, name, op, signed, unsigned } from "./encode.js";
import { EMPTY_BLOCK, EXTERNAL_KINDS, FUNCTION_FORM, Op, Section, Type } from "./format.js";
import type { Body, FunctionUse, Module, Signature, Span } from "./module.js";
import { Reader } from "./reader.js";

interface Edit extends Span {
  /** Among edits at one offset: what follows an instruction, then what precedes the next, then a replacement. */
  rank: number;
  bytes: Code;
}

type Chunks = ArrayLike<number>[];

const SECTION_ORDER = [
  Section.type,
  Section.import,
  Section.function,
  Section.table,
  Section.memory,
  Section.tag,
  Section.global,
  Section.export,
  Section.element,
  Section.dataCount,
  Section.code,
  Section.data,
];

const sizeOf = (chunks: Chunks): number => chunks.reduce((size, chunk) => size + chunk.length, 0);

/**
 * The result has only the imports and exports that are added here, and no start or custom section. Functions that
 * `addImport` and `addFunction` return are indices of the result; `call` translates one of the original.
 */
export class Rewrite {
  readonly #edits: Edit[] = [];
  readonly #added = new Map<number, Code[]>();
  readonly #addedLocals = new Map<Body, number[]>();
  readonly #addedTypes = new Map<string, number>();
  readonly #redirects = new Map<number, number>();
  readonly #replacedCalls = new Set<FunctionUse>();
  #importedFunctions = 0;
  #hasFixedIndices = false;
  #nextEdit = 0;

  constructor(readonly module: Module) {}

  /** Inserts code before the instruction that starts at `offset`. */
  before(offset: number, bytes: Code): void {
    this.#edits.push({ start: offset, end: offset, rank: 1, bytes });
  }

  /** Inserts code after the instruction that ends at `offset`. */
  after(offset: number, bytes: Code): void {
    this.#edits.push({ start: offset, end: offset, rank: 0, bytes });
  }

  /** Replaces bytes that hold no function index. */
  replace({ start, end }: Span, bytes: Code): void {
    this.#edits.push({ start, end, rank: 2, bytes });
  }

  /** Replaces a whole `call` instruction. */
  replaceCall(use: FunctionUse, bytes: Code): void {
    this.#replacedCalls.add(use);
    this.replace({ start: use.start - 1, end: use.end }, bytes);
  }

  addLocal(body: Body, type: number): number {
    const locals = this.#addedLocals.get(body) ?? [];
    this.#addedLocals.set(body, locals);
    return body.localCount + locals.push(type) - 1;
  }

  /** Adds a mutable i32 that starts at 0. */
  addGlobal(): number {
    return this.module.globals.length + this.#add(Section.global, [Type.i32, 1, ...i32(0), Op.end]);
  }

  /** Adds a function import. They all come before `addFunction` and `call`, since each moves the bodies up by one. */
  addImport(from: string, field: string, signature: Signature): number {
    if (this.#hasFixedIndices) throw new Error("an import was added after function indices were handed out");
    const kind = EXTERNAL_KINDS.indexOf("function");
    this.#add(Section.import, [...name(from), ...name(field), kind, ...unsigned(this.#addType(signature))]);
    return this.#importedFunctions++;
  }

  /** Imports `env.memory`, of exactly one page. */
  addMemoryImport(): void {
    this.#add(Section.import, [...name("env"), ...name("memory"), EXTERNAL_KINDS.indexOf("memory"), 1, 1, 1]);
  }

  /** `code` has no final `end`. */
  addFunction(signature: Signature, code: Code, locals: readonly number[] = []): number {
    this.#hasFixedIndices = true;
    this.#add(Section.function, unsigned(this.#addType(signature)));
    const body = list(locals.map((type) => [1, type])).concat(code, Op.end);
    return this.#importedFunctions + this.module.bodies.length + this.#add(Section.code, list(body));
  }

  addExport(field: string, signature: Signature, code: Code): void {
    const index = this.addFunction(signature, code);
    this.#add(Section.export, [...name(field), EXTERNAL_KINDS.indexOf("function"), ...unsigned(index)]);
  }

  /** What follows `block` for one that takes nothing and gives `results`. */
  blockType(results: readonly number[]): Code {
    return results.length > 1 ? signed(this.#addType({ params: [], results })) : [results[0] ?? EMPTY_BLOCK];
  }

  /** Exports the module's one memory. */
  addMemoryExport(field: string): void {
    this.#add(Section.export, [...name(field), EXTERNAL_KINDS.indexOf("memory"), 0]);
  }

  /** Makes every use of an original function a use of an added one. */
  redirect(original: number, replacement: number): void {
    this.#redirects.set(original, replacement);
  }

  /** The instruction that calls a function of the original. */
  call(original: number): Code {
    return op(Op.call, this.#translate(original));
  }

  finish(): Uint8Array<ArrayBuffer> {
    this.#translateUses();
    this.#edits.sort((a, b) => a.start - b.start || a.rank - b.rank);
    let chunks: Chunks = [this.module.bytes.subarray(0, 8)];
    for (const id of SECTION_ORDER) {
      const content = this.#section(id);
      if (content.length > 0) chunks = chunks.concat([[id], unsigned(sizeOf(content))], content);
    }
    const result = new Uint8Array(sizeOf(chunks));
    let offset = 0;
    for (const chunk of chunks) {
      result.set(chunk, offset);
      offset += chunk.length;
    }
    return result;
  }

  /** Appends an entry to a section, and returns how many were appended before it. */
  #add(section: number, entry: Code): number {
    const entries = this.#added.get(section) ?? [];
    this.#added.set(section, entries);
    return entries.push(entry) - 1;
  }

  #addType({ params, results }: Signature): number {
    const entry = [FUNCTION_FORM, ...list(params), ...list(results)];
    const index = this.#addedTypes.get(entry.join()) ?? this.module.types.length + this.#add(Section.type, entry);
    this.#addedTypes.set(entry.join(), index);
    return index;
  }

  #translate(original: number): number {
    this.#hasFixedIndices = true;
    const { importedFunctions } = this.module;
    const shift = original < importedFunctions ? 0 : this.#importedFunctions - importedFunctions;
    return this.#redirects.get(original) ?? original + shift;
  }

  #translateUses(): void {
    const { functionUses, opcodes, referenced } = this.module;
    for (const use of functionUses) {
      const index = this.#translate(use.index);
      if (index !== use.index && !this.#replacedCalls.has(use)) this.replace(use, unsigned(index));
    }
    // `ref.func` needs its function declared outside the code, which a dropped export may have done.
    if (opcodes.has(Op.refFunc)) {
      this.#add(Section.element, [3, 0].concat(list([...referenced].map((index) => unsigned(this.#translate(index))))));
    }
  }

  #section(id: number): Chunks {
    const kept = id === Section.import || id === Section.export ? undefined : this.module.sections.get(id);
    const added = this.#added.get(id) ?? [];
    if (!kept) return added.length > 0 ? [unsigned(added.length), ...added] : [];
    const reader = new Reader(this.module.bytes, kept.start);
    const count = unsigned(reader.number() + added.length);
    const entries = id === Section.code ? this.#bodies() : this.#edited(reader.position, kept.end, []);
    return [count, ...entries, ...added];
  }

  #bodies(): Chunks {
    const chunks: Chunks = [];
    for (const body of this.module.bodies) {
      const reader = new Reader(this.module.bytes, body.start);
      const locals = this.#addedLocals.get(body) ?? [];
      const content = this.#edited(body.code, body.end, [
        unsigned(reader.number() + locals.length),
        this.module.bytes.subarray(reader.position, body.code),
        locals.flatMap((type) => [1, type]),
      ]);
      chunks.push(unsigned(sizeOf(content)));
      for (const chunk of content) chunks.push(chunk);
    }
    return chunks;
  }

  /** Appends a range of the original, with its edits. Ranges must come in the order of the file. */
  #edited(start: number, end: number, chunks: Chunks): Chunks {
    const { bytes } = this.module;
    let position = start;
    while (this.#nextEdit < this.#edits.length && this.#edits[this.#nextEdit].start < end) {
      const edit = this.#edits[this.#nextEdit++];
      chunks.push(bytes.subarray(position, edit.start), edit.bytes);
      position = edit.end;
    }
    chunks.push(bytes.subarray(position, end));
    return chunks;
  }
}
