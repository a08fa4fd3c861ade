// The names that a module gives its own functions and globals.
import type { Module } from "../wasm/module.js";
import { Reader } from "../wasm/reader.js";

/** AssemblyScript puts a path before each name, as in `sdk/pool/Pool<sdk/effects/Effect>#at`. */
export const withoutPaths = (name: string): string => name.slice(0, 1000).replace(/[^<>,|:]*\//g, "");

export const Named = { functions: 1, locals: 2, globals: 7, data: 9 } as const;

/** Reads the entries of one part of the name section. Nothing has validated that section, so each step is kept within it. */
function readPart<Entry>(
  { bytes, customSections }: Module,
  part: number,
  entry: (reader: Reader) => Entry,
): Map<number, Entry> {
  const entries = new Map<number, Entry>();
  const { start, end } = customSections.get("name") ?? { start: 0, end: 0 };
  const reader = new Reader(bytes.subarray(0, end), start);
  while (reader.position < end) {
    const [id, size] = [reader.byte(), reader.number()];
    const partEnd = Math.min(reader.position + size, end);
    for (let count = id === part ? reader.number() : 0; count > 0 && reader.position < partEnd; count--) {
      entries.set(reader.number(), entry(reader));
    }
    reader.position = Math.max(partEnd, reader.position);
  }
  return entries;
}

/** The names of the functions, of the globals or of the data segments, by index. */
export const readNames = (module: Module, part: number): Map<number, string> =>
  readPart(module, part, (reader) => reader.name());

/** By function and then by local. Only for a module that we have just built, since it trusts the counts. */
export const readLocalNames = (module: Module): Map<number, Map<number, string>> =>
  readPart(module, Named.locals, (reader) => new Map(reader.list(() => [reader.number(), reader.name()] as const)));
