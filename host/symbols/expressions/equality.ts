// What `==` means: numbers and strings are equal by value, the cases of enums by name, and pointers and objects by address.
import type { Field } from "../program.js";
import { addressOf, type Datum, partOf } from "../values/datum.js";
import { type Unwrapped, viewOf } from "../values/views.js";
import { ExpressionError } from "./error.js";
import { pointerIn, see } from "./operand.js";

/** Keys may be tuples or small structs, but garbage must not lead far. */
const DEEPEST = 4;

/** Rust compares what its references lead to, and AssemblyScript what its strings hold. */
const isComparedByAddress = ({ type }: Datum): boolean =>
  type.kind === "pointer" &&
  !type.name.startsWith("&") &&
  !(type.target?.kind === "struct" && type.target.container === "String");

/** A character is a number, or else a string of one letter. */
function textOfView(view: Unwrapped): string | undefined {
  if (view.kind === "text") return view.text;
  const isCharacter = view.kind === "number" && view.type.kind === "number" && view.type.encoding === "char";
  const code = isCharacter ? Number(view.value) : -1;
  return code >= 0 && code <= 0x10ffff ? String.fromCodePoint(code) : undefined;
}

/** The case that the expression names, if this side is one. */
const namedCase = ({ view }: Datum): string | undefined =>
  view?.kind === "record" || view?.kind === "number" ? view.label : undefined;

/** Several enums may have a case of one name, so a name is compared as a name wherever the other side has such a case. */
function isInCase(datum: Datum, view: Unwrapped, name: string, memory: Uint8Array): boolean | undefined {
  const outer = viewOf(datum, memory);
  if (outer.kind === "wrapper" && outer.label === name) return true;
  if (view.kind === "null" || (view.kind === "record" && view.isCase)) return view.label === name;
  const cases = view.kind === "number" && view.type.kind === "enum" ? view.type.cases : [];
  const wanted = cases.find((one) => one.name === name);
  if (wanted && view.kind === "number") return wanted.value === BigInt(view.value);
  return outer.kind === "wrapper" && outer.isOptional && name === "None" ? false : undefined;
}

/** `texts` are those of the two sides. */
export function areEqual(left: Datum, right: Datum, memory: Uint8Array, texts: string[], depth = 0): boolean {
  const pointedAt = (datum: Datum, side: number) => pointerIn(datum, memory, texts[side])?.address;
  if (isComparedByAddress(left) && isComparedByAddress(right)) return pointedAt(left, 0) === pointedAt(right, 1);
  const x = see(left, memory, texts[0]);
  const y = see(right, memory, texts[1]);
  const [leftCase, rightCase] = [namedCase(left), namedCase(right)];
  const byName = rightCase ? isInCase(left, x, rightCase, memory) : leftCase && isInCase(right, y, leftCase, memory);
  if (typeof byName === "boolean") return byName;
  // Unlike `===`, this holds between a number and a bigint.
  if (x.kind === "number" && y.kind === "number") return x.value >= y.value && x.value <= y.value;

  const [a, b] = [textOfView(x), textOfView(y)];
  if (a !== undefined && b !== undefined) return a === b;
  const p = x.kind === "number" ? Number(x.value) : pointedAt(left, 0);
  const q = y.kind === "number" ? Number(y.value) : pointedAt(right, 1);
  if (x.kind === "record" && y.kind === "record" && x.owner.type.name === y.owner.type.name && depth < DEEPEST) {
    const isFieldEqual = (field: Field) =>
      areEqual(partOf(x.owner, field), partOf(y.owner, field), memory, texts, depth + 1);
    const isObject = isComparedByAddress(left) || isComparedByAddress(right);
    return isObject ? addressOf(x.owner) === addressOf(y.owner) : x.label === y.label && x.fields.every(isFieldEqual);
  }
  if (x.kind === "null" && y.kind === "null") return true;
  if (p !== undefined && q !== undefined) return p === q;
  if (x.kind === "null" || y.kind === "null") return false;
  throw new ExpressionError(`${texts[0]} (${left.type.name}) cannot be compared with ${texts[1]} (${right.type.name})`);
}
