// Writes numbers, names and instructions in the binary format.
import { Op, Type } from "./format.js";

export type Code = readonly number[];

export function unsigned(value: number): number[] {
  const bytes: number[] = [];
  let rest = value;
  for (; rest > 0x7f; rest >>>= 7) bytes.push((rest & 0x7f) | 0x80);
  bytes.push(rest);
  return bytes;
}

export function signed(value: number): number[] {
  const bytes: number[] = [];
  let rest = value;
  for (; rest > 0x3f || rest < -0x40; rest >>= 7) bytes.push((rest & 0x7f) | 0x80);
  bytes.push(rest & 0x7f);
  return bytes;
}

export const list = (items: readonly (Code | number)[]): number[] => unsigned(items.length).concat(items.flat());

/** An ASCII name. */
export const name = (text: string): number[] => list(Array.from(text, (letter) => letter.charCodeAt(0)));

/** An opcode, followed by its unsigned immediates. */
export function op(opcode: number, ...immediates: number[]): number[] {
  const bytes = opcode > 0xff ? [opcode >> 12, ...unsigned(opcode & 0xfff)] : [opcode];
  for (const immediate of immediates) bytes.push(...unsigned(immediate));
  return bytes;
}

export const i32 = (value: number): number[] => [Op.i32Const, ...signed(value)];

/** Pushes what JavaScript's `undefined` becomes as that type: 0, NaN or null. */
export function missingValue(type: number): Code {
  if (type === Type.i32) return [Op.i32Const, 0];
  if (type === Type.i64) return [Op.i64Const, 0];
  if (type === Type.f32) return [Op.f32Const, 0, 0, 0xc0, 0x7f];
  if (type === Type.f64) return [Op.f64Const, 0, 0, 0, 0, 0, 0, 0xf8, 0x7f];
  if (type === Type.v128) return [...op(Op.v128Const), ...new Uint8Array(16)];
  return [Op.refNull, type];
}
