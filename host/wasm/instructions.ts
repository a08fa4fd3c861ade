// Steps through instructions without allocating, so that a cartridge is rewritten within a frame or two.
import { Op } from "./format.js";
import { Reader, unsupported } from "./reader.js";

export class Instructions extends Reader {
  /** The opcode of the current instruction, which spans `start` up to `position`. */
  op = 0;
  start = 0;
  /** Its first index (function, type, local, global, label…), or the static offset of its memory access. */
  index = 0;
  /** The labels of a `br_table`, the default included. */
  labels: number[] = [];

  /** Moves to the next instruction and returns its opcode. */
  next(): number {
    this.start = this.position;
    const first = this.bytes[this.position++];
    if (first >= 0xfc) {
      this.op = first * 0x1000 + this.number();
      this.#readPrefixed(this.op);
    } else {
      this.op = first;
      if (first <= Op.f64Const || first > Op.i64Extend32S) this.#readPlain(first);
    }
    return this.op;
  }

  #readPlain(op: number): void {
    if (op >= Op.localGet && op <= Op.tableSet) this.index = this.number();
    else if (op >= Op.i32Load && op <= Op.i64Store32) this.#readAccess();
    else if (op >= Op.memorySize && op <= Op.i64Const) this.index = this.number();
    else if (op === Op.f32Const) this.position += 4;
    else if (op === Op.f64Const) this.position += 8;
    else this.#readControl(op);
  }

  #readControl(op: number): void {
    switch (op) {
      case Op.block:
      case Op.loop:
      case Op.if:
      case Op.try:
        if (this.type() & 0x80) this.number();
        return;
      case Op.br:
      case Op.brIf:
      case Op.call:
      case Op.returnCall:
      case Op.catch:
      case Op.throw:
      case Op.rethrow:
      case Op.delegate:
      case Op.refNull:
      case Op.refFunc:
        this.index = this.number();
        return;
      case Op.callIndirect:
      case Op.returnCallIndirect:
        this.index = this.number();
        this.number(); // the table, which LLVM pads to five bytes
        return;
      case Op.brTable:
        this.labels = Array.from({ length: this.number() + 1 }, () => this.number());
        return;
      case Op.selectTyped:
        this.list(() => this.type());
        return;
      case Op.unreachable:
      case Op.nop:
      case Op.else:
      case Op.end:
      case Op.return:
      case Op.catchAll:
      case Op.drop:
      case Op.select:
      case Op.refIsNull:
        return;
      default:
        throw unsupported(`the instruction 0x${op.toString(16)}`);
    }
  }

  #readPrefixed(op: number): void {
    if (op < Op.memoryInit) return;
    if (op <= Op.tableFill) {
      this.index = this.number();
      if (op === Op.memoryInit || op === Op.memoryCopy || op === Op.tableInit || op === Op.tableCopy) this.number();
    } else if (op < Op.v128Load) {
      throw unsupported(`the instruction 0xfc ${op - Op.i32TruncSatF32S}`);
    } else if (op === Op.v128Const || op === Op.i8x16Shuffle) {
      this.position += 16;
    } else if (op === Op.atomicFence || (op >= Op.i8x16ExtractLaneS && op <= Op.f64x2ReplaceLane)) {
      this.position++;
    } else if (accessesMemory(op)) {
      this.#readAccess();
      if (op >= Op.v128Load8Lane && op <= Op.v128Store64Lane) this.position++;
    }
  }

  #readAccess(): void {
    if (this.number() & 0x40) this.number(); // the alignment, and the memory's index if it is spelled out
    this.index = this.number();
  }
}

/** Whether an instruction is a load, a store or an atomic operation. */
export function accessesMemory(op: number): boolean {
  return (
    (op >= Op.i32Load && op <= Op.i64Store32) ||
    (op >= Op.v128Load && op <= Op.v128Store) ||
    (op >= Op.v128Load8Lane && op <= Op.v128Load64Zero) ||
    (op >= Op.atomicNotify && op !== Op.atomicFence)
  );
}
