// The tree of entries in a compilation unit. An entry keeps only its place, and reads an attribute when asked for it.
import { At, Form, WORD_SIZE } from "./codes.js";
import { type Abbreviation, type Attribute, readForm } from "./forms.js";
import { Damage, SectionReader, type Sections } from "./sections.js";

/** What entries need of their unit. */
export interface EntryOwner {
  readonly sections: Sections;
  readonly version: number;
  /** Its place in `.debug_info`. */
  readonly start: number;
  readonly end: number;
  readonly root: Entry;
  /** The entry at an offset of `.debug_info`, in whichever unit. */
  entryAt(offset: number): Entry;
}

/** Code nests a few dozen deep. The limit lets every walk of the tree recurse. */
const MAX_DEPTH = 250;
/** An inlined call refers to its function, which refers to its declaration. More than a few is a circle. */
const MAX_ORIGINS = 4;

const STRING_INDICES: number[] = [Form.strx, Form.strx1, Form.strx2, Form.strx3, Form.strx4];
const ADDRESS_INDICES: number[] = [Form.addrx, Form.addrx1, Form.addrx2, Form.addrx3, Form.addrx4];
const NO_CHILDREN: Entry[] = [];

export class Entry {
  readonly children: Entry[];
  readonly #abbreviation: Abbreviation;
  readonly #valuesAt: number;

  /** Reads the entry whose attributes `reader` is at. */
  constructor(
    readonly unit: EntryOwner,
    readonly parent: Entry | undefined,
    abbreviation: Abbreviation,
    reader: SectionReader,
  ) {
    this.children = abbreviation.hasChildren ? [] : NO_CHILDREN;
    this.#abbreviation = abbreviation;
    this.#valuesAt = reader.position;
    for (const { form, constant } of abbreviation.attributes) if (constant === undefined) readForm(reader, form);
  }

  get tag(): number {
    return this.#abbreviation.tag;
  }

  /** Its name, or that of the entry that it is an instance of. */
  get name(): string | undefined {
    return this.holder(At.name).text(At.name);
  }

  get type(): Entry | undefined {
    return this.holder(At.type).reference(At.type);
  }

  /** The entry that it is an instance of, or that declares it. */
  get origin(): Entry | undefined {
    return this.reference(At.abstractOrigin) ?? this.reference(At.specification);
  }

  has(name: number): boolean {
    return this.#abbreviation.attributes.some((attribute) => attribute.name === name);
  }

  /** The first of itself and its origins that has an attribute, or else the last of them. */
  holder(name?: number): Entry {
    let entry: Entry = this;
    for (let steps = 0; steps < MAX_ORIGINS && !(name && entry.has(name)); steps++) entry = entry.origin ?? entry;
    return entry;
  }

  attribute(wanted: number): Attribute | undefined {
    if (!this.has(wanted)) return undefined;
    const reader = this.unit.sections.read("info", this.#valuesAt);
    for (const { name, form, constant } of this.#abbreviation.attributes) {
      const value = constant ?? readForm(reader, form);
      if (name === wanted) return { form, value };
    }
    return undefined;
  }

  number(name: number): number | undefined {
    const value = this.attribute(name)?.value;
    return value === undefined || value instanceof Uint8Array ? undefined : Number(value);
  }

  text(name: number): string | undefined {
    const attribute = this.attribute(name);
    return attribute && textOf(this.unit, attribute, "info");
  }

  /** Undefined too if the attribute is a plain number. */
  address(name: number): number | undefined {
    const { form = 0, value } = this.attribute(name) ?? {};
    if (form === Form.addr) return Number(value);
    return ADDRESS_INDICES.includes(form) ? addressAt(this.unit, Number(value)) : undefined;
  }

  /** Undefined too if it leads to a type unit, or if the attribute is a plain number. */
  reference(name: number): Entry | undefined {
    const { form = 0, value } = this.attribute(name) ?? {};
    if (form < Form.refAddr || form > Form.refUdata) return undefined;
    return this.unit.entryAt(Number(value) + (form === Form.refAddr ? 0 : this.unit.start));
  }
}

/** Version 5 puts offsets and addresses in tables. The unit's attribute `base` says where its part of one begins. */
export function tableItem({ sections, root }: EntryOwner, section: string, base: number, index: number): number {
  return sections.read(section, (root.number(base) ?? Number.NaN) + index * WORD_SIZE).fixed(WORD_SIZE);
}

export const addressAt = (unit: EntryOwner, index: number): number => tableItem(unit, "addr", At.addressBase, index);

/** `section` is the one that the attribute is in. */
export function textOf(unit: EntryOwner, { form, value }: Attribute, section: string): string {
  const read = (name: string, offset: number): string => unit.sections.read(name, offset).peekText();
  if (form === Form.string) return read(section, Number(value));
  if (form === Form.strp) return read("str", Number(value));
  if (form === Form.lineStrp) return read("line_str", Number(value));
  if (!STRING_INDICES.includes(form)) throw new Damage("a name is not text");
  return read("str", tableItem(unit, "str_offsets", At.stringOffsetsBase, Number(value)));
}

/** Reads a unit's entries from `offset`, and yields each with its own. The first is the root. */
export function* readEntries(
  unit: EntryOwner,
  offset: number,
  abbreviations: Map<number, Abbreviation>,
): Generator<[number, Entry]> {
  const reader = new SectionReader(unit.sections.read("info").bytes, offset, unit.end);
  const parents: Entry[] = [];
  do {
    const start = reader.position;
    const code = reader.number();
    if (code === 0 && parents.pop()) continue;
    const abbreviation = abbreviations.get(code);
    if (!abbreviation) throw new Damage("an entry is of no known kind");
    const entry = new Entry(unit, parents.at(-1), abbreviation, reader);
    entry.parent?.children.push(entry);
    if (abbreviation.hasChildren && parents.push(entry) > MAX_DEPTH) throw new Damage("it nests too deeply");
    yield [start, entry];
  } while (parents.length > 0);
}
