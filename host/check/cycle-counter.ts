// Estimates the cycles that each frame would take on an RP2040. Fuel will not do for that, since it prices a
// multiplication of floats as a desktop processor does, and this chip works it out in software.
import { FRAMEBUFFER, PROGRAM_MEMORY, ROW_SIZE } from "../../assembly/abi.js";
import type { Machine } from "../machine/machine.js";
import { pictureParts } from "../machine/picture.js";
import { type Code, i32, op } from "../wasm/encode.js";
import { EMPTY_BLOCK, Op, Type } from "../wasm/format.js";
import { Instructions } from "../wasm/instructions.js";
import type { Rewrite } from "../wasm/rewrite.js";
import { CYCLES, cyclesOf } from "./cycle-prices.js";

/** A run of instructions ends at each of these, since what follows may run more or less often. */
const ENDS_RUN = new Set<number>([Op.loop, Op.if, Op.else, Op.end, Op.br, Op.brIf, Op.brTable, Op.return]);
/** The cartridge counts for itself, and tells the host only when it has this many cycles. */
const BATCH = 2048;

export class CycleCounter {
  #counted = 0;
  readonly #shown = new Uint8Array(PROGRAM_MEMORY);

  readonly imports = {
    probeCycles: (cycles: number): void => {
      this.#counted += cycles;
    },
  };

  instrument(rewrite: Rewrite): void {
    const { bodies, bytes } = rewrite.module;
    const report = rewrite.addImport("env", "probeCycles", { params: [Type.i32], results: [] });
    const counter = rewrite.addGlobal();
    const [get, set] = [op(Op.globalGet, counter), op(Op.globalSet, counter)];
    const add = (cycles: Code): Code => [...get, ...cycles, Op.i32Add, ...set];
    const reportBatch = [
      ...[...i32(BATCH), ...get, Op.i32LtS, Op.if, EMPTY_BLOCK],
      ...[...get, ...op(Op.call, report), ...i32(0), ...set, Op.end],
    ];
    for (const body of bodies) {
      rewrite.before(body.code, reportBatch);
      let [start, cycles, length] = [body.code, 0, -1];
      for (const code = new Instructions(bytes, body.code); code.position < body.end; ) {
        const opcode = code.next();
        cycles += cyclesOf(opcode);
        if (opcode === Op.memoryCopy || opcode === Op.memoryFill) {
          // These take about a cycle for each byte.
          if (length < 0) length = rewrite.addLocal(body, Type.i32);
          rewrite.before(code.start, [...op(Op.localTee, length), ...add(op(Op.localGet, length))]);
        }
        if (opcode === Op.loop) rewrite.after(code.position, reportBatch);
        if (!ENDS_RUN.has(opcode)) continue;
        if (cycles > 0) rewrite.before(start, add(i32(Math.round(cycles))));
        [start, cycles] = [code.position, 0];
      }
    }
  }

  /** Call it after the boot and after each frame. It returns what that took, with its sound and its picture. */
  take({ cost, memory }: Machine): number {
    const cycles =
      CYCLES.frame + this.#counted + CYCLES.drawingFuel * cost.drawing + CYCLES.row * this.#changedRows(memory);
    this.#counted = 0;
    return cycles;
  }

  #changedRows(memory: Uint8Array): number {
    const isNewPalette = Buffer.compare(pictureParts(memory)[0], pictureParts(this.#shown)[0]) !== 0;
    let rows = 0;
    for (let start = FRAMEBUFFER; start < PROGRAM_MEMORY; start += ROW_SIZE) {
      const [row, shown] = [memory, this.#shown].map((bytes) => bytes.subarray(start, start + ROW_SIZE));
      if (isNewPalette || Buffer.compare(row, shown) !== 0) rows++;
    }
    this.#shown.set(memory.subarray(0, PROGRAM_MEMORY));
    return rows;
  }
}
