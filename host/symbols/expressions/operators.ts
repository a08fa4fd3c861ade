// Arithmetic and comparison. Integers are exact and divide as integers; if either side is a float, so is the result.
import type { Datum } from "../values/datum.js";
import type { Numeric } from "../values/numbers.js";
import { areEqual } from "./equality.js";
import { ExpressionError } from "./error.js";
import { bool, float, integer, isFloat, mismatch, numberOfOperand, pointer, see } from "./operand.js";

/** `texts` are those of the two sides. */
type Operator = (left: Datum, right: Datum, memory: Uint8Array, texts: string[]) => Datum;

const WIDEST_SHIFT = 128;

/** JavaScript's own operators take two numbers or two bigints alike. */
type Either = (a: number, b: number) => number;

const ARITHMETIC: Record<string, Either> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
};
const BITWISE: Record<string, Either> = { "&": (a, b) => a & b, "|": (a, b) => a | b, "^": (a, b) => a ^ b };
const SHIFTS: Record<string, Either> = { "<<": (a, b) => a << b, ">>": (a, b) => a >> b, ">>>": (a, b) => a >> b };
const ORDERINGS: Record<string, (a: Numeric | string, b: Numeric | string) => boolean> = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

const exactly = (apply: Either, a: Numeric, b: Numeric): Datum =>
  integer((apply as unknown as (a: bigint, b: bigint) => bigint)(BigInt(a), BigInt(b)));

const fits32 = (value: Numeric): value is number => typeof value === "number" && (value | 0) === value;

/** As in C, a step of a pointer is the size of its target. */
function strideOf({ type }: Datum): number | undefined {
  const isRaw = type.kind === "pointer" && !type.isReference && !type.name.startsWith("&");
  return isRaw ? type.target?.size || 1 : undefined;
}

function arithmetic(operator: string): Operator {
  const apply = ARITHMETIC[operator];
  const [divides, moves] = ["/%".includes(operator), "+-".includes(operator)];
  return (left, right, memory, texts) => {
    const x = numberOfOperand(left, memory, texts[0]);
    const y = numberOfOperand(right, memory, texts[1]);
    if (isFloat(x) || isFloat(y)) return float(apply(Number(x.value), Number(y.value)));
    if (divides && Number(y.value) === 0) throw new ExpressionError(`cannot divide by ${texts[1]}, which is zero`);
    const stride = moves ? strideOf(left) : undefined;
    if (stride && left.type.kind === "pointer") {
      if (!strideOf(right)) return pointer(apply(Number(x.value), stride * Number(y.value)), left.type);
      if (operator === "-") return integer(Math.trunc((Number(x.value) - Number(y.value)) / stride));
    }
    const result = fits32(x.value) && fits32(y.value) ? Math.trunc(apply(x.value, y.value)) : Number.NaN;
    return Number.isSafeInteger(result) ? integer(result) : exactly(apply, x.value, y.value);
  };
}

export function wholeNumber(datum: Datum, memory: Uint8Array, text: string): Numeric {
  const view = numberOfOperand(datum, memory, text);
  if (isFloat(view)) throw mismatch(datum, memory, text, "an integer");
  return view.value;
}

function bitwise(operator: string): Operator {
  const apply = BITWISE[operator] ?? SHIFTS[operator];
  const isShift = operator in SHIFTS;
  return (left, right, memory, texts) => {
    const a = wholeNumber(left, memory, texts[0]);
    const b = wholeNumber(right, memory, texts[1]);
    if (!isShift) return fits32(a) && fits32(b) ? integer(apply(a, b)) : exactly(apply, a, b);
    if (b < 0 || b > WIDEST_SHIFT) throw mismatch(right, memory, texts[1], `a shift from 0 to ${WIDEST_SHIFT}`);
    const isUnsigned = operator === ">>>" && a < 0;
    return exactly(apply, isUnsigned ? BigInt.asUintN(typeof a === "bigint" ? 64 : 32, BigInt(a)) : a, b);
  };
}

function ordering(operator: string): Operator {
  const compare = ORDERINGS[operator];
  return (left, right, memory, texts) => {
    const x = see(left, memory, texts[0]);
    const y = see(right, memory, texts[1]);
    if (x.kind === "number" && y.kind === "number") return bool(compare(x.value, y.value));
    const arePointers = strideOf(left) && strideOf(right);
    if (x.kind === "text" && y.kind === "text" && !arePointers) return bool(compare(x.text, y.text));
    return bool(compare(numberOfOperand(left, memory, texts[0]).value, numberOfOperand(right, memory, texts[1]).value));
  };
}

/** Any binary operator but `&&` and `||`. */
export function operatorOf(operator: string): Operator {
  if (operator === "==") return (left, right, memory, texts) => bool(areEqual(left, right, memory, texts));
  if (operator === "!=") return (left, right, memory, texts) => bool(!areEqual(left, right, memory, texts));
  if (operator in ORDERINGS) return ordering(operator);
  return operator in ARITHMETIC ? arithmetic(operator) : bitwise(operator);
}
