// Cartridges for tests, written in the WebAssembly text format.
import wabt from "wabt";

const { parseWat } = await wabt();

/** Assembles a whole module. */
export function wat(text) {
  const module = parseWat("fixture.wat", text, { exceptions: true, tail_call: true, threads: true });
  const { buffer } = module.toBinary({ write_debug_names: true });
  module.destroy();
  return buffer;
}

/** Assembles a cartridge from its imports and definitions, adding the import of the console's memory. */
export const cart = (fields) => wat(`(module (import "env" "memory" (memory 1 1)) ${fields})`);

/** The text of an import that takes `count` numbers. */
export const imported = (name, count, result = "") =>
  `(import "env" "${name}" (func $${name} (param ${"i32 ".repeat(count)}) ${result && `(result ${result})`}))`;

/** The text of a call with constant arguments. */
export const call = (name, ...args) => `(call $${name} ${args.map((value) => `(i32.const ${value})`).join(" ")})`;
