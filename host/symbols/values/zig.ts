// Zig's slices, optionals, tagged unions, error unions and lists, which its debug information describes as structs.
import { listAt, numberIn, partOf, Unreadable, type View, type Viewer, wordIn } from "./datum.js";
import { fieldNamed, type Struct, targetOf, visibleFields } from "./fields.js";
import { textOrList } from "./text.js";

const NULL: View = { kind: "null", label: "null" };

function slice(type: Struct): Viewer | undefined {
  const [start, length] = [fieldNamed(type, "ptr"), fieldNamed(type, "len")];
  const element = targetOf(start);
  if (!type.name.startsWith("[") || !start || !length || !element) return undefined;
  return (datum, memory) => {
    const list = listAt(memory, wordIn(datum, start, memory), wordIn(datum, length, memory), element);
    return element.name === "u8" ? textOrList(list, memory) : list;
  };
}

function optional(type: Struct): Viewer | undefined {
  const [data, some] = [fieldNamed(type, "data"), fieldNamed(type, "some")];
  if (!type.name.startsWith("?") || !data || !some) return undefined;
  return (datum, memory) =>
    wordIn(datum, some, memory) ? { kind: "wrapper", inner: partOf(datum, data), isOptional: true } : NULL;
}

/** Its tag is 0, or else the error. */
function errorUnion(type: Struct): Viewer | undefined {
  const [tag, value] = [fieldNamed(type, "tag"), fieldNamed(type, "value")];
  if (!type.name.includes("!") || !tag || !value) return undefined;
  return (datum, memory) =>
    wordIn(datum, tag, memory)
      ? { kind: "wrapper", inner: partOf(datum, tag), label: "error" }
      : { kind: "wrapper", inner: partOf(datum, value) };
}

function taggedUnion(type: Struct): Viewer | undefined {
  const [tag, payload] = [fieldNamed(type, "tag"), fieldNamed(type, "payload")];
  if (tag?.type.kind !== "enum" || !payload?.type.name.endsWith(":Payload")) return undefined;
  const { cases } = tag.type;
  return (owner, memory) => {
    const number = numberIn(partOf(owner, tag), memory);
    const label = cases.find(({ value }) => value === BigInt(number))?.name;
    if (label === undefined) throw new Unreadable(`not valid: no case has the tag ${number}`);
    const active = fieldNamed(payload.type, label);
    const fields = visibleFields(active ? [{ ...active, offset: payload.offset + active.offset }] : []);
    return { kind: "record", owner, fields, label, isCase: true };
  };
}

function arrayList(type: Struct): Viewer | undefined {
  const items = fieldNamed(type, "items");
  // With its namespace left out, the library's `array_list.Aligned(T,null)` is all that `ArrayList(T)` is called.
  if (!/^(ArrayList|Aligned)\w*\(/.test(type.name) || !items) return undefined;
  return (datum) => ({ kind: "wrapper", inner: partOf(datum, items) });
}

export const zigViewer = (type: Struct): Viewer | undefined =>
  slice(type) ?? optional(type) ?? errorUnion(type) ?? taggedUnion(type) ?? arrayList(type);
