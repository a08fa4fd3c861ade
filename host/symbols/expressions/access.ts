// Reaches into a value: a field, an element, an entry of a map, or the target of a pointer. `text` is the value's own.
import type { DataType } from "../program.js";
import { addressOf, computed, type Datum, datumAt, listOf, partOf, type View } from "../values/datum.js";
import { fieldNamed } from "../values/fields.js";
import { summarize } from "../values/summary.js";
import { MOST_WRAPPERS, type Unwrapped, viewOf } from "../values/views.js";
import { areEqual } from "./equality.js";
import { ExpressionError, suggestion } from "./error.js";
import { explain, indexOfOperand, integer, mismatch, pointer, pointerIn, see } from "./operand.js";

const LENGTHS = ["length", "len", "size", "count"];

const arrayOf = (element: DataType, length: number): DataType => ({
  kind: "array",
  name: `${element.name}[${length}]`,
  size: length * element.size,
  element,
  length,
});

const nothingThere = (text: string, label: string) =>
  new ExpressionError(label === "null" ? `${text} is a null pointer` : `${text} is ${label}`);

/** What a container offers beside its fields. */
function property(view: View, name: string, { type }: Datum): Datum | undefined {
  if (view.kind === "map" && (name === "keys" || name === "values"))
    return computed({ kind: "opaque", name: `${name} of ${type.name}`, size: 0 }, listOf(view[name]));
  if (!LENGTHS.includes(name)) return undefined;
  if (view.kind === "list") return integer(view.length);
  // A C array of characters has room beyond its text.
  if (view.kind === "text") return integer(type.kind === "array" ? view.text.length : view.units.length);
  return view.kind === "map" ? integer(view.keys.length) : undefined;
}

/** It looks through pointers and wrappers. A container's own fields, such as a pool's `capacity`, come last. */
export function member(object: Datum, name: string, memory: Uint8Array, text: string): Datum {
  let datum = object;
  let view: View | undefined;
  let hidden: Datum | undefined;
  try {
    for (let count = 0; count < MOST_WRAPPERS; count++) {
      view = viewOf(datum, memory);
      if (view.kind === "record") {
        for (const field of view.fields) if (field.name === name) return partOf(view.owner, field);
        break;
      }
      const found = property(view, name, datum);
      if (found) return found;
      const field = fieldNamed(datum.type, name);
      hidden ??= field && partOf(datum, field);
      if (view.kind === "wrapper" && view.isOptional && name === "0") hidden ??= view.inner;
      const next: Datum | undefined =
        view.kind === "wrapper" ? view.inner : view.kind === "pointer" ? view.target : undefined;
      if (!next) break;
      datum = next;
    }
  } catch (error) {
    // The fields of a container are worth most when it is not valid.
    const field = fieldNamed(datum.type, name);
    if (field && "address" in datum.storage) return partOf(datum, field);
    throw explain(error, text);
  }
  if (hidden) return hidden;
  if (view?.kind === "null") throw nothingThere(text, view.label);
  if (view?.kind === "record" && view.isCase)
    throw new ExpressionError(`${text} is ${view.label}, which has no ${name}`);
  const names = view?.kind === "record" ? view.fields.map((field) => field.name) : LENGTHS;
  throw new ExpressionError(`${text} (${datum.type.name}) has no field ${name}${suggestion(name, names)}`);
}

/** The place of a key in a map, or of an element in a set or a list. It is -1 if there is none. */
export function placeOfKey(view: Unwrapped, key: Datum, memory: Uint8Array, texts: string[]): number {
  const keys = view.kind === "map" ? listOf(view.keys) : view.kind === "list" ? view : undefined;
  if (!keys) throw new ExpressionError(`${texts[0]} is no map, set or list`);
  const sides = [`a key of ${texts[0]}`, texts[1]];
  const length = Math.min(keys.length, memory.length);
  for (let index = 0; index < length; index++) if (areEqual(keys.at(index), key, memory, sides)) return index;
  return -1;
}

