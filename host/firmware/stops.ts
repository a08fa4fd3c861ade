// Reads firmware's record of why it stopped a cartridge, and gives the error that the machine has for the same fault.
import { FAULT_ROWS, faultOf } from "../machine/faults.js";
import { CartError } from "../wasm/cart-error.js";

/** Reads a `struct console_fault`. */
export function readStop(record: Buffer, memory: Uint8Array, frame: number, booting: boolean): CartError {
  const [reason, ...numbers] = [0, 1, 2, 3, 4].map((word) => record.readInt32LE(word * 4));
  const [call] = record.toString("latin1", 20).split("\0");
  const [name] = FAULT_ROWS[reason - 1];
  const { kind, cause } = faultOf(name, call, numbers, memory);
  return new CartError(kind, cause, frame, call, booting, memory);
}
