// The containers of Rust's standard library, and the fixed vectors of `heapless` and `arrayvec`. Each rule checks the
// fields that it needs, so a game's own type of the same name stays a plain struct.
import type { DataType, Field } from "../program.js";
import { type Datum, datumAt, type ListView, listAt, partOf, Unreadable, type Viewer, wordIn } from "./datum.js";
import { fieldNamed, genericName, nestedField, nestedWord, type Struct, targetOf } from "./fields.js";
import { numberType } from "./numbers.js";
import { btreeViewer, hashViewer } from "./rust-maps.js";
import { textOf } from "./text.js";

type ListViewer = (datum: Datum, memory: Uint8Array) => ListView;

/** Types that only hold another, and the field that it is in. */
const WRAPPERS: [RegExp, string][] = [
  [/^(Cell|RefCell|UnsafeCell|SyncUnsafeCell|ManuallyDrop|MaybeUninit)$/, "value"],
  [/^(NonNull|Unique|Pin)$/, "pointer"],
  [/^Pin$/, "__pointer"],
  [/^(NonZero|MaybeDangling)/, "__0"],
  [/^Atomic/, "v"],
  [/^(Mutex|RwLock)$/, "data"],
  [/^OnceCell$/, "inner"],
];

const isPointer = ({ type }: Field): boolean => type.kind === "pointer";

const asText =
  (units: ListViewer): Viewer =>
  (datum, memory) =>
    textOf(units(datum, memory), memory);

function row(element?: DataType, start?: Field, length?: Field): ListViewer | undefined {
  if (!element || !start || !length) return undefined;
  return (datum, memory) => listAt(memory, wordIn(datum, start, memory), wordIn(datum, length, memory), element);
}

/** `&[T]`, `&str`, and boxes and raw pointers of the same. */
function slice(type: Struct): Viewer | undefined {
  const start = fieldNamed(type, "data_ptr");
  const list = row(targetOf(start), start, fieldNamed(type, "length"));
  return list && /^(&(mut )?|\*(const|mut) |[\w:]*Box<)str\b/.test(type.name) ? asText(list) : list;
}

function fixedVector(type: DataType): ListViewer | undefined {
  const length = nestedField(type, ({ name }) => name === "len");
  const items = nestedField(type, (field) => field.type.kind === "array");
  if (!length || items?.type.kind !== "array") return undefined;
  const { element, length: capacity = 0 } = items.type;
  return (datum, memory) => {
    const count = wordIn(datum, length, memory);
    if (count > capacity) throw new Unreadable(`not valid: its length of ${count} is over its capacity`);
    const at = (index: number) => partOf(datum, { type: element, offset: items.offset + index * element.size });
    return { kind: "list", length: count, at };
  };
}

const vector = (type: Struct, element: DataType | undefined): ListViewer | undefined =>
  nestedField(type, ({ name }) => name === "buf") &&
  row(element, nestedField(type, isPointer), nestedWord(type, "len"));

/** Before Rust 1.67 it had `tail` for the first element and `head` for the end. */
function ring(type: Struct): Viewer | undefined {
  const [element, start] = [type.typeArguments[0], nestedField(type, isPointer)];
  const [head, tail, length, capacity] = ["head", "tail", "len", "cap"].map((name) => nestedWord(type, name));
  if (!element || !start || !head || !capacity || !(length ?? tail)) return undefined;
  return (datum, memory) => {
    const word = (field: Field) => wordIn(datum, field, memory);
    const slots = listAt(memory, word(start), word(capacity), element);
    const first = word(tail ?? head);
    const count = length ? word(length) : (word(head) - first + slots.length) % slots.length;
    if (!(count >= 0 && count <= slots.length)) throw new Unreadable("not valid: its length is over its capacity");
    return { kind: "list", length: count, at: (index) => slots.at((first + index) % slots.length) };
  };
}

/** `Rc` and `Arc` point at their counts, which the value follows. */
function counted(type: Struct): Viewer | undefined {
  const pointer = nestedField(type, isPointer);
  const value = fieldNamed(targetOf(pointer), "value") ?? fieldNamed(targetOf(pointer), "data");
  if (!pointer || !value) return undefined;
  return (datum, memory) => ({
    kind: "wrapper",
    inner: datumAt(wordIn(datum, pointer, memory) + value.offset, value.type),
  });
}

export function rustViewer(type: Struct): Viewer | undefined {
  const name = genericName(type);
  switch (name) {
    case "Vec":
    case "VecInner":
    case "ArrayVec":
      return vector(type, type.typeArguments[0]) ?? fixedVector(type);
    case "String":
    case "StringInner":
    case "ArrayString": {
      const bytes = vector(type, numberType("u8")) ?? fixedVector(type);
      return bytes && asText(bytes);
    }
    case "VecDeque":
      return ring(type);
    case "HashMap":
    case "HashSet":
      return hashViewer(type, name === "HashSet");
    case "BTreeMap":
    case "BTreeSet":
      return btreeViewer(type, name === "BTreeSet");
    case "Rc":
    case "Arc":
      return counted(type);
  }
  for (const [pattern, fieldName] of WRAPPERS) {
    const field = pattern.test(name) && fieldNamed(type, fieldName);
    if (field) return (datum) => ({ kind: "wrapper", inner: partOf(datum, field) });
  }
  return slice(type);
}
