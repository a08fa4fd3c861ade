// Finds the comparisons in a block, and writes the code that measures how far apart their operands are.
import { type Code, i32, missingValue, op } from "../wasm/encode.js";
import { Op, Type } from "../wasm/format.js";
import { accessesMemory, Instructions } from "../wasm/instructions.js";
import type { Block } from "./blocks.js";

export interface Comparison {
  offset: number;
  type: number;
  /** Whether it has one operand, which it compares with zero. */
  isUnary: boolean;
  /** Whether it asks if two integers are equal, as each move of matching a code does. */
  isEquality: boolean;
  /** A counter comes closer by its difference, and a pattern that is packed into a word by its bits. */
  measures: ("difference" | "bits")[];
}

/** A constant above this is more likely a pattern than a count. */
const LARGEST_COUNT = 0xffff;
/** A branch on what one of these gives may be waiting for a countdown. After any other it tests a flag. */
const GIVES_NUMBER = new Set<number>([Op.localGet, Op.localTee, Op.globalGet, Op.i32Add, Op.i32Sub]);

function comparisonOf(opcode: number, previous: number, isPattern: boolean): Omit<Comparison, "offset"> | undefined {
  const ordering = (type: number, isUnary = false): Omit<Comparison, "offset"> => ({
    type,
    isUnary,
    isEquality: false,
    measures: ["difference"],
  });
  const equality = (type: number, measures: Comparison["measures"]) => ({
    ...ordering(type),
    isEquality: true,
    measures,
  });
  if (opcode === Op.i32Eqz || opcode === Op.if || opcode === Op.brIf) {
    return GIVES_NUMBER.has(previous) || accessesMemory(previous) ? ordering(Type.i32, true) : undefined;
  }
  if (opcode === Op.i32Eq || opcode === Op.i32Ne) {
    return equality(Type.i32, isPattern ? ["difference", "bits"] : ["difference"]);
  }
  if (opcode === Op.i64Eq || opcode === Op.i64Ne) return equality(Type.i64, ["difference", "bits"]);
  // Compilers compare arrays by gathering the `xor` of each pair. A random generator's comes after a shift.
  if (opcode === Op.i32Xor || opcode === Op.i64Xor) {
    if (!isPattern && !accessesMemory(previous)) return undefined;
    return equality(opcode === Op.i32Xor ? Type.i32 : Type.i64, ["bits"]);
  }
  if (opcode < Op.i32Eqz || opcode > Op.f64Ge) return undefined;
  if (opcode <= Op.i32GeU) return ordering(Type.i32);
  if (opcode <= Op.i64GeU) return ordering(Type.i64, opcode === Op.i64Eqz);
  return ordering(opcode <= Op.f32Ge ? Type.f32 : Type.f64);
}

export function findComparisons(bytes: Uint8Array, { start, end }: Block): Comparison[] {
  const found: Comparison[] = [];
  for (const code = new Instructions(bytes, start); code.position < end; ) {
    const previous = code.op;
    const isPattern = previous === Op.i64Const || (previous === Op.i32Const && code.index > LARGEST_COUNT);
    const comparison = comparisonOf(code.next(), previous, isPattern);
    if (comparison) found.push({ ...comparison, offset: code.start });
  }
  return found;
}

/** The bits of a float that is not negative are in the order of its values. */
const MAGNITUDE = [Op.f32Abs, Op.i32ReinterpretF32];

/** Code that pushes an unsigned i32, which is 0 for equal operands. `scratch` is a local i32. */
export function distanceCode(type: number, measure: "difference" | "bits", operands: Code, scratch: number): Code {
  if (measure === "bits") {
    return [...operands, ...(type === Type.i32 ? [Op.i32Xor, Op.i32Popcnt] : [Op.i64Xor, Op.i64Popcnt, Op.i32WrapI64])];
  }
  if (type === Type.i64) return [...operands, Op.i64Sub, Op.f32ConvertI64S, ...MAGNITUDE];
  if (type === Type.f32) return [...operands, Op.f32Sub, ...MAGNITUDE];
  if (type === Type.f64) return [...operands, Op.f64Sub, Op.f32DemoteF64, ...MAGNITUDE];
  const difference = op(Op.localGet, scratch);
  return [
    ...[...operands, Op.i32Sub, ...op(Op.localSet, scratch)],
    ...[...i32(0), ...difference, Op.i32Sub, ...difference, ...difference, ...i32(0), Op.i32LtS, Op.select],
  ];
}

/** Code that copies a comparison's operands to two locals and leaves them in place, and code that pushes the copies. */
export function copyOperands({ type, isUnary }: Comparison, [a, b]: number[]): { copy: Code; operands: Code } {
  const [getA, getB, teeA] = [op(Op.localGet, a), op(Op.localGet, b), op(Op.localTee, a)];
  if (isUnary) return { copy: teeA, operands: [...getA, ...missingValue(type)] };
  return { copy: [...op(Op.localSet, b), ...teeA, ...getB], operands: [...getA, ...getB] };
}
