// A compilation unit. Each of its parts is read when it is first needed, and damage to one leaves the others whole.
import { lastWhere } from "../../arrays.js";
import type { Span } from "../../wasm/module.js";
import { At, RUST_LANGUAGE, Tag } from "./codes.js";
import { type Entry, type EntryOwner, readEntries } from "./entry.js";
import type { Abbreviation } from "./forms.js";
import { type LineHeader, readLineHeader } from "./line-header.js";
import { type LineRow, type LineSequence, readSequences } from "./line-table.js";
import { rangesOf } from "./lists.js";
import { isLibrary, resolvePath, sharedFolder } from "./paths.js";
import { Damage, type Sections } from "./sections.js";
import { SpanMap } from "./span-map.js";
import type { UnitHeader } from "./unit-headers.js";

/** What a unit needs of the others. */
export interface UnitOwner {
  readonly sections: Sections;
  readonly list: Unit[];
  attempt<Result>(work: () => Result, file?: string): Result | undefined;
}

export class Unit implements EntryOwner {
  readonly sections: Sections;
  readonly version: number;
  readonly start: number;
  readonly end: number;
  /** Its children are there only once `entries` has been asked for. */
  readonly root: Entry;
  /** C stands for C++ too, and for any language that needs no care of its own. */
  readonly language: "c" | "rust" | "zig";
  /** The file that was compiled. */
  readonly path: string;
  /** What the names of its files count from: the folder that the compiler ran in, or one that also holds `path`. */
  readonly folder: string;
  readonly isLibrary: boolean;
  readonly ranges: Span[];
  readonly #all: UnitOwner;
  readonly #lineHeader?: LineHeader;
  readonly #unread: Iterable<[number, Entry]>;
  readonly #entries = new Map<number, Entry>();
  #isRead = false;
  #sequences?: LineSequence[];
  #lines?: SpanMap<LineSequence>;
  #code?: SpanMap<Entry>;

  constructor(
    all: UnitOwner,
    { version, start, end, firstEntry }: UnitHeader,
    abbreviations: Map<number, Abbreviation>,
  ) {
    [this.#all, this.sections, this.version, this.start, this.end] = [all, all.sections, version, start, end];
    const entries = readEntries(this, firstEntry, abbreviations);
    this.root = entries.next().value[1];
    this.#unread = entries;
    const { root } = this;
    if (root.tag !== Tag.compileUnit) throw new Damage("a unit does not begin as one");
    const isZig = root.text(At.producer)?.startsWith("zig");
    this.language = isZig ? "zig" : root.number(At.language) === RUST_LANGUAGE ? "rust" : "c";
    const compileFolder = resolvePath(root.text(At.compileFolder) ?? "");
    // Rust splits a crate into units with names such as `src/lib.rs/@/cart.1234-cgu.0`.
    this.path = resolvePath(compileFolder, (root.text(At.name) ?? "").replace(/[/\\]@[/\\].*/, ""));
    // Zig records the folder of the main file, and not the one that it ran in.
    this.folder = sharedFolder(isZig ? compileFolder.replace(/\/src$/, "") : compileFolder, this.path);
    this.isLibrary = isLibrary(this.path);
    this.ranges = this.attempt(() => rangesOf(root)) ?? [];
    this.#lineHeader = this.attempt(() => readLineHeader(this));
  }

  /** By the number that rows and entries use. */
  get paths(): (string | undefined)[] {
    return this.#lineHeader?.paths ?? [];
  }

  /** All but the root, each after its parent. If any is damaged there are none, since the rest may be misread. */
  get entries(): Map<number, Entry> {
    if (this.#isRead) return this.#entries;
    this.#isRead = true;
    const isWhole = this.attempt(() => {
      for (const [offset, entry] of this.#unread) this.#entries.set(offset, entry);
      return true;
    });
    if (!isWhole) this.#entries.clear();
    return this.#entries;
  }

  get sequences(): LineSequence[] {
    const header = this.#lineHeader;
    this.#sequences ??= (header && this.attempt(() => readSequences(this.sections, header))) ?? [];
    return this.#sequences;
  }

  /** Gives undefined, with a warning, if `work` meets damage. */
  attempt<Result>(work: () => Result): Result | undefined {
    return this.#all.attempt(work, this.path?.slice(this.folder.length));
  }

  entryAt(offset: number): Entry {
    const { list } = this.#all;
    const unit =
      offset >= this.start && offset < this.end ? this : list[lastWhere(list, ({ start }) => start <= offset)];
    const entry = unit?.entries.get(offset);
    if (!entry) throw new Damage("it refers to an entry that is not there");
    return entry;
  }

  lineAt(offset: number): { row?: LineRow; isInPrologue: boolean } {
    this.#lines ??= new SpanMap(this.sequences.map((item) => ({ start: item.start, end: item.end, item })));
    const { rows = [], prologueEnd = 0 } = this.#lines.at(offset) ?? {};
    return { row: rows[lastWhere(rows, (row) => row.offset <= offset)], isInPrologue: offset < prologueEnd };
  }

  /** The innermost function, inlined call or block that an instruction is in. */
  codeAt(offset: number): Entry | undefined {
    const spansOf = (item: Entry) =>
      item.tag === Tag.function || item.tag === Tag.inlinedCall || item.tag === Tag.block
        ? (this.attempt(() => rangesOf(item)) ?? []).map(({ start, end }) => ({ start, end, item }))
        : [];
    this.#code ??= new SpanMap([...this.entries.values()].flatMap(spansOf));
    return this.#code.at(offset);
  }
}

/** Entries know their unit only by what they need of it. */
export const unitOf = (entry: Entry): Unit => entry.unit as Unit;
