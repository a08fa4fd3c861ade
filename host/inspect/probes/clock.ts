// Gives each instruction that a frame runs a step: a number that is the same whatever other probes the build has.
//
// Counting instructions would be slow, and there is no need to. Code only runs forwards through the file, except where
// it enters a function, returns to one or turns a loop. The clock ticks at just those places, so a tick and an offset
// together name one run of one instruction, and put any two in order. A phase tells apart the moments of one instruction.
import { i32, op } from "../../wasm/encode.js";
import { EMPTY_BLOCK, Op, Type } from "../../wasm/format.js";
import { Instructions } from "../../wasm/instructions.js";
import type { Module } from "../../wasm/module.js";
import type { Rewrite } from "../../wasm/rewrite.js";

/**
 * The phases before and after an instruction. Those below `BEFORE` are where lines begin: one instruction may begin a
 * line of a function (phase 0), a line of the function that is inlined there (phase 1), and so on.
 */
export const BEFORE = 14;
export const AFTER = 15;
export const PHASES = 16;

/** As a tick, it is later than any. */
export const NEVER = 2 ** 32 - 1;

export const isCall = (opcode: number): boolean => opcode >= Op.call && opcode <= Op.returnCallIndirect;

/** Whether other functions may have run by the time that this instruction ends. */
export const resumesAfter = (opcode: number): boolean =>
  opcode === Op.call || opcode === Op.callIndirect || opcode === Op.catch || opcode === Op.catchAll;

export class Clock {
  readonly #firstOffset: number;
  readonly #slotsPerTick: number;

  constructor({ bodies }: Module) {
    this.#firstOffset = bodies[0]?.start ?? 0;
    this.#slotsPerTick = this.slot(bodies.at(-1)?.end ?? 1, 0);
  }

  /** The part of a step that is known before the cartridge runs. */
  slot(offset: number, phase: number): number {
    return (offset - this.#firstOffset) * PHASES + phase;
  }

  step(tick: number, slot: number): number {
    return tick * this.#slotsPerTick + slot;
  }

  tickOf(step: number): number {
    return Math.min(Math.floor(step / this.#slotsPerTick), NEVER);
  }

  /** It takes a slot as well. */
  offsetOf(step: number): number {
    return this.#firstOffset + Math.floor((step % this.#slotsPerTick) / PHASES);
  }
}

export interface ClockExports {
  /** Sets the clock to 0. A loop that turns after `lastTick` traps. */
  probeStart(lastTick: number): void;
  probeTick(): number;
}

/** Call it after importing any probes and before inserting them. Returns the global that holds the tick. */
export function addClock(rewrite: Rewrite): number {
  const { module } = rewrite;
  const [tick, lastTick] = [rewrite.addGlobal(), rewrite.addGlobal()];
  const now = op(Op.globalGet, tick);
  const advance = [...now, ...i32(1), Op.i32Add, ...op(Op.globalSet, tick)];
  const turn = [
    ...advance,
    ...now,
    ...op(Op.globalGet, lastTick),
    Op.i32GtU,
    Op.if,
    EMPTY_BLOCK,
    Op.unreachable,
    Op.end,
  ];
  for (const body of module.bodies) {
    rewrite.before(body.code, advance);
    for (const code = new Instructions(module.bytes, body.code); code.position < body.end; ) {
      const opcode = code.next();
      if (opcode === Op.loop) rewrite.after(code.position, turn);
      else if (resumesAfter(opcode)) rewrite.after(code.position, advance);
    }
  }
  const start = [...i32(0), ...op(Op.globalSet, tick), ...op(Op.localGet, 0), ...op(Op.globalSet, lastTick)];
  rewrite.addExport("probeStart", { params: [Type.i32], results: [] }, start);
  rewrite.addExport("probeTick", { params: [], results: [Type.i32] }, now);
  return tick;
}
