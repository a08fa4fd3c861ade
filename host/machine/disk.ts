// The disk imports.
import { DISK_SIZE, MEMORY_SIZE } from "../../assembly/abi.js";
import { badRange, type Fault, hang } from "./faults.js";
import { MAX_DISK_CALLS } from "./limits.js";

export class Disk {
  readonly #memory: Uint8Array;
  readonly #fail: (fault: Fault) => never;
  /** Replaced when it changes and never written to, so that a host sees a change by identity. */
  content = new Uint8Array(0);
  #calls = 0;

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

  constructor(memory: Uint8Array, fail: (fault: Fault) => never) {
    this.#memory = memory;
    this.#fail = fail;
  }

  beginFrame(): void {
    this.#calls = 0;
  }

  /** Many games write the same save on every frame, which must not allocate. */
  store(source: Uint8Array, start = 0, count = source.length): void {
    let isSame = count === this.content.length;
    for (let i = 0; isSame && i < count; i++) isSame = this.content[i] === source[start + i];
    if (!isSame) this.content = new Uint8Array(source.subarray(start, start + count));
  }

  #check(call: string, pointer: number, count: number): number {
    if (++this.#calls > MAX_DISK_CALLS) this.#fail(hang(`used the disk more than ${MAX_DISK_CALLS} times`, call));
    if (pointer < 0 || count < 0 || pointer + count > MEMORY_SIZE) this.#fail(badRange(call, pointer, count));
    return count;
  }
}
