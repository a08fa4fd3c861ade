// Finds the compilation units in `.debug_info`, also those after one whose header is damaged.
import type { Span } from "../../wasm/module.js";
import { WORD_SIZE } from "./codes.js";
import type { Sections } from "./sections.js";

export interface UnitHeader extends Span {
  version: number;
  /** Offsets in `.debug_abbrev` and in `.debug_info`. */
  abbreviations: number;
  firstEntry: number;
  /** Whether it describes code, and is not one of version 5's units of types, or the stub of a separate file. */
  isCompileUnit: boolean;
}

const LONGEST_HEADER = 12;
const COMPILE_UNIT = 1;
const LAST_UNIT_KIND = 6;

function headerAt(info: DataView, start: number): UnitHeader | undefined {
  if (start + LONGEST_HEADER > info.byteLength) return undefined;
  const end = start + WORD_SIZE + info.getUint32(start, true);
  const version = info.getUint16(start + 4, true);
  if (version < 3 || version > 5 || end > info.byteLength || end < start + LONGEST_HEADER) return undefined;
  const [kind, addressSize, abbreviations, firstEntry] =
    version === 5
      ? [info.getUint8(start + 6), info.getUint8(start + 7), info.getUint32(start + 8, true), start + 12]
      : [COMPILE_UNIT, info.getUint8(start + 10), info.getUint32(start + 6, true), start + 11];
  if (addressSize !== WORD_SIZE || kind < COMPILE_UNIT || kind > LAST_UNIT_KIND) return undefined;
  return { start, end, version, abbreviations, firstEntry, isCompileUnit: kind === COMPILE_UNIT };
}

/** They do not overlap. `isWhole` says whether they also fill the section. */
export function findUnits(sections: Sections): { headers: UnitHeader[]; isWhole: boolean } {
  const { buffer, byteOffset, length } = sections.read("info").bytes;
  const info = new DataView(buffer, byteOffset, length);
  const leadsOn = (header?: UnitHeader): boolean => !!header && (header.end === length || !!headerAt(info, header.end));
  const headers: UnitHeader[] = [];
  let isWhole = true;
  for (let start = 0; start < length; ) {
    const header = headerAt(info, start);
    if (header) headers.push(header);
    if (header && leadsOn(header)) {
      start = header.end;
      continue;
    }
    // Either this header or the next is wrong. The next good one is the first that leads to another.
    isWhole = false;
    do start++;
    while (start < length && !leadsOn(headerAt(info, start)));
    if (header) header.end = start;
  }
  return { headers, isWhole };
}
