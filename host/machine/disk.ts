// The disk imports. native/wiring/imports.c does the same in firmware, and a property test holds the two equal.
import { DISK_SIZE } from "../../assembly/abi.js";
import type { CallGuard } from "./call-guard.js";
import { BYTE_PRICE, CALL_PRICE } from "./limits.js";

export class Disk {
  readonly #memory: Uint8Array;
  readonly #guard: CallGuard;
  /** Replaced when it changes and never written to, so that a host sees a change by identity. */
  content = new Uint8Array(0);

  readonly imports = {
    diskr: (pointer: number, size: number): number => {
      const count = this.#check("diskr", pointer, Math.min(size, this.content.length));
      for (let i = 0; i < count; i++) this.#memory[pointer + i] = this.content[i];
      return count;
    },
    diskw: (pointer: number, size: number): number => {
      const count = this.#check("diskw", pointer, Math.min(size, DISK_SIZE));
      this.store(this.#memory, pointer, count);
      return count;
    },
  };

  constructor(memory: Uint8Array, guard: CallGuard) {
    this.#memory = memory;
    this.#guard = guard;
  }

  /** Many games write the same save on every frame, which must not allocate. */
  store(source: Uint8Array, start = 0, count = source.length): void {
    const { content } = this;
    let isSame = count === content.length;
    for (let i = 0; isSame && i < count; i++) isSame = content[i] === source[start + i];
    if (!isSame) this.content = new Uint8Array(source.subarray(start, start + count));
  }

  #check(call: string, pointer: number, count: number): number {
    this.#guard.checkRange(call, pointer, count);
    this.#guard.spend(call, CALL_PRICE + count * BYTE_PRICE);
    return count;
  }
}
