// Reads numbers out of bytes, and writes them for people. Every number that the debugger shows comes through here.
import type { DataType, Field } from "../program.js";

/** An integer is a `bigint` only where its type is too wide for a `number`. */
export type Numeric = number | bigint;
export type NumberType = Extract<DataType, { kind: "number" }>;
/** A byte that the optimiser removed is undefined. */
type Bytes = ArrayLike<number | undefined>;

/** The most bytes that a `number` holds exactly. */
const WIDEST_EXACT = 6;
/** No compiler has a wider number, and a damaged size must not cost time. */
const WIDEST = 32;

const entry = (name: string, size: number, encoding: NumberType["encoding"]) =>
  [name, { kind: "number", name, size, encoding }] as const;

/** The number types, as AssemblyScript, Rust and Zig all name them. */
export const NUMBERS: ReadonlyMap<string, NumberType> = new Map([
  entry("bool", 1, "bool"),
  entry("u8", 1, "unsigned"),
  entry("i8", 1, "signed"),
  entry("u16", 2, "unsigned"),
  entry("i16", 2, "signed"),
  entry("u24", 3, "unsigned"),
  entry("u32", 4, "unsigned"),
  entry("i32", 4, "signed"),
  entry("isize", 4, "signed"),
  entry("u64", 8, "unsigned"),
  entry("i64", 8, "signed"),
  entry("f32", 4, "float"),
  entry("f64", 8, "float"),
  entry("v128", 16, "unsigned"),
]);

export const numberType = (name: string): NumberType => NUMBERS.get(name) as NumberType;

/** The name by which a `Watch` reads a number, an enum or a pointer. Some sizes have none. */
export function watchType(type: DataType): string | undefined {
  if (type.kind === "pointer") return type.name;
  if (type.kind !== "number" && type.kind !== "enum") return undefined;
  if (type.kind === "number" && NUMBERS.get(type.name)?.size === type.size) return type.name;
  const encoding = type.kind === "number" ? type.encoding : type.isSigned ? "signed" : "unsigned";
  const wanted = encoding !== "char" ? encoding : type.size === 1 ? "signed" : "unsigned";
  return [...NUMBERS.values()].find((known) => known.size === type.size && known.encoding === wanted)?.name;
}

export const hexOf = (address: number): string => `0x${(address >>> 0).toString(16).padStart(4, "0")}`;

const scratch = new DataView(new ArrayBuffer(8));

function readWide(bytes: Bytes, at: number, size: number): bigint {
  let value = 0n;
  for (let index = size - 1; index >= 0; index--) value = (value << 8n) | BigInt(bytes[at + index] as number);
  return value;
}

/** For the floats that JavaScript lacks: half precision, and C's `long double`. */
function decodeFloat(word: bigint, size: number): number {
  const exponentBits = size === 2 ? 5 : 15;
  const fractionBits = 8 * size - 1 - exponentBits;
  const fraction = Number(BigInt.asUintN(fractionBits, word)) / 2 ** fractionBits;
  const exponent = Number(BigInt.asUintN(exponentBits, word >> BigInt(fractionBits)));
  const sign = word >> BigInt(8 * size - 1) ? -1 : 1;
  if (exponent === 2 ** exponentBits - 1) return fraction ? Number.NaN : sign * Number.POSITIVE_INFINITY;
  const bias = 2 ** (exponentBits - 1) - 1;
  return sign * (exponent ? 1 + fraction : 2 * fraction) * 2 ** (exponent - bias);
}

function readFloat(bytes: Bytes, at: number, size: number): number {
  if (size !== 4 && size !== 8) return size < 2 ? Number.NaN : decodeFloat(readWide(bytes, at, size), size);
  for (let index = 0; index < size; index++) scratch.setUint8(index, bytes[at + index] as number);
  return size === 4 ? scratch.getFloat32(0, true) : scratch.getFloat64(0, true);
}

/** How many bytes a number spans. */
export const spanOf = (size: number, bits?: Field["bits"]): number =>
  bits ? Math.ceil((bits.start + bits.count) / 8) : size;

/** Little-endian. It is undefined if any of its bytes is missing. */
export function readNumber(
  bytes: Bytes,
  at: number,
  size: number,
  encoding: NumberType["encoding"],
  bits?: Field["bits"],
): Numeric | undefined {
  const span = spanOf(size, bits);
  if (!(span <= WIDEST) || (bits && !(bits.start >= 0 && bits.count >= 0))) return undefined;
  for (let index = 0; index < span; index++) if (bytes[at + index] === undefined) return undefined;
  if (encoding === "float") return readFloat(bytes, at, span);
  // C's `char` is signed in WebAssembly.
  const isSigned = encoding === "signed" || (encoding === "char" && size === 1);
  if (bits || span > WIDEST_EXACT) {
    const count = bits?.count ?? 8 * span;
    const word = readWide(bytes, at, span) >> BigInt(bits?.start ?? 0);
    const value = isSigned ? BigInt.asIntN(count, word) : BigInt.asUintN(count, word);
    return count > 8 * WIDEST_EXACT ? value : Number(value);
  }
  let value = 0;
  let range = 1;
  for (let index = 0; index < span; index++, range *= 256) value += (bytes[at + index] as number) * range;
  return isSigned && 2 * value >= range ? value - range : value;
}

/** The inverse of `readNumber`, for up to 8 bytes. */
export function bytesOfNumber(value: Numeric, size: number, isFloat = false): Uint8Array {
  if (!isFloat) scratch.setBigUint64(0, BigInt(value), true);
  else if (size === 4) scratch.setFloat32(0, Number(value), true);
  else scratch.setFloat64(0, Number(value), true);
  return new Uint8Array(scratch.buffer.slice(0, size));
}

/** The shortest decimal that is still the same 32-bit float. */
export function shortFloat(value: number): number {
  if (Number.isInteger(value) && Math.abs(value) < 2 ** 24) return value;
  // A float holds six digits, unless it is too small to be normal, so no shorter decimal can be missed.
  for (let digits = Math.abs(value) < 2 ** -126 ? 1 : 6; digits < 9; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value) return rounded;
  }
  return Number(value.toPrecision(9));
}

export function formatNumber(value: Numeric, { name, size, encoding }: NumberType): string {
  if (encoding === "bool") return `${Number(value) !== 0}`;
  if (encoding === "float" && size === 4) return `${shortFloat(Number(value))}`;
  return name === "v128" ? `0x${value.toString(16).padStart(32, "0")}` : `${value}`;
}
