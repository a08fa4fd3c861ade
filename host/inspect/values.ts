// Reads numbers of a named type out of bytes, and writes them for people.

export type Numeric = number | bigint;

const READERS = new Map<string, { size: number; read(view: DataView, at: number): Numeric }>([
  ["bool", { size: 1, read: (view, at) => view.getUint8(at) }],
  ["u8", { size: 1, read: (view, at) => view.getUint8(at) }],
  ["i8", { size: 1, read: (view, at) => view.getInt8(at) }],
  ["u16", { size: 2, read: (view, at) => view.getUint16(at, true) }],
  ["i16", { size: 2, read: (view, at) => view.getInt16(at, true) }],
  ["u24", { size: 3, read: (view, at) => view.getUint16(at, true) + (view.getUint8(at + 2) << 16) }],
  ["u32", { size: 4, read: (view, at) => view.getUint32(at, true) }],
  ["i32", { size: 4, read: (view, at) => view.getInt32(at, true) }],
  ["isize", { size: 4, read: (view, at) => view.getInt32(at, true) }],
  ["u64", { size: 8, read: (view, at) => view.getBigUint64(at, true) }],
  ["i64", { size: 8, read: (view, at) => view.getBigInt64(at, true) }],
  ["f32", { size: 4, read: (view, at) => view.getFloat32(at, true) }],
  ["f64", { size: 8, read: (view, at) => view.getFloat64(at, true) }],
  ["v128", { size: 16, read: (view, at) => view.getBigUint64(at, true) | (view.getBigUint64(at + 8, true) << 64n) }],
]);

/** Any other type is `usize` or a class, and so a pointer. */
const POINTER = { size: 4, read: (view: DataView, at: number): Numeric => view.getUint32(at, true) };

export const NUMBER_TYPES = [...READERS.keys()];

export const hexOf = (address: number): string => `0x${(address >>> 0).toString(16).padStart(4, "0")}`;

export const sizeOfType = (type: string): number => (READERS.get(type) ?? POINTER).size;

export function readValue(bytes: Uint8Array, at: number, type: string): Numeric {
  return (READERS.get(type) ?? POINTER).read(new DataView(bytes.buffer, bytes.byteOffset, bytes.length), at);
}

/** The shortest decimal that is still the same 32-bit float. */
function shortFloat(value: number): string {
  for (let digits = 1; digits < 9; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value) return `${rounded}`;
  }
  return `${Number(value.toPrecision(9))}`;
}

export function formatValue(value: Numeric, type: string): string {
  if (type === "bool") return `${value !== 0}`;
  if (type === "f32") return shortFloat(Number(value));
  if (type === "v128") return `0x${value.toString(16).padStart(32, "0")}`;
  // A global that is being set arrives signed, whatever its source calls it.
  if (/^u\d+$/.test(type)) return `${BigInt.asUintN(8 * sizeOfType(type), BigInt(value))}`;
  return READERS.has(type) ? `${value}` : hexOf(Number(value));
}
