// The containers of AssemblyScript's standard library and of the SDK. The build says which class is which.
import type { DataType, Field } from "../program.js";
import { addressOf, type Datum, datumAt, listAt, listOf, Unreadable, type Viewer, wordIn } from "./datum.js";
import { fieldNamed, type Struct } from "./fields.js";
import { numberType } from "./numbers.js";
import { textOf } from "./text.js";

const WORD = numberType("u32");
const UTF16: DataType = { kind: "number", name: "u16", size: 2, encoding: "char" };
/** The header before an object ends with its size in bytes. */
const SIZE_IN_HEADER = { type: WORD, offset: -4 };
/** The lowest bit of the word that ends an entry of a map or a set marks it as deleted. */
const DELETED = 1;

const alignUp = (offset: number, alignment: number): number => Math.ceil(offset / alignment) * alignment;

function sizedByHeader(element: DataType) {
  return (datum: Datum, memory: Uint8Array) =>
    listAt(memory, addressOf(datum) ?? 0, Math.floor(wordIn(datum, SIZE_IN_HEADER, memory) / element.size), element);
}

/** `unit` is what `length` counts an element as. */
function row(element?: DataType, start?: Field, length?: Field, unit = 1): Viewer | undefined {
  if (!element || !start || !length) return undefined;
  return (datum, memory) =>
    listAt(memory, wordIn(datum, start, memory), Math.floor(wordIn(datum, length, memory) / unit), element);
}

/** A set has no `value`. Entries lie in the order in which they were added. */
function table(type: Struct, key?: DataType, value?: DataType): Viewer | undefined {
  const [entries, used] = [fieldNamed(type, "entries"), fieldNamed(type, "entriesOffset")];
  if (!key || !entries || !used) return undefined;
  const valueAt = alignUp(key.size, value?.size ?? 1);
  const nextAt = alignUp(valueAt + (value?.size ?? 0), WORD.size);
  const size = alignUp(nextAt + WORD.size, Math.max(key.size, value?.size ?? 0, WORD.size));
  return (datum, memory) => {
    const [start, count] = [wordIn(datum, entries, memory), wordIn(datum, used, memory)];
    if (count < 0 || start + count * size > memory.length) throw new Unreadable("not valid: it does not fit in memory");
    const live = Array.from({ length: count }, (_, index) => start + index * size).filter(
      (entry) => !(memory[entry + nextAt] & DELETED),
    );
    const keys = live.map((entry) => datumAt(entry, key));
    return value ? { kind: "map", keys, values: live.map((entry) => datumAt(entry + valueAt, value)) } : listOf(keys);
  };
}

export function assemblyScriptViewer(type: Struct): Viewer | undefined {
  const [first, second] = type.typeArguments;
  const field = (name: string) => fieldNamed(type, name);
  switch (type.container) {
    case "String":
      return (datum, memory) => textOf(sizedByHeader(UTF16)(datum, memory), memory);
    case "ArrayBuffer":
      return sizedByHeader(numberType("u8"));
    case "StaticArray":
      return first && sizedByHeader(first);
    case "Array":
      return row(first, field("dataStart"), field("length_"));
    case "ArrayBufferView":
      return row(first ?? numberType("u8"), field("dataStart"), field("byteLength"), first?.size);
    case "Map":
      return second && table(type, first, second);
    case "Set":
      return table(type, first);
    case "Pool":
      // A pool holds the objects themselves, where other containers hold references.
      return row(first?.kind === "pointer" ? first.target : undefined, field("first"), field("count"));
    case "List": {
      const count = field("count");
      if (!count || !first) return undefined;
      return (datum, memory) => {
        const { length, at } = listAt(memory, (addressOf(datum) ?? 0) + WORD.size, wordIn(datum, count, memory), WORD);
        return { kind: "list", length, at: (index) => ({ ...at(index), type: first }) };
      };
    }
    default:
      return undefined;
  }
}
