// From a cartridge's bytes to a running machine.
import { prepare } from "../wasm/prepare.js";
import { asBytes } from "./arguments.js";
import { instantiate } from "./instantiate.js";
import type { BootOptions, Machine } from "./machine.js";

/** Checks a cartridge and runs its start-up code. Rejects with a `CartError` if either fails. */
export async function boot(cart: Uint8Array | ArrayBuffer, options?: BootOptions): Promise<Machine> {
  return instantiate(prepare(asBytes(cart, "boot takes a cartridge's bytes")), options);
}
