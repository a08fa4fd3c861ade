// Strings: decoding them from a list of their units, and quoting them so that they stay on one line.
import type { DataType } from "../program.js";
import { checkWithin, type ListView, listAt, numberIn, type View } from "./datum.js";

const strictUtf8 = new TextDecoder("utf-8", { fatal: true });

/** A byte that is a letter, not a small number. C says so by a plain `char`. */
export const isLetter = (type: DataType | undefined): type is DataType =>
  type?.kind === "number" && type.encoding === "char" && type.size === 1 && !/signed|int|u8/.test(type.name);

const unitsOf = (list: ListView, memory: Uint8Array): number[] =>
  Array.from({ length: list.length }, (_, index) => Number(numberIn(list.at(index), memory)));

const fromUnits = (units: ArrayLike<number>): string => Array.from(units, (unit) => String.fromCharCode(unit)).join("");

/** The console draws the bytes from 0x80 as buttons and accented letters, so text that is not UTF-8 is Latin-1. */
function decodeBytes(units: number[]): string {
  const bytes = Uint8Array.from(units);
  try {
    return strictUtf8.decode(bytes);
  } catch {
    return fromUnits(bytes);
  }
}

/** Units of two bytes are UTF-16. */
export function textOf(units: ListView, memory: Uint8Array): View {
  const codes = unitsOf(units, memory);
  const isWide = units.length > 0 && units.at(0).type.size === 2;
  return { kind: "text", text: isWide ? fromUnits(codes) : decodeBytes(codes), units };
}

const isPrintable = (unit: number): boolean => (unit & 0xff) >= 0x20 || unit === 9 || unit === 10 || unit === 13;

/** Bytes that may be text or small numbers. They are text if all that comes before a 0 can be printed. */
export function textOrList(list: ListView, memory: Uint8Array): View {
  const units = unitsOf(list, memory);
  const length = units.includes(0) ? units.indexOf(0) : units.length;
  const isText = length > 0 ? units.slice(0, length).every(isPrintable) : units.every((unit) => unit === 0);
  return isText ? { kind: "text", text: decodeBytes(units.slice(0, length)), units: list } : list;
}

/** Text that ends at a 0. */
export function terminatedText(memory: Uint8Array, address: number, unit: DataType): View {
  checkWithin(memory, address, 1);
  const end = memory.indexOf(0, address);
  return textOf(listAt(memory, address, (end < 0 ? memory.length : end) - address, unit), memory);
}

/** Escapes whatever a terminal would obey or a line would break at. An expression reads the result back. */
export const quote = (text: string): string =>
  JSON.stringify(text).replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, (character) => {
    const code = character.charCodeAt(0).toString(16);
    return code.length === 2 ? `\\x${code}` : `\\u${code.padStart(4, "0")}`;
  });
