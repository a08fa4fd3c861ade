// Reads a DWARF expression: a program for a small stack machine, which says where a variable is. evaluate.ts runs it.
import { At, Encoding, TOMBSTONE, WORD_SIZE } from "./codes.js";
import { addressAt, type EntryOwner } from "./entry.js";
import { littleEndian, SectionReader } from "./sections.js";

export type Operation =
  | { is: "constant"; value: bigint }
  | { is: "local" | "global" | "operand"; index: number }
  | { is: "frameBase" }
  | { is: "load"; size: number }
  | { is: "convert"; bits: number; isSigned: boolean }
  | { is: "pick"; depth: number }
  | { is: "stack" | "unary" | "binary"; name: string }
  /** What is on the stack is the value itself, and not its address. */
  | { is: "value" }
  | { is: "bytes"; bytes: Uint8Array }
  /** It needs what a stopped cartridge no longer has, such as an argument's value on entry. */
  | { is: "unknown" };

/** A part of a variable. One with no operations is a part that the optimiser removed. */
export interface Piece {
  operations: Operation[];
  /** Without it, the piece is the whole variable. */
  bits?: number;
}

const Opcode = {
  address: 0x03,
  load: 0x06,
  firstFixedConstant: 0x08,
  lastFixedConstant: 0x0f,
  unsignedConstant: 0x10,
  signedConstant: 0x11,
  duplicate: 0x12,
  over: 0x14,
  pick: 0x15,
  plusConstant: 0x23,
  firstLiteral: 0x30,
  lastLiteral: 0x4f,
  frameOffset: 0x91,
  piece: 0x93,
  loadSize: 0x94,
  nothing: 0x96,
  bitPiece: 0x9d,
  implicitValue: 0x9e,
  stackValue: 0x9f,
  addressIndex: 0xa1,
  entryValue: 0xa3,
  convert: 0xa8,
  wasmLocation: 0xed,
} as const;

const named = (is: "stack" | "unary" | "binary", names: Record<string, number>): [number, Operation][] =>
  Object.entries(names).map(([name, opcode]) => [opcode, { is, name }]);

/** Those that have no operands. */
const PLAIN = new Map<number, Operation>([
  [Opcode.load, { is: "load", size: WORD_SIZE }],
  [Opcode.duplicate, { is: "pick", depth: 0 }],
  [Opcode.over, { is: "pick", depth: 1 }],
  [Opcode.stackValue, { is: "value" }],
  ...named("stack", { drop: 0x13, swap: 0x16, rotate: 0x17 }),
  ...named("unary", { abs: 0x19, neg: 0x1f, not: 0x20 }),
  ...named("binary", { and: 0x1a, div: 0x1b, minus: 0x1c, mod: 0x1d, mul: 0x1e, or: 0x21, plus: 0x22 }),
  ...named("binary", { shl: 0x24, shr: 0x25, shra: 0x26, xor: 0x27 }),
  ...named("binary", { eq: 0x29, ge: 0x2a, gt: 0x2b, le: 0x2c, lt: 0x2d, ne: 0x2e }),
]);

/** By the first operand of `DW_OP_WASM_location`. The last is a global whose index has four bytes, for the linker. */
const WASM_PLACES = ["local", "global", "operand", "global"] as const;

const UNKNOWN: Operation = { is: "unknown" };
const PLUS: Operation = { is: "binary", name: "plus" };

const constant = (value: number | bigint): Operation => ({ is: "constant", value: BigInt(value) });
/** No data is at 0 either, which is an older linker's tombstone. */
const address = (value: number): Operation => (value === 0 || value >= TOMBSTONE ? UNKNOWN : constant(value));

export function readExpression(unit: EntryOwner, bytes: Uint8Array): Piece[] {
  unit.sections.charge(bytes.length);
  const pieces: Piece[] = [];
  let operations: Operation[] = [];
  for (const reader = new SectionReader(bytes, 0); !reader.isAtEnd; ) {
    const opcode = reader.byte();
    if (opcode === Opcode.piece || opcode === Opcode.bitPiece) {
      const bits = reader.number() * (opcode === Opcode.piece ? 8 : 1);
      const isShifted = opcode === Opcode.bitPiece && reader.number() !== 0;
      pieces.push({ operations: isShifted ? [] : operations, bits });
      operations = [];
    } else {
      const read = readOperation(unit, reader, opcode);
      // The length of an unknown operation is unknown too, so the pieces after it are lost.
      if (!read) return pieces;
      operations.push(...read);
    }
  }
  return pieces.length > 0 ? pieces : [{ operations }];
}

function readOperation(unit: EntryOwner, reader: SectionReader, opcode: number): Operation[] | undefined {
  const plain = PLAIN.get(opcode);
  if (plain) return [plain];
  if (opcode >= Opcode.firstLiteral && opcode <= Opcode.lastLiteral) return [constant(opcode - Opcode.firstLiteral)];
  if (opcode >= Opcode.firstFixedConstant && opcode <= Opcode.lastFixedConstant) {
    // They come in pairs, unsigned and then signed, of 1, 2, 4 and 8 bytes.
    const size = 1 << ((opcode - Opcode.firstFixedConstant) >> 1);
    const value = littleEndian(reader.block(size));
    return [constant(opcode & 1 ? BigInt.asIntN(size * 8, value) : value)];
  }
  switch (opcode) {
    case Opcode.address:
      return [address(reader.fixed(WORD_SIZE))];
    case Opcode.addressIndex:
      return [address(addressAt(unit, reader.number()))];
    case Opcode.unsignedConstant:
    case Opcode.signedConstant:
      return [constant(reader.bigNumber(opcode === Opcode.signedConstant))];
    case Opcode.plusConstant:
      return [constant(reader.bigNumber()), PLUS];
    case Opcode.frameOffset:
      return [{ is: "frameBase" }, constant(reader.bigNumber(true)), PLUS];
    case Opcode.pick:
      return [{ is: "pick", depth: reader.byte() }];
    case Opcode.loadSize:
      return [{ is: "load", size: reader.byte() }];
    case Opcode.implicitValue:
      return [{ is: "bytes", bytes: reader.block(reader.number()) }];
    case Opcode.entryValue:
      reader.skip(reader.number());
      return [UNKNOWN];
    case Opcode.convert:
      return readConversion(unit, reader.number());
    case Opcode.wasmLocation: {
      const place = reader.byte();
      const index = place === WASM_PLACES.length - 1 ? reader.fixed(WORD_SIZE) : reader.number();
      return [place < WASM_PLACES.length ? { is: WASM_PLACES[place], index } : UNKNOWN];
    }
    case Opcode.nothing:
      return [];
    default:
      return undefined;
  }
}

function readConversion(unit: EntryOwner, typeOffset: number): Operation[] {
  if (typeOffset === 0) return [];
  const type = unit.entryAt(unit.start + typeOffset);
  const encoding = type.number(At.encoding);
  // LLVM names these types as in `DW_ATE_unsigned_1`, and only the name has the width of one that is under a byte.
  const bits = Number(/_(\d+)$/.exec(type.name ?? "")?.[1] ?? (type.number(At.byteSize) ?? 0) * 8);
  const isInteger = (encoding === Encoding.signed || encoding === Encoding.unsigned) && bits > 0 && bits <= 128;
  return [isInteger ? { is: "convert", bits, isSigned: encoding === Encoding.signed } : UNKNOWN];
}
