// What the imports for sound, the disk and traces share: their fuel, the check of a pointer, and the way to stop a frame.
import { MEMORY_SIZE } from "../../assembly/abi.js";
import { type Fault, faultOf } from "./faults.js";
import { FRAME_FUEL } from "./limits.js";

export class CallGuard {
  /** What an import found. It is kept here because a cartridge can catch what the import throws. */
  fault?: Fault;
  #spent = 0;

  beginFrame(): void {
    this.#spent = 0;
  }

  fail(fault: Fault): never {
    this.fault ??= fault;
    throw fault;
  }

  spend(call: string, price: number): void {
    this.#spent += price;
    if (this.#spent > FRAME_FUEL) this.fail(faultOf("CALLS", call));
  }

  checkRange(call: string, pointer: number, size: number): void {
    if (pointer < 0 || size < 0 || pointer + size > MEMORY_SIZE) this.fail(faultOf("RANGE", call, [pointer, size]));
  }
}
