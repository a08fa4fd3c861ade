// Estimates how much of a board's stack the cartridge's calls would take. Node has room for calls a hundred times deeper.
import { BUDGETS } from "../firmware/budgets.js";
import { DebugInfo } from "../symbols/debug-info.js";
import type { CartridgeSource } from "../timeline/cartridge.js";
import { i32, op } from "../wasm/encode.js";
import { EMPTY_BLOCK, Op, Type } from "../wasm/format.js";
import { Instructions } from "../wasm/instructions.js";
import type { Body } from "../wasm/module.js";
import type { Rewrite } from "../wasm/rewrite.js";
import { count, type Finding, finding } from "./finding.js";

/** GCC for Arm saves a few registers, and spills some of the locals. It shares slots among those of a long function. */
const frameSize = ({ localCount }: Body): number => 32 + 4 * Math.min(localCount, 48);

export class CallDepth {
  /** The frame that is running, for whoever steps the machine to set. It is missing during the boot. */
  frame?: number;
  readonly #source: CartridgeSource;
  #deepest?: { bytes: number; offset: number; frame?: number };

  readonly imports = {
    probeDepth: (bytes: number, offset: number): void => {
      this.#deepest = { bytes, offset, frame: this.frame };
    },
  };

  constructor(source: CartridgeSource) {
    this.#source = source;
  }

  /** Each caller hands its depth to its callee in a global. The host hears only of a depth that sets a record. */
  instrument(rewrite: Rewrite): void {
    const { bodies, bytes } = rewrite.module;
    const report = rewrite.addImport("env", "probeDepth", { params: [Type.i32, Type.i32], results: [] });
    const [handed, record] = [rewrite.addGlobal(), rewrite.addGlobal()];
    const hand = (depth: number[]): number[] => [...depth, ...op(Op.globalSet, handed)];
    for (const body of bodies) {
      const local = rewrite.addLocal(body, Type.i32);
      const depth = op(Op.localGet, local);
      rewrite.before(body.code, [
        ...[...op(Op.globalGet, handed), ...i32(frameSize(body)), Op.i32Add, ...op(Op.localSet, local)],
        ...hand(i32(0)),
        ...[...op(Op.globalGet, record), ...depth, Op.i32LtS, Op.if, EMPTY_BLOCK],
        ...[...depth, ...op(Op.globalSet, record), ...depth, ...i32(body.code), ...op(Op.call, report), Op.end],
      ]);
      for (const code = new Instructions(bytes, body.code); code.position < body.end; ) {
        const opcode = code.next();
        if (opcode === Op.call || opcode === Op.callIndirect) {
          rewrite.before(code.start, hand(depth));
          // An import takes nothing, and the next function may be one that the console calls.
          rewrite.after(code.position, hand(i32(0)));
        } else if (opcode === Op.returnCall || opcode === Op.returnCallIndirect) {
          rewrite.before(code.start, hand([...depth, ...i32(frameSize(body)), Op.i32Sub]));
        }
      }
    }
  }

  judge(): Finding[] {
    if (!this.#deepest || this.#deepest.bytes <= BUDGETS.stack) return [];
    const { bytes, offset, frame } = this.#deepest;
    const { site } = new DebugInfo(this.#source.bytes, this.#source.sourceMap).locate([offset]);
    const when = frame === undefined ? "while booting" : `on frame ${frame}`;
    const wanted = Math.ceil(bytes / 1024) * 1024;
    const text =
      `its calls nest deepest ${when}, in ${site.function}, and take roughly ${count(wanted)} bytes of stack. A ` +
      `microcontroller board stops it at ${count(BUDGETS.stack)}: set CART_STACK = ${wanted} at the top of board.mk`;
    return [finding("stack", "warning", text)];
  }
}
