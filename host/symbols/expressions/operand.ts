// A value partway through an expression, and the plain things that operators need of it. Each function takes the text
// that the value came from, by which an error names it.
import type { DataType } from "../program.js";
import { computed, type Datum, numberIn, Unreadable, type View } from "../values/datum.js";
import { bytesOfNumber, type NumberType, type Numeric, numberType } from "../values/numbers.js";
import { summarize } from "../values/summary.js";
import { MOST_WRAPPERS, type Unwrapped, unwrap, viewOf } from "../values/views.js";
import { ExpressionError } from "./error.js";

export type NumberView = Extract<View, { kind: "number" }>;
export type PointerType = Extract<DataType, { kind: "pointer" }>;

/** What an expression works out is exact, and has no width to overflow. */
const INTEGER: NumberType = { kind: "number", name: "integer", size: 8, encoding: "signed" };
const FLOAT = numberType("f64");
const BOOL = numberType("bool");
const ADDRESS: PointerType = { kind: "pointer", name: "pointer", size: 4 };

export const constant = (value: Numeric, type: DataType): Datum => computed(type, { kind: "number", value, type });
export const float = (value: number): Datum => constant(value, FLOAT);
export const integer = (value: Numeric): Datum =>
  constant(typeof value === "bigint" && !Number.isSafeInteger(Number(value)) ? value : Number(value) + 0, INTEGER);

const [FALSE, TRUE] = [constant(0, BOOL), constant(1, BOOL)];
export const bool = (value: boolean): Datum => (value ? TRUE : FALSE);

export const pointer = (address: number, type = ADDRESS): Datum => ({
  type,
  storage: { bytes: bytesOfNumber(address, 4) },
});

export const isFloat = ({ type }: NumberView): boolean => type.kind === "number" && type.encoding === "float";

/** Words a failed read as a sentence about `text`. */
export const explain = (error: unknown, text: string): unknown =>
  error instanceof Unreadable ? new ExpressionError(`${text} is ${error.message}`, error.missing) : error;

export function see(datum: Datum, memory: Uint8Array, text: string): Unwrapped {
  try {
    const { type, view } = datum;
    // Most conditions are of plain numbers, and run on every hit of a breakpoint.
    if (type.kind === "number" && !view) return { kind: "number", value: numberIn(datum, memory), type };
    return unwrap(datum, memory);
  } catch (error) {
    throw explain(error, text);
  }
}

/** The pointer or reference that a datum is, or that it holds in an optional or a cell. */
export function pointerIn(datum: Datum, memory: Uint8Array, text: string) {
  try {
    for (let count = 0; count < MOST_WRAPPERS; count++) {
      const { type } = datum;
      if (type.kind === "pointer") return { type, address: Number(numberIn(datum, memory)) };
      const view = type.kind === "struct" || type.kind === "variants" ? viewOf(datum, memory) : undefined;
      if (view?.kind !== "wrapper") break;
      datum = view.inner;
    }
    return undefined;
  } catch (error) {
    throw explain(error, text);
  }
}

export const mismatch = (datum: Datum, memory: Uint8Array, text: string, wanted: string): ExpressionError =>
  new ExpressionError(`${text} is ${summarize(datum, memory, 20, 1)}, not ${wanted}`);

/** A pointer counts as its address. */
export function numberOfOperand(datum: Datum, memory: Uint8Array, text: string): NumberView {
  const view = see(datum, memory, text);
  if (view.kind === "number") return view;
  if (view.kind === "pointer") return { kind: "number", value: view.address, type: INTEGER };
  if (datum.type.kind !== "pointer" || datum.type.isReference) throw mismatch(datum, memory, text, "a number");
  return { kind: "number", value: numberIn(datum, memory), type: INTEGER };
}

export function indexOfOperand(datum: Datum, memory: Uint8Array, text: string): number {
  const { value } = numberOfOperand(datum, memory, text);
  if (!Number.isInteger(Number(value))) throw mismatch(datum, memory, text, "a whole number");
  return Number(value);
}

/** Zero, NaN, null and an empty optional are false. */
export function isTrue(datum: Datum, memory: Uint8Array, text: string): boolean {
  if (datum === TRUE || datum === FALSE) return datum === TRUE;
  try {
    const { type } = datum;
    if (type.kind === "pointer" && !type.name.startsWith("&")) return numberIn(datum, memory) !== 0;
    for (let count = 0, view = viewOf(datum, memory); count < MOST_WRAPPERS; count++) {
      if (view.kind !== "wrapper") return view.kind === "number" ? !!view.value : view.kind !== "null";
      if (view.isOptional) break;
      view = viewOf(view.inner, memory);
    }
    return true;
  } catch (error) {
    throw explain(error, text);
  }
}
