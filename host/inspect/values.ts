// Reads and writes the number that a `Watch` names by the name of its type.
import { formatNumber, hexOf, NUMBERS, type Numeric, numberType, readNumber } from "../symbols/values/numbers.js";

export { hexOf, type Numeric };

export const NUMBER_TYPES = [...NUMBERS.keys()];

/** Any other type is `usize` or a class, and so a pointer. */
const typeNamed = (type: string) => NUMBERS.get(type) ?? numberType("u32");

export const sizeOfType = (type: string): number => typeNamed(type).size;

export function readValue(bytes: Uint8Array, at: number, type: string): Numeric {
  const { size, encoding } = typeNamed(type);
  const value = readNumber(bytes, at, size, encoding);
  if (value === undefined) throw new RangeError(`the ${type} at address ${at} is not within memory`);
  return value;
}

export function formatValue(value: Numeric, type: string): string {
  const known = NUMBERS.get(type);
  if (!known) return hexOf(Number(value));
  // A global that is being set arrives signed, whatever its source calls it.
  return formatNumber(known.encoding === "unsigned" ? BigInt.asUintN(8 * known.size, BigInt(value)) : value, known);
}
