// What each instruction costs in fuel. Prices are the CPU cycles that it takes at worst, in unoptimised code that
// waits for each result, so that a frame's allowance is a bound on time whatever the frame is busy with.
import { Op } from "./format.js";
import { accessesMemory } from "./instructions.js";
import type { Module } from "./module.js";

/** A unit of fuel is two cycles, so that an allowance of about a second fits in 31 bits. */
export const CYCLES_PER_UNIT = 2;

/** Opcodes, or inclusive ranges of them, with their price. Any other plain instruction costs 1. */
const PRICES: [price: number, ...opcodes: (number | [number, number])[]][] = [
  [0, Op.block, Op.end, Op.drop],
  [0.25, Op.nop, Op.localGet, [Op.i32Const, Op.f64Const]],
  [0.5, Op.localSet, Op.localTee],
  [3, Op.if, Op.brIf, Op.select, Op.selectTyped, Op.globalGet, Op.globalSet],
  [3, [Op.i32Clz, Op.i32Popcnt], [Op.i64Clz, Op.i64Popcnt], Op.i32Mul, Op.i64Mul],
  [4, [Op.f32Eq, Op.f64Ge], [Op.f32Abs, Op.f64Copysign]],
  [10, Op.loop, Op.brTable, [Op.i32TruncF32S, Op.f64PromoteF32], [Op.i32TruncSatF32S, Op.i64TruncSatF64U]],
  [12, Op.call, Op.returnCall],
  [14, [Op.i32Store8, Op.i64Store32]], // A narrow store stalls a wider load that follows it.
  [16, Op.f32Mul, Op.f64Mul], // Some processors multiply very slowly near zero.
  [24, [Op.i32DivS, Op.i32RemU], [Op.i64DivS, Op.i64RemU], Op.f32Sqrt, Op.f32Div, Op.f64Sqrt, Op.f64Div],
  [24, Op.callIndirect, Op.returnCallIndirect],
  // From here on the engine leaves compiled code.
  [64, [Op.memoryInit, Op.memoryFill]],
  [1000, Op.tableGet, Op.refFunc, Op.elemDrop],
  [4000, Op.tableSet, Op.tableInit, Op.tableCopy, Op.tableFill, Op.memoryGrow],
  [100_000, Op.catch, Op.catchAll],
  [1_000_000, Op.tableGrow],
];

const VECTOR_PRICE = 24;
const ACCESS_PRICE = 4;
/** A memory of the cartridge's own can be larger than the processor's caches. */
const OWN_MEMORY_ACCESS_PRICE = 100;
const ATOMIC_PRICE = 100;
/** An exception costs time for each call that it unwinds. */
const UNWINDING_PRICE = 1000;

const priceTable = new Map<number, number>();
for (const [price, ...opcodes] of PRICES) {
  for (const entry of opcodes) {
    const [first, last] = typeof entry === "number" ? [entry, entry] : entry;
    for (let opcode = first; opcode <= last; opcode++) priceTable.set(opcode, price);
  }
}

/** The price of each opcode that a module uses. */
export function pricesOf({ opcodes, memories }: Module): Map<number, number> {
  const catches = opcodes.has(Op.catch) || opcodes.has(Op.catchAll);
  const priceOf = (op: number): number => {
    if (op >= Op.atomicNotify) return ATOMIC_PRICE;
    if (accessesMemory(op)) return memories.length > 0 ? OWN_MEMORY_ACCESS_PRICE : (priceTable.get(op) ?? ACCESS_PRICE);
    if (op >= Op.v128Load) return VECTOR_PRICE;
    if (catches && (op === Op.call || op === Op.callIndirect)) return UNWINDING_PRICE;
    return priceTable.get(op) ?? 1;
  };
  return new Map([...opcodes].map((op) => [op, priceOf(op)]));
}

/** The core and the host keep their own accounts for every import but this one. */
export const importPrice = (name: string): number => (name === "seed" ? 200 : 0);

/** For a bulk instruction, the power of two that each byte or element costs, in units of fuel. */
export function lengthExponent(op: number): number | undefined {
  if (op === Op.memoryInit || op === Op.memoryCopy || op === Op.memoryFill) return -3;
  if (op === Op.tableInit || op === Op.tableCopy || op === Op.tableFill) return 10;
  return undefined;
}
