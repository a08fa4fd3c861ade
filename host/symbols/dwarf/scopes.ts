// The functions of the source that are running at an instruction, and the variables that each can see there.
import type { Scope, SourceFile, Variable } from "../program.js";
import type { Site } from "../site.js";
import { At, Tag } from "./codes.js";
import type { Entry } from "./entry.js";
import { functionName } from "./entry-names.js";
import type { FileTable } from "./files.js";
import type { Unit } from "./unit.js";
import type { Variables } from "./variables.js";

interface SourcePlace {
  file?: SourceFile;
  line: number;
  column: number;
}

/** A function or an inlined call, and then its blocks that hold the instruction, outermost first. */
type Nest = Entry[];

const isVariable = ({ tag }: Entry): boolean => tag === Tag.parameter || tag === Tag.variable;

/** Innermost first. The last is that of the wasm function itself. */
function nestsAround(innermost: Entry | undefined): Nest[] {
  const nests: Nest[] = [];
  let nest: Nest = [];
  for (let entry = innermost; entry; entry = entry.parent) {
    nest.unshift(entry);
    if (entry.tag !== Tag.inlinedCall && entry.tag !== Tag.function) continue;
    nests.push(nest);
    nest = [];
    if (entry.tag === Tag.function) return nests;
  }
  return [];
}

/**
 * An inlined copy of a function lists only the variables that it kept, so the rest are taken from the function itself.
 * That also gives its arguments their order.
 */
function variablesIn(nest: Nest): Entry[] {
  const own = nest.map((block) => block.children.filter(isVariable));
  const kept = new Map(own.flat().map((entry) => [entry.reference(At.abstractOrigin), entry]));
  const all = nest.flatMap((block, index) => {
    const declared = block.reference(At.abstractOrigin)?.children.filter(isVariable) ?? [];
    return [...declared.map((entry) => kept.get(entry) ?? entry), ...own[index]];
  });
  return [...new Set(all)];
}

export class Scopes {
  readonly #files: FileTable;
  readonly #variables: Variables;
  readonly #names = new Map<Entry, string | undefined>();

  constructor(files: FileTable, variables: Variables) {
    this.#files = files;
    this.#variables = variables;
  }

  /** `plainName` gives the wasm function's name, for code that has a line but no entry. */
  at(unit: Unit, offset: number, plainName: () => string): Scope[] {
    const { row, isInPrologue } = unit.lineAt(offset);
    const nests = nestsAround(unit.codeAt(offset));
    let place: SourcePlace = { file: this.#files.at(unit, row?.file), line: row?.line ?? 0, column: row?.column ?? 0 };
    if (nests.length === 0) return row ? [{ site: siteOf(offset, plainName(), place), variables: () => [] }] : [];
    const [outermost] = nests[nests.length - 1];
    return nests.map((nest) => {
      const [entry] = nest;
      const here = place;
      place = {
        file: this.#files.at(unit, entry.number(At.callFile)),
        line: entry.number(At.callLine) ?? 0,
        column: entry.number(At.callColumn) ?? 0,
      };
      const variables = (): Variable[] => {
        const frameBase = isInPrologue ? [] : this.#variables.frameBase(outermost, offset);
        const visible = (each: Entry) => !this.#isLater(each, here) && this.#variables.at(each, offset, frameBase);
        const entries = unit.attempt(() => variablesIn(nest)) ?? [];
        return entries.flatMap((each) => unit.attempt(() => visible(each)) || []);
      };
      return { site: siteOf(offset, this.#nameOf(unit, entry) ?? plainName(), here), variables };
    });
  }

  #nameOf(unit: Unit, entry: Entry): string | undefined {
    if (!this.#names.has(entry)) this.#names.set(entry, unit.attempt(() => functionName(entry)) || undefined);
    return this.#names.get(entry);
  }

  /** A local's block begins before its declaration does, and until then its memory holds something else. */
  #isLater(variable: Entry, { file, line }: SourcePlace): boolean {
    if (variable.tag === Tag.parameter || line === 0) return false;
    return (variable.holder(At.declLine).number(At.declLine) ?? 0) > line && this.#files.declaring(variable) === file;
  }
}

function siteOf(offset: number, name: string, { file, line, column }: SourcePlace): Site {
  const site: Site = { offset, function: name };
  if (file && line > 0) site.source = { file: file.name, line, column, library: file.library };
  return site;
}
