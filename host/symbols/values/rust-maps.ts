// Rust's maps and sets. A set is a map whose values are empty.
import {
  checkWithin,
  type Datum,
  datumAt,
  listOf,
  partOf,
  Unreadable,
  type View,
  type Viewer,
  wordIn,
} from "./datum.js";
import { fieldNamed, genericName, nestedField, nestedWord, type Struct, targetOf } from "./fields.js";
import { numberType } from "./numbers.js";

const WORD = numberType("u32");
/** The top bit of a bucket's control byte marks it as empty or deleted. */
const VACANT = 0x80;
/** Memory is too small for a taller tree. */
const TALLEST = 8;

const viewOfEntries = (keys: Datum[], values: Datum[], isSet: boolean): View =>
  isSet ? listOf(keys) : { kind: "map", keys, values };

/** The table is hashbrown's: a control byte for each bucket, with the buckets before them in reverse order. */
export function hashViewer(type: Struct, isSet: boolean): Viewer | undefined {
  const table = nestedField(type, (field) => genericName(field.type) === "RawTable")?.type;
  const pair = table?.kind === "struct" ? table.typeArguments[0] : undefined;
  const [key, value] = [fieldNamed(pair, "__0"), fieldNamed(pair, "__1")];
  const [control, mask] = [nestedWord(type, "ctrl"), nestedWord(type, "bucket_mask")];
  if (!pair || !key || !value || !control || !mask) return undefined;
  return (datum, memory) => {
    const [start, buckets] = [wordIn(datum, control, memory), wordIn(datum, mask, memory) + 1];
    checkWithin(memory, start, buckets);
    const pairs = Array.from({ length: buckets }, (_, index) => index)
      .filter((index) => !(memory[start + index] & VACANT))
      .map((index) => datumAt(start - (index + 1) * pair.size, pair));
    const parts = (field: typeof key) => pairs.map((entry) => partOf(entry, field));
    return viewOfEntries(parts(key), parts(value), isSet);
  };
}

/** A node has keys and values. One that is above the leaves is followed by a pointer to each of its children. */
export function btreeViewer(type: Struct, isSet: boolean): Viewer | undefined {
  const root = nestedField(type, ({ name }) => name === "root");
  const some = root?.type.kind === "variants" ? root.type.variants.flatMap(({ fields }) => fields)[0] : undefined;
  const top = some && nestedField(some.type, (field) => field.type.kind === "pointer");
  const [leaf, height, size] = [targetOf(top), some && nestedWord(some.type, "height"), nestedWord(type, "length")];
  const [keys, values, length] = ["keys", "vals", "len"].map((name) => fieldNamed(leaf, name));
  if (!root || !some || !top || !leaf || !height || !size || !length) return undefined;
  if (keys?.type.kind !== "array" || values?.type.kind !== "array") return undefined;
  // Each slot is a `MaybeUninit` of what the map holds.
  const [keyType, valueType] = [keys.type.element, values.type.element].map(
    (slot) => (slot.kind === "struct" && slot.typeArguments[0]) || slot,
  );

  return (datum, memory) => {
    const found: { keys: Datum[]; values: Datum[] } = { keys: [], values: [] };
    const total = wordIn(datum, size, memory);
    let budget = memory.length;
    const visit = (node: number, level: number): void => {
      const count = wordIn(datumAt(node, WORD), length, memory);
      budget -= count + 1;
      if (level > TALLEST || budget < 0) throw new Unreadable("not valid: its nodes are no tree");
      for (let index = 0; index <= count; index++) {
        const edge = { type: WORD, offset: leaf.size + index * WORD.size };
        if (level > 0) visit(wordIn(datumAt(node, WORD), edge, memory), level - 1);
        if (index === count) return;
        found.keys.push(datumAt(node + keys.offset + index * keyType.size, keyType));
        found.values.push(datumAt(node + values.offset + index * valueType.size, valueType));
      }
    };
    const reference = partOf(partOf(datum, root), some);
    if (total > 0) visit(wordIn(reference, top, memory), wordIn(reference, height, memory));
    if (found.keys.length !== total) throw new Unreadable("not valid: its nodes do not hold its length");
    return viewOfEntries(found.keys, found.values, isSet);
  };
}
