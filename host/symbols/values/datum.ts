// A datum is a type in some place, and a view is what its author sees there: a `Vec` is a list, whatever its fields.
// Memory may hold anything, so every read is checked, and a bad one throws `Unreadable`.
import type { DataType, Field, Storage } from "../program.js";
import { hexOf, type Numeric, readNumber, shortFloat, spanOf } from "./numbers.js";

export interface Datum {
  type: DataType;
  storage: Storage;
  bits?: Field["bits"];
  /** For one that an expression worked out, and that is stored nowhere. */
  view?: View;
}

export interface ListView {
  kind: "list";
  length: number;
  at(index: number): Datum;
}

export type View =
  /** `label` is the name of an enum's case. */
  | { kind: "number"; value: Numeric; type: DataType; label?: string }
  /** A null pointer, or an optional that is empty. */
  | { kind: "null"; label: string }
  | { kind: "pointer"; address: number; target?: Datum }
  /** It stands for another: a reference, a box, a cell, or an optional that is full, whose `label` may be `Some`. */
  | { kind: "wrapper"; inner: Datum; label?: string; isOptional?: boolean }
  | { kind: "text"; text: string; units: ListView }
  | ListView
  | { kind: "map"; keys: Datum[]; values: Datum[] }
  /** The fields lie in `owner`. `label` is the name of an enum's case. */
  | { kind: "record"; owner: Datum; fields: Field[]; label?: string; isCase?: boolean }
  | { kind: "opaque" };

/** Makes the view of a datum of one type. */
export type Viewer = (datum: Datum, memory: Uint8Array) => View;

export type Missing = "removed" | "unset" | "unreadable";

/** Its message completes a sentence that begins with the value's name and "is". */
export class Unreadable extends Error {
  constructor(
    message: string,
    readonly missing: Missing = "unreadable",
  ) {
    super(message);
  }
}

const NOWHERE: Storage = { bytes: [] };

export const computed = (type: DataType, view: View): Datum => ({ type, storage: NOWHERE, view });
export const datumAt = (address: number, type: DataType): Datum => ({ type, storage: { address } });
export const addressOf = ({ storage }: Datum): number | undefined =>
  "address" in storage ? storage.address : undefined;

export function partOf({ storage }: Datum, { type, offset, bits }: Omit<Field, "name">): Datum {
  if ("address" in storage) return { type, storage: { address: storage.address + offset }, bits };
  if ("removed" in storage || offset === 0) return { type, storage, bits };
  return { type, storage: { bytes: offset < 0 ? [] : Array.prototype.slice.call(storage.bytes, offset) }, bits };
}

export function checkPresent({ storage }: Datum): void {
  if (!("removed" in storage)) return;
  throw storage.isUnset ? new Unreadable("not yet set", "unset") : new Unreadable("optimised away", "removed");
}

export function checkWithin(memory: Uint8Array, address: number, size: number): void {
  if (!(address >= 0 && size >= 0 && address + size <= memory.length))
    throw new Unreadable(`outside memory, at ${hexOf(address)}`);
}

/** The number that a datum holds, be it a number, an enum or a pointer. A 32-bit float is its shortest decimal. */
export function numberIn(datum: Datum, memory: Uint8Array): Numeric {
  const { type, storage } = datum;
  const bits = datum.bits ?? (type.kind === "number" && type.bitCount ? { start: 0, count: type.bitCount } : undefined);
  const isSigned = type.kind === "enum" && type.isSigned;
  const encoding = type.kind === "number" ? type.encoding : isSigned ? "signed" : "unsigned";
  let value: Numeric | undefined;
  if ("address" in storage) {
    checkWithin(memory, storage.address, spanOf(type.size, bits));
    value = readNumber(memory, storage.address, type.size, encoding, bits);
    if (value === undefined) throw new Unreadable("of a type that cannot be read");
  } else if ("bytes" in storage) {
    value = readNumber(storage.bytes, 0, type.size, encoding, bits);
  }
  if (value === undefined) {
    checkPresent(datum);
    throw new Unreadable("optimised away", "removed");
  }
  return encoding === "float" && type.size === 4 ? shortFloat(value as number) : value;
}

/** Reads a length or an address out of a container. */
export const wordIn = (datum: Datum, field: Omit<Field, "name">, memory: Uint8Array): number =>
  Number(numberIn(partOf(datum, field), memory));

/** Elements that lie side by side in memory. A length that memory cannot hold shows that the container is garbage. */
export function listAt(memory: Uint8Array, address: number, length: number, element: DataType): ListView {
  const size = length * element.size;
  if (!(length >= 0) || (size !== 0 && !(address >= 0 && address + size <= memory.length)))
    throw new Unreadable(`not valid: a length of ${length} at ${hexOf(address)} does not fit in memory`);
  return { kind: "list", length, at: (index) => datumAt(address + index * element.size, element) };
}

export const listOf = (items: Datum[]): ListView => ({ kind: "list", length: items.length, at: (at) => items[at] });
