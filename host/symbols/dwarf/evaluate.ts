// Runs an expression on a stopped cartridge. Whatever it needs and cannot have makes that piece `removed`.
import type { Stopped, Storage } from "../program.js";
import type { Operation, Piece } from "./expression.js";
import { littleEndian } from "./sections.js";

export const REMOVED: Storage = { removed: true };

/** Numbers are kept to this many bits, which holds any 128-bit one with its sign. */
const MAX_BITS = 129;

/** `width` is that of the numbers that the expression is working on. */
type Arithmetic = (a: bigint, b: bigint, width: number) => bigint | boolean | undefined;

const signed =
  (work: (a: bigint, b: bigint) => bigint | boolean | undefined): Arithmetic =>
  (a, b, width) =>
    work(BigInt.asIntN(width, a), BigInt.asIntN(width, b));
const shift = (count: bigint): bigint => (count < 0n || count > MAX_BITS ? BigInt(MAX_BITS) : count);

const ARITHMETIC: Record<string, Arithmetic> = {
  abs: signed((a) => (a < 0n ? -a : a)),
  neg: (a) => -a,
  not: (a) => ~a,
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
  plus: (a, b) => a + b,
  minus: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: signed((a, b) => (b === 0n ? undefined : a / b)),
  mod: signed((a, b) => (b === 0n ? undefined : a % b)),
  shl: (a, b) => a << shift(b),
  shr: (a, b, width) => BigInt.asUintN(width, a) >> shift(b),
  shra: (a, b, width) => BigInt.asIntN(width, a) >> shift(b),
  eq: signed((a, b) => a === b),
  ne: signed((a, b) => a !== b),
  lt: signed((a, b) => a < b),
  le: signed((a, b) => a <= b),
  gt: signed((a, b) => a > b),
  ge: signed((a, b) => a >= b),
};

const bytesOf = (value: bigint, size: number): number[] =>
  Array.from({ length: size }, (_, index) => Number((value >> BigInt(index * 8)) & 0xffn));

const addressOf = (value: bigint): number => Number(BigInt.asUintN(32, value));

/** The bytes of a wasm local, global or operand. */
function held(operation: Operation, stopped: Stopped): Uint8Array | undefined {
  if (operation.is === "local") return stopped.local(operation.index);
  if (operation.is === "global") return stopped.global(operation.index);
  return operation.is === "operand" ? stopped.operand?.(operation.index) : undefined;
}

/** The number that the operations leave on top of the stack. */
function run(operations: Operation[], stopped: Stopped, frameBase: Operation[]): bigint | undefined {
  const stack: bigint[] = [];
  let width = 32;
  const take = (count: number): bigint[] | undefined => (stack.length < count ? undefined : stack.splice(-count));
  const numberIn = (bytes?: Uint8Array): bigint[] | undefined => {
    if (bytes) width = Math.max(width, Math.min(bytes.length * 8, 128));
    return bytes && [littleEndian(bytes)];
  };
  /** What an operation pushes. */
  const step = (operation: Operation): (bigint | boolean | undefined)[] | undefined => {
    switch (operation.is) {
      case "constant":
        if (operation.value >= 2n ** 32n) width = Math.max(width, 64);
        return [operation.value];
      case "frameBase":
        return [run(frameBase, stopped, [])];
      case "load": {
        const start = take(1)?.map(addressOf)[0] ?? Number.POSITIVE_INFINITY;
        const end = start + operation.size;
        return end <= stopped.memory.length ? numberIn(stopped.memory.subarray(start, end)) : undefined;
      }
      case "convert":
        width = Math.max(width, operation.bits);
        return take(1)?.map((value) => (operation.isSigned ? BigInt.asIntN : BigInt.asUintN)(operation.bits, value));
      case "pick":
        return [stack.at(-1 - operation.depth)];
      case "stack": {
        const taken = take(operation.name === "drop" ? 1 : operation.name === "swap" ? 2 : 3);
        return taken && (operation.name === "drop" ? [] : [taken.pop(), ...taken]);
      }
      case "unary":
      case "binary": {
        const [a, b = 0n] = take(operation.is === "unary" ? 1 : 2) ?? [];
        return a === undefined ? undefined : [ARITHMETIC[operation.name](a, b, width)];
      }
      case "value":
        return [];
      default:
        return numberIn(held(operation, stopped));
    }
  };
  for (const operation of operations) {
    for (const value of step(operation) ?? [undefined]) {
      if (value === undefined) return undefined;
      stack.push(BigInt.asIntN(MAX_BITS, BigInt(value)));
    }
  }
  return stack.at(-1);
}

function findPiece(operations: Operation[], size: number, stopped: Stopped, frameBase: Operation[]): Storage {
  const [first, second] = operations;
  const isBare = operations.length === 2 && second.is === "value" && "index" in first;
  const bytes = first?.is === "bytes" ? first.bytes : isBare ? held(first, stopped) : undefined;
  // A wasm local says nothing of any bytes beyond its own.
  if (bytes) {
    const known = Array.from({ length: size }, (_, index) => bytes[index]);
    return first.is === "global" ? { bytes: known, global: first.index } : { bytes: known };
  }
  const result = run(operations, stopped, frameBase);
  if (result === undefined) return REMOVED;
  return operations.at(-1)?.is === "value" ? { bytes: bytesOf(result, size) } : { address: addressOf(result) };
}

/** Finds a variable of `size` bytes. `frameBase` is its function's own expression, or empty if it has no frame yet. */
export function evaluate(pieces: Piece[], size: number, stopped: Stopped, frameBase: Operation[]): Storage {
  // No value is larger than memory, so a size that is must be damage.
  if (size > stopped.memory.length) return REMOVED;
  if (pieces.length === 1 && pieces[0].bits === undefined) {
    return findPiece(pieces[0].operations, size, stopped, frameBase);
  }
  const bytes = new Array<number | undefined>(size).fill(undefined);
  let bit = 0;
  for (const { operations, bits = 0 } of pieces) {
    const start = bit / 8;
    bit += bits;
    // A piece of under a byte is a `bool`, whose other bits are padding.
    const count = Math.min(bits === 1 ? 1 : Math.floor(bits / 8), size - start);
    if (!Number.isInteger(start) || count <= 0) continue;
    const found = findPiece(operations, count, stopped, frameBase);
    const part = "address" in found ? stopped.memory.subarray(found.address) : "bytes" in found ? found.bytes : [];
    for (let index = 0; index < count; index++) bytes[start + index] = part[index];
    if (bits === 1) bytes[start] &&= (bytes[start] as number) & 1;
  }
  return bytes.some((byte) => byte !== undefined) ? { bytes } : REMOVED;
}
