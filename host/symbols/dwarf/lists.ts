// Where an entry's code is, and where a variable is over each stretch of it. Addresses become offsets in the file here.
import type { Span } from "../../wasm/module.js";
import { At, Form, TOMBSTONE, WORD_SIZE } from "./codes.js";
import { addressAt, type Entry, type EntryOwner, tableItem } from "./entry.js";
import type { Attribute } from "./forms.js";
import { Damage, type SectionReader, type Sections } from "./sections.js";

/** In a list of ranges, `expression` is empty. */
export interface ListItem extends Span {
  expression: Uint8Array;
}

const NO_EXPRESSION = new Uint8Array();

/** In version 4, an item that starts here sets the address that the later ones count from. */
const SET_BASE = 0xffffffff;

/** The kinds of item in version 5, by number. Lists of ranges have no `otherwise`, and number the later ones lower. */
const LOCATION_ITEMS = [
  ...["end", "baseIndex", "indexToIndex", "indexAndLength", "offsets"],
  ...["otherwise", "base", "addresses", "addressAndLength"],
];

const LISTS = {
  ranges: {
    oldSection: "ranges",
    section: "rnglists",
    base: At.rangeListsBase,
    kinds: LOCATION_ITEMS.filter((kind) => kind !== "otherwise"),
  },
  locations: { oldSection: "loc", section: "loclists", base: At.locationListsBase, kinds: LOCATION_ITEMS },
};

/** Undefined for code that the linker dropped. Older linkers put that at 0, where the count of functions is. */
export function spanOf({ code }: Sections, low: number, high: number): Span | undefined {
  const isThere = low > 0 && low < high && code.start + high <= code.end;
  return isThere ? { start: code.start + low, end: code.start + high } : undefined;
}

export function rangesOf(entry: Entry): Span[] {
  const list = entry.attribute(At.ranges);
  if (list) return readList(entry.unit, list, "ranges");
  const low = entry.address(At.lowPc) ?? 0;
  const span = spanOf(entry.unit.sections, low, entry.address(At.highPc) ?? low + (entry.number(At.highPc) ?? 0));
  return span ? [span] : [];
}

/** Where two items cover an instruction, the earlier counts. */
export function readList(unit: EntryOwner, { form, value }: Attribute, of: keyof typeof LISTS): ListItem[] {
  const { sections, version, root } = unit;
  const { oldSection, section, base, kinds } = LISTS[of];
  const isIndex = form === Form.rnglistx || form === Form.loclistx;
  const offset = isIndex ? tableItem(unit, section, base, Number(value)) + (root.number(base) ?? 0) : Number(value);
  const reader = sections.read(version < 5 ? oldSection : section, offset);
  const unitBase = root.address(At.lowPc) ?? 0;
  const items: ListItem[] = [];
  for (const bounds of version < 5 ? oldBounds(reader, unitBase) : newBounds(reader, unitBase, unit, kinds)) {
    sections.charge(4);
    if (!bounds) continue;
    const expression = of === "ranges" ? NO_EXPRESSION : reader.block(version < 5 ? reader.fixed(2) : reader.number());
    const span = spanOf(sections, ...bounds);
    if (span) items.push({ ...span, expression });
  }
  return items;
}

/** The addresses of each item, or nothing for one that only sets the base. */
type Bounds = Generator<[number, number] | undefined>;

function* oldBounds(reader: SectionReader, base: number): Bounds {
  for (;;) {
    const [low, high] = [reader.fixed(WORD_SIZE), reader.fixed(WORD_SIZE)];
    if (low === 0 && high === 0) return;
    // An older linker's 0 for a dropped function must not pass for a base.
    if (low === SET_BASE) base = high || TOMBSTONE;
    yield low === SET_BASE ? undefined : [base + low, base + high];
  }
}

function* newBounds(reader: SectionReader, base: number, unit: EntryOwner, kinds: string[]): Bounds {
  const indexed = (): number => addressAt(unit, reader.number());
  const address = (): number => reader.fixed(WORD_SIZE);
  const withLength = (low: number): [number, number] => [low, low + reader.number()];
  const { code } = unit.sections;
  for (let kind = kinds[reader.byte()]; kind !== "end"; kind = kinds[reader.byte()]) {
    if (kind === "baseIndex" || kind === "base") {
      base = kind === "base" ? address() : indexed();
      yield undefined;
    } else if (kind === "indexToIndex") yield [indexed(), indexed()];
    else if (kind === "indexAndLength") yield withLength(indexed());
    else if (kind === "offsets") yield [base + reader.number(), base + reader.number()];
    else if (kind === "addresses") yield [address(), address()];
    else if (kind === "addressAndLength") yield withLength(address());
    else if (kind === "otherwise") yield [1, code.end - code.start];
    else throw new Damage("a list has an item of no known kind");
  }
}
