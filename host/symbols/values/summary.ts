// A value on one line. Whatever does not fit is left out with an ellipsis, so a cycle or a huge list costs little.
import { type Datum, partOf, Unreadable, type View } from "./datum.js";
import { formatNumber, hexOf } from "./numbers.js";
import { isLetter, quote } from "./text.js";
import { viewOf } from "./views.js";

/** In characters. A summary ends with the first item that passes it. */
const ROOM = 80;
const LONGEST_TEXT = 200;
/** How many levels of brackets are opened, and of pointers and wrappers followed. */
const DEEPEST = 3;
const MOST_STEPS = 12;

type Of<Kind> = Extract<View, { kind: Kind }>;

export const isTuple = ({ fields }: Of<"record">): boolean =>
  fields.length > 0 && fields.every(({ name }) => /^\d+$/.test(name));

function describeNumber({ value, type, label }: Of<"number">): string {
  if (type.kind !== "number") return label ?? `${value}`;
  const code = Number(value);
  const isCharacter = type.encoding === "char" && (type.size > 1 || isLetter(type));
  if (!isCharacter || code < 0x20 || code > 0x10ffff) return formatNumber(value, type);
  return `${code} '${quote(String.fromCodePoint(code)).slice(1, -1)}'`;
}

/** `room` is in characters. */
export function summarize(datum: Datum, memory: Uint8Array, room = ROOM, depth = 0, steps = 0): string {
  const within = (inner: Datum, left: number, deeper = 1) => summarize(inner, memory, left, depth + deeper, steps + 1);

  function items(count: number, item: (index: number, left: number) => string): string {
    let text = "";
    for (let index = 0; index < count; index++) {
      if (index > 0) text += ", ";
      if (text.length >= room || depth >= DEEPEST) return `${text}…`;
      text += item(index, room - text.length);
    }
    return text;
  }

  function record(view: Of<"record">): string {
    const { owner, fields, label } = view;
    if (label && fields.length === 0) return label;
    // A case of Zig's has one field, which has the case's own name.
    const isBare = isTuple(view) || (fields.length === 1 && fields[0].name === label);
    const text = items(fields.length, (index, left) => {
      // The fields share the room, so that a large one does not hide those after it.
      const share = left / (fields.length - index);
      const name = isBare ? "" : `${fields[index].name}: `;
      return name + within(partOf(owner, fields[index]), share - name.length);
    });
    return isBare ? `${label ?? ""}(${text})` : `${label ? `${label} ` : ""}{${text}}`;
  }

  if (steps > MOST_STEPS) return "…";
  let view: View;
  try {
    view = viewOf(datum, memory);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return steps === 0 ? error.message : `<${error.message}>`;
  }
  switch (view.kind) {
    case "number":
      return describeNumber(view);
    case "null":
      return view.label;
    case "pointer":
      return view.target && depth === 0 ? `${hexOf(view.address)} → ${within(view.target, room)}` : hexOf(view.address);
    case "wrapper": {
      const inner = within(view.inner, room, 0);
      return view.label ? `${view.label}(${inner})` : inner;
    }
    case "text": {
      const longest = depth === 0 ? LONGEST_TEXT : Math.max(room, ROOM / 4);
      return view.text.length > longest ? `${quote(view.text.slice(0, longest))}…` : quote(view.text);
    }
    case "list": {
      const { length, at } = view;
      const text = items(length, (index, left) => within(at(index), left));
      return `${depth === 0 && text.includes("…") ? `(${length}) ` : ""}[${text}]`;
    }
    case "map": {
      const { keys, values } = view;
      const text = items(
        keys.length,
        (index, left) => `${within(keys[index], left)} => ${within(values[index], left)}`,
      );
      return `${depth === 0 && text.includes("…") ? `(${keys.length}) ` : ""}{${text}}`;
    }
    case "record":
      return record(view);
    default:
      return `<${datum.type.name}>`;
  }
}
