// Refuses a file that is no valid module, saying why.
import { CartError } from "./cart-error.js";
import { MAX_CART_SIZE } from "./limits.js";
import { garbageCollected, Reader } from "./reader.js";

const MAGIC = [0x00, 0x61, 0x73, 0x6d];
const VERSION = [1, 0, 0, 0];

export function validate(bytes: Uint8Array<ArrayBuffer>): void {
  if (bytes.length > MAX_CART_SIZE) {
    const limit = MAX_CART_SIZE / 2 ** 20;
    throw new CartError("invalid", `the file is too large: ${bytes.length} bytes is over the limit of ${limit} MiB`);
  }
  if (!WebAssembly.validate(bytes)) throw new CartError("invalid", diagnose(bytes));
}

function diagnose(bytes: Uint8Array<ArrayBuffer>): string {
  const cutShort = `the cartridge is cut short: it ends too early, after ${bytes.length} bytes`;
  if (bytes.length === 0) return "the file is not a cartridge: it is empty";
  if (bytes.subarray(0, 4).some((byte, i) => byte !== MAGIC[i])) {
    return "the file is not a cartridge: it does not begin as a WebAssembly module does";
  }
  if (bytes.length < 8) return cutShort;
  if (VERSION.some((byte, i) => byte !== bytes[4 + i])) {
    return "the file is not a cartridge: it is a WebAssembly component, or of an unknown version";
  }
  if (endsInsideSection(bytes)) return cutShort;
  const complaint = engineComplaint(bytes);
  // An engine that lacks the proposal says which of its flags would let it in.
  if (/experimental-wasm-(gc|stringref)/.test(complaint)) return garbageCollected().message;
  // A cut between two sections leaves functions or data that were announced and never come.
  if (/section is absent|expected code section|data segments count/.test(complaint)) return cutShort;
  return `the cartridge is damaged, or is not valid WebAssembly for this engine (${complaint})`;
}

function endsInsideSection(bytes: Uint8Array): boolean {
  const reader = new Reader(bytes, 8);
  while (reader.position < bytes.length) {
    reader.byte();
    const size = reader.number();
    reader.position += size;
  }
  return reader.position > bytes.length;
}

function engineComplaint(bytes: Uint8Array<ArrayBuffer>): string {
  try {
    new WebAssembly.Module(bytes);
    return "no reason given";
  } catch (error) {
    return (error as Error).message.replace(/^WebAssembly\.Module\(\): /, "");
  }
}
