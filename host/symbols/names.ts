// The names that a module gives its own functions and globals.
import type { Module } from "../wasm/module.js";
import { Reader } from "../wasm/reader.js";

/** AssemblyScript puts a path before each name, as in `sdk/pool/Pool<sdk/effects/Effect>#at`. */
export const withoutPaths = (name: string): string => name.slice(0, 1000).replace(/[^<>,|:]*\//g, "");

export const Named = { functions: 1, globals: 7 } as const;

/** One part of the name section, by index. Nothing has validated that section, so each step is kept within it. */
export function readNames({ bytes, customSections }: Module, part: number): Map<number, string> {
  const names = new Map<number, string>();
  const { start, end } = customSections.get("name") ?? { start: 0, end: 0 };
  const reader = new Reader(bytes.subarray(0, end), start);
  while (reader.position < end) {
    const [id, size] = [reader.byte(), reader.number()];
    const partEnd = Math.min(reader.position + size, end);
    for (let count = id === part ? reader.number() : 0; count > 0 && reader.position < partEnd; count--) {
      names.set(reader.number(), reader.name());
    }
    reader.position = Math.max(partEnd, reader.position);
  }
  return names;
}
