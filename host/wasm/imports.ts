// Links a cartridge's imports to the functions that the console offers.
import { CartError } from "./cart-error.js";
import { type Code, i32, missingValue, op } from "./encode.js";
import { Op, Type } from "./format.js";
import { IMPORTS } from "./import-table.js";
import type { Import, Signature } from "./module.js";
import type { Rewrite } from "./rewrite.js";

function signatures(isExtra: boolean): ReadonlyMap<string, Signature> {
  const chosen = Object.entries(IMPORTS).filter(([, entry]) => Boolean(entry.isExtra) === isExtra);
  return new Map(
    chosen.map(([name, { parameters, result }]) => [
      name,
      { params: Object.keys(parameters).map(() => Type.i32), results: result ? [Type[result]] : [] },
    ]),
  );
}

/** What every WASM-4 runtime offers. */
export const STANDARD_IMPORTS = signatures(false);
/** What only Cartwheel offers. */
export const EXTRA_IMPORTS = signatures(true);

/** The instruction from one number type to another, for the pairs that an adapter can meet. */
const CONVERSIONS: Record<number, Record<number, number>> = {
  [Type.i32]: { [Type.i64]: Op.i64ExtendI32S, [Type.f32]: Op.f32ConvertI32S, [Type.f64]: Op.f64ConvertI32S },
  [Type.i64]: { [Type.i32]: Op.i32WrapI64 },
  [Type.f32]: { [Type.i32]: Op.i32TruncSatF32S },
  [Type.f64]: { [Type.i32]: Op.i32TruncSatF64S, [Type.i64]: Op.i64TruncSatF64S, [Type.f32]: Op.f32DemoteF64 },
};

export function sameSignature(a: Signature, b: Signature): boolean {
  return a.params.join() === b.params.join() && a.results.join() === b.results.join();
}

/** The signature that the console gives a function import. */
function offered({ module, name, kind }: Import): Signature {
  const signature = STANDARD_IMPORTS.get(name) ?? EXTRA_IMPORTS.get(name);
  if (signature && module === "env" && kind === "function") return signature;
  const wanted = JSON.stringify(`${module}.${name}`.slice(0, 100));
  const hint = module.startsWith("wasi") ? ": it was built for WASI, not for WASM-4" : "";
  throw new CartError(
    "invalid",
    `the cartridge imports the ${kind} ${wanted}, which this console does not have${hint}`,
  );
}

function checkMemory({ min, max = 1 }: { min: number; max?: number }): void {
  if (min <= 1 && max >= 1) return;
  const pages = min > 1 ? min : max;
  throw new CartError("invalid", `the cartridge imports a memory of ${pages} pages, and the console has 1 (64 KiB)`);
}

/** Imports each function with its standard type, under its original index. Refuses any import that we lack. */
export function linkImports(rewrite: Rewrite): void {
  const { imports, memories } = rewrite.module;
  for (const entry of imports) {
    const isMemory = entry.kind === "memory" && entry.module === "env" && entry.name === "memory";
    if (isMemory && entry.limits) checkMemory(entry.limits);
    else rewrite.addImport("env", entry.name, offered(entry));
  }
  if (memories.length === 0) rewrite.addMemoryImport();
}

/** Where a cartridge declares another type, does what JavaScript would: drops, pads and converts. */
export function adaptImports(rewrite: Rewrite): void {
  const { functionImports, signatures } = rewrite.module;
  for (const [index, entry] of functionImports.entries()) {
    const [declared, actual] = [signatures[index], offered(entry)];
    if (sameSignature(declared, actual)) continue;
    const code = [
      ...actual.params.flatMap((type, i) =>
        i < declared.params.length ? [...op(Op.localGet, i), ...convert(declared.params[i], type)] : i32(0),
      ),
      ...op(Op.call, index),
      ...actual.results.flatMap((type) => (declared.results.length > 0 ? convert(type, declared.results[0]) : Op.drop)),
      ...declared.results.slice(actual.results.length).flatMap(missingValue),
    ];
    rewrite.redirect(index, rewrite.addFunction(declared, code));
  }
}

function convert(from: number, to: number): Code {
  if (from === to) return [];
  const conversion = CONVERSIONS[from]?.[to];
  return conversion ? op(conversion) : [Op.drop, ...missingValue(to)];
}
