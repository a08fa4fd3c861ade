// The segments of a module's data section.
import { Op, Section } from "./format.js";
import { Instructions } from "./instructions.js";
import type { Module } from "./module.js";
import { Reader } from "./reader.js";

export interface DataSegment {
  isPassive: boolean;
  /** Where it is put in memory, if that is a plain number. */
  address?: number;
  size: number;
}

export function dataSegments({ bytes, sections }: Module): DataSegment[] {
  const section = sections.get(Section.data);
  if (!section) return [];
  const reader = new Instructions(bytes, section.start);
  return reader.list(() => {
    const mode = reader.number();
    if (mode === 2) reader.number(); // the memory
    const start = reader.position;
    let length = 0;
    while (mode !== 1 && reader.next() !== Op.end) length++;
    const isPlain = length === 1 && bytes[start] === Op.i32Const;
    const size = reader.number();
    reader.position += size;
    return { isPassive: mode === 1, address: isPlain ? new Reader(bytes, start + 1).number() : undefined, size };
  });
}
