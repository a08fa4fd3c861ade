// The wasm folder reads, checks and rewrites modules. It runs nothing, and needs neither Node nor a DOM.
//
// `prepare(bytes)` turns a cartridge into a module that any host can run safely: checked, linked to the imports of
// import-table.ts, metered with fuel, and with its globals in reach of a snapshot. It throws a `CartError` for a file
// that cannot run. Each pass records its changes in one `Rewrite`, by offsets of the original, so a caller can add
// probes through `instrument` without knowing of the other passes. machine/ runs the result.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { CartError } from "./cart-error.js";
import { measureCosts } from "./costs.js";
import { i32, unsigned } from "./encode.js";
import { entryPoints, exportEntries } from "./entries.js";
import { Op } from "./format.js";
import { addFuel } from "./fuel.js";
import { adaptImports, linkImports } from "./imports.js";
import { inlineSmallFunctions } from "./inline.js";
import { MAX_OWN_PAGES, MAX_TABLE_SIZE, MAX_TABLES, PORTABLE_CART_SIZE } from "./limits.js";
import { type Limits, type Module, readModule } from "./module.js";
import type { Prepared } from "./prepared.js";
import { Reader, unsupported } from "./reader.js";
import { Rewrite } from "./rewrite.js";
import { exportState } from "./state.js";
import { validate } from "./validate.js";

export interface PrepareOptions {
  /** Adds probes. What it inserts pays no fuel, so a probed frame costs exactly what the plain one does. */
  instrument?: (rewrite: Rewrite) => void;
  /** Whether to spend bytes on speed in a JavaScript engine. Probes rule it out. */
  optimizes?: boolean;
  /** Whether its code pays fuel. Only a host that stops a hang by some other means, such as a timer, may do without. */
  metered?: boolean;
}

/** Throws a `CartError` for a file that cannot run. */
export function prepare(
  cart: Uint8Array | ArrayBuffer,
  { instrument, optimizes = !instrument, metered = true }: PrepareOptions = {},
): Prepared {
  const bytes = new Uint8Array(cart);
  validate(bytes);
  const module = readModule(bytes);
  const rewrite = new Rewrite(module);
  linkImports(rewrite);
  capGrowth(rewrite);
  instrument?.(rewrite);
  adaptImports(rewrite);
  const functions = [...measureCosts(module, Object.values(entryPoints(module)).flat())];
  exportEntries(rewrite, addFuel(rewrite, metered ? functions : [], optimizes));
  if (optimizes) inlineSmallFunctions(rewrite, functions);
  const state = exportState(rewrite);
  const id = module.customSections.get("cartwheel.id");
  return {
    bytes: rewrite.finish(),
    hash: bytesToHex(sha256(bytes)),
    id: id && new Reader(bytes, id.start).textUpTo(id.end),
    ...state,
    warnings: findWarnings(module),
  };
}

/** Bounds the tables and any memory of the cartridge's own, so that no single instruction takes long. */
function capGrowth(rewrite: Rewrite): void {
  const { tables, memories, imports, growths } = rewrite.module;
  if (tables.length > MAX_TABLES) throw unsupported(`more than ${MAX_TABLES} tables`);
  if (memories.length + imports.filter(({ kind }) => kind === "memory").length > 1) throw unsupported("two memories");
  const cap = (limits: Limits, most: number, what: string): void => {
    const { min, max = most } = limits;
    if (min > most) throw new CartError("invalid", `the cartridge wants ${min} ${what}, and the limit is ${most}`);
    rewrite.replace(limits, [1, ...unsigned(min), ...unsigned(Math.min(max, most))]);
  };
  for (const table of tables) cap(table, MAX_TABLE_SIZE, "table entries");
  for (const memory of memories) cap(memory, MAX_OWN_PAGES, "pages of memory");
  // The console's one page cannot grow, so the answer is 1 for no pages and -1 for any. Growing by none would still
  // detach its buffer, and with it every view that the host holds.
  const answer = [Op.i32Eqz, ...i32(1), Op.i32Shl, ...i32(1), Op.i32Sub];
  if (memories.length === 0) for (const growth of growths) rewrite.replace(growth, answer);
}

function findWarnings(module: Module): string[] {
  const { bytes, memories } = module;
  const warnings: string[] = [];
  if (bytes.length > PORTABLE_CART_SIZE) {
    warnings.push(
      `the cartridge is ${bytes.length} bytes, over 64 KiB: it runs here, but other runtimes will refuse it`,
    );
  }
  if (memories.length > 0) {
    warnings.push("the cartridge defines its own memory, which the console cannot see: it should import env.memory");
  }
  if (Object.values(entryPoints(module)).flat().length === 0) {
    warnings.push('the cartridge exports no "update" function and has no start-up code, so none of it ever runs');
  }
  return warnings;
}