/** A pointer is indexed as in C, unless it leads to a container. */
function sequenceOf(object: Datum, memory: Uint8Array, text: string) {
  const outer = see(object, memory, text);
  const inner = outer.kind === "pointer" && outer.target?.type.kind !== "pointer" && outer.target;
  const isContainer = inner && inner.type.kind !== "number" && !inner.type.name.endsWith("]");
  const led = isContainer ? see(inner, memory, text) : outer;
  const view = led.kind === "list" || led.kind === "map" || led.kind === "text" ? led : outer;
  if (view.kind === "null") throw nothingThere(text, view.label);
  const isRaw = view.kind === "pointer" || (view.kind === "text" && object.type.name.includes("*") && view === outer);
  const raw = isRaw ? pointerIn(object, memory, text) : undefined;
  const { target } = raw?.type ?? {};
  if (!raw || !target || target.size === 0) return view.kind === "text" ? view.units : view;
  return { kind: "list", at: (index: number) => datumAt(raw.address + index * target.size, target) } as const;
}

function checkIndex(index: number, length: number | undefined, text: string, slack = 0): void {
  if (length === undefined || (index >= 0 && index < length + slack)) return;
  const where = index < 0 ? "before the start" : "past the end";
  throw new ExpressionError(`the index ${index} is ${where} of ${text}, whose length is ${length}`);
}

/** An array that C declares with no length is as long as the expression says. */
const lengthOf = ({ type }: Datum, sequence: { length?: number; kind: "list" }): number | undefined =>
  type.kind === "array" && !type.length ? undefined : sequence.length;

export function element(object: Datum, key: Datum, memory: Uint8Array, texts: string[]): Datum {
  const name = key.view?.kind === "text" ? key.view.text : undefined;
  const view = sequenceOf(object, memory, texts[0]);
  if (view.kind === "map") {
    const place = placeOfKey(view, key, memory, texts);
    if (place < 0) throw new ExpressionError(`${texts[0]} has no key ${summarize(key, memory)}`);
    return view.values[place];
  }
  if (name !== undefined) return member(object, name, memory, texts[0]);
  if (view.kind !== "list") throw mismatch(object, memory, texts[0], "an array, a map or a pointer");
  const index = indexOfOperand(key, memory, texts[1]);
  checkIndex(index, lengthOf(object, view), texts[0]);
  return view.at(index);
}

/** From `start` up to, but not including, `end`. */
export function range(object: Datum, start: number, end: number, memory: Uint8Array, text: string): Datum {
  const view = sequenceOf(object, memory, text);
  if (view.kind !== "list") throw mismatch(object, memory, text, "an array or a pointer");
  for (const index of [start, end]) checkIndex(index, lengthOf(object, view), text, 1);
  if (end < start) throw new ExpressionError(`the range ${start}..${end} ends before it starts`);
  if (end - start > memory.length) throw new ExpressionError(`the range ${start}..${end} is longer than memory`);
  const type = end > start ? arrayOf(view.at(start).type, end - start) : object.type;
  return computed(type, { kind: "list", length: end - start, at: (index) => view.at(start + index) });
}

/** `u16[0x19a0]`, or all of them up to the address `end`. */
export function typedRead(type: DataType, address: number, end?: number): Datum {
  if (end === undefined) return datumAt(address, type);
  if (end < address) throw new ExpressionError("the range ends before it starts");
  return datumAt(address, arrayOf(type, Math.floor((end - address) / (type.size || 1))));
}

export function dereference(datum: Datum, memory: Uint8Array, text: string): Datum {
  const found = pointerIn(datum, memory, text);
  if (found?.address === 0) throw nothingThere(text, "null");
  if (found?.type.target) return datumAt(found.address, found.type.target);
  if (found) throw new ExpressionError(`${text} points at no known type: write u8[${text}] to read there`);
  const view = see(datum, memory, text);
  if (view.kind === "null") throw nothingThere(text, view.label);
  if (datum.type.kind === "array") return partOf(datum, { type: datum.type.element, offset: 0 });
  // Rust opens a counted box, a string or a slice with `*` too, and those are shown open already.
  if (viewOf(datum, memory).kind === "wrapper" || view.kind === "list" || view.kind === "text") return datum;
  throw mismatch(datum, memory, text, "a pointer");
}

/** Of an object in AssemblyScript, it is where the object is, not the reference. */
export function addressOfOperand(datum: Datum, memory: Uint8Array, text: string): Datum {
  const place = datum.type.kind === "pointer" && datum.type.isReference ? dereference(datum, memory, text) : datum;
  const address = addressOf(place);
  if (address !== undefined)
    return pointer(address, { kind: "pointer", name: `${place.type.name} *`, size: 4, target: place.type });
  see(datum, memory, text);
  throw new ExpressionError(`${text} is not in memory, so it has no address`);
}
