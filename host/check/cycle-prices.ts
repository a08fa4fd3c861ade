// What a cartridge's work costs an RP2040, fitted to the frames of the public cartridges in the emulator.
import { Op } from "../wasm/format.js";

export const CYCLES = {
  /** Clearing the screen, looking for changes, and an average frame's sound. */
  frame: 50_000,
  /** For each unit that the video core spends. */
  drawingFuel: 6,
  /** Converting a row of the picture that has changed. */
  row: 600,
};

const PLAIN_CYCLES = 1.5;

/** Cycles, and the inclusive ranges of opcodes that take them. A later row overrules an earlier. */
const PRICES: [cycles: number, ...ranges: [first: number, last: number][]][] = [
  [0, [Op.unreachable, Op.loop], [Op.end, Op.end], [Op.localGet, Op.localTee], [Op.i32Const, Op.f64Const]],
  [8, [Op.i32Load, Op.i64Store32]],
  [25, [Op.call, Op.returnCallIndirect], [Op.memoryInit, Op.memoryFill]],
  [25, [Op.i32DivS, Op.i32RemU]],
  [30, [Op.i64Mul, Op.i64Mul]],
  [200, [Op.i64DivS, Op.i64RemU]],
  // Floats: comparisons and conversions, then arithmetic in each size, then division and roots.
  [25, [Op.f32Eq, Op.f64Ge], [Op.i32TruncF32S, Op.f64PromoteF32], [Op.i32TruncSatF32S, Op.i64TruncSatF64U]],
  [PLAIN_CYCLES, [Op.i64ExtendI32S, Op.i64ExtendI32U]],
  [60, [Op.f32Ceil, Op.f32Mul]],
  [150, [Op.f64Ceil, Op.f64Mul]],
  [150, [Op.f32Div, Op.f32Div], [Op.f32Sqrt, Op.f32Sqrt]],
  [600, [Op.f64Div, Op.f64Div], [Op.f64Sqrt, Op.f64Sqrt]],
];

const priceTable = new Map<number, number>();
for (const [cycles, ...ranges] of PRICES) {
  for (const [first, last] of ranges) for (let opcode = first; opcode <= last; opcode++) priceTable.set(opcode, cycles);
}

export const cyclesOf = (opcode: number): number => priceTable.get(opcode) ?? PLAIN_CYCLES;
