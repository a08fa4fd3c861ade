// What the search has seen so far, in memory that all threads share. Only the main thread writes to it, and only
// between rounds, so every job of a round reads the same.
import { DISK_SIZE, MEMORY_SIZE } from "../../assembly/abi.js";
import type { ProbedBuild } from "./probes.js";

export const CELL_SEARCHES = 3;
/** The keys of a cell search's cells are below this. */
export const CELL_KEYS = 2 ** 20;
/** A byte with more values than this is taken for a timer, a random number or a fine position. */
export const FEW_VALUES = 48;

export interface Tables {
  /** The greatest level of each probe, and last the fuel of the costliest frame. */
  records: Uint32Array;
  /**
   * A bit for each value that each variable has had. The variables are the bytes of memory, then those of the globals,
   * then those of the disk, and then the probes that count.
   */
  values: Uint8Array;
  /** By variable: how many values it has had, up to 255. */
  variety: Uint8Array;
  /** For each cell search, a bit for each cell that it has been in. */
  cells: Uint8Array[];
  /** The first variable of the disk, and the first of the probes. */
  diskVariables: number;
  probeVariables: number;
  /** Not 0 once the user wants no more shrinking. */
  skipShrinking: Int32Array;
}

const shared = (size: number): SharedArrayBuffer => new SharedArrayBuffer(size);

export function createTables({ prepared, probes }: ProbedBuild): Tables {
  const diskVariables = MEMORY_SIZE + prepared.globalsSize;
  const probeVariables = diskVariables + DISK_SIZE;
  const variables = probeVariables + probes.length;
  return {
    records: new Uint32Array(shared(4 * (probes.length + 1))),
    values: new Uint8Array(shared((variables * 256) / 8)),
    variety: new Uint8Array(shared(variables)),
    cells: Array.from({ length: CELL_SEARCHES }, () => new Uint8Array(shared(CELL_KEYS / 8))),
    diskVariables,
    probeVariables,
    skipShrinking: new Int32Array(shared(4)),
  };
}

export const hasBit = (bits: Uint8Array, index: number): boolean => (bits[index >> 3] & (1 << (index & 7))) !== 0;

export function setBit(bits: Uint8Array, index: number): void {
  bits[index >> 3] |= 1 << (index & 7);
}

/** A count is exact while it could be the length of a code. Above that it takes a doubling to rise by two. */
export const levelOf = (count: number): number => (count <= 32 ? count : 23 + Math.floor(2 * Math.log2(count)));

export const mix = (hash: number, value: number): number => {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return Math.imul(product ^ (product >>> 15), 0x85ebca6b) ^ (product >>> 13);
};
