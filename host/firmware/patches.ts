// Patches wasm2c's C, so that wiring/wasm-access.h decides how it reaches memory and compares floats.
//
// The patterns follow the output of the one version of wabt that package.json names. Each patch checks that it matched
// all that it should, because C that a patch missed would still compile, without its bounds checks.
import { FirmwareError } from "./firmware-error.js";

export interface PatchSettings {
  /** The prefix of the module's C names, and the name of its two files. */
  name: string;
  /** The C array that is its memory. */
  memory: string;
  /** Whether it needs bounds checks and a stack check. */
  checked: boolean;
  /** How many entries each of its tables may gain. */
  tableRoom?: number;
}

/** The modules whose one instance wiring.h declares under the module's own name. */
const GLOBAL_INSTANCES = ["cart", "video"];

const END_OF_PRELUDE = /^DEFINE_TABLE_FILL\(externref\)$/m;
/** What wasm-access.h and the headers that it includes define again. */
const REDEFINED = [
  ...["FUNC_PROLOGUE", "CHECK_CALL_INDIRECT", "memory_copy", "memory_fill"],
  ...["FMIN", "FMAX", "TRUNC_S", "TRUNC_U"],
  ...["", "SAT_"].flatMap((kind) => ["S_F32", "U_F32", "S_F64", "U_F64"].map((type) => `I32_TRUNC_${kind}${type}`)),
  ...["fabs", "sqrt", "floor", "ceil", "trunc", "nearbyint", "quiet"].flatMap((name) => [
    `wasm_${name}`,
    `wasm_${name}f`,
  ]),
];

const ACCESS = /\b([if](?:32|64)_(?:load|store)\w*?)_default32\([^,]+, \(u64\)\((\w+)\)(?: \+ (\d+)u?)?(?=[,)])/g;
const UNPATCHED_ACCESS = /\b[if](?:32|64)_(?:load|store)\w*(?<!_fixed)\(.*/;

const COMPARISON = /\bvar_([fd])(\d+) (==|!=|<=?|>=?) (var_[fd]\d+);/g;
const UNPATCHED_COMPARISON = /\bvar_[fd]\d+\)? *(?:[=!]=|[<>]).*/;

const FUNCTION = /^(\w.*\{\n)((?: .*\n|\n)*)\}$/gm;
const PROLOGUE = "  FUNC_PROLOGUE;\n";
/** The frame of a function with no more variables than this fits in the stack that a board keeps spare. */
const FEW_VARIABLES = 48;

function mismatch(what: string): FirmwareError {
  return new FirmwareError(
    `wasm2c's output is not what Cartwheel expects: ${what}. Reinstall Cartwheel, to get the version of wabt that it needs.`,
  );
}

function refuseLeftover(code: string, leftover: RegExp, what: string): void {
  const [text] = leftover.exec(code) ?? [];
  if (text) throw mismatch(`it has ${what} of an unknown form, ${text}`);
}

function patchAccesses(code: string): string {
  const patched = code.replace(ACCESS, (_, access, base, offset = 0) => `${access}_fixed(${base}, ${offset}u`);
  refuseLeftover(patched, UNPATCHED_ACCESS, "a load or store");
  return patched;
}

function patchComparisons(code: string): string {
  const patched = code.replace(COMPARISON, (_, letter: string, index: string, operator: string, right: string) => {
    const [type, left] = [letter === "f" ? "f32" : "f64", `var_${letter}${index}`];
    if (operator === "==" || operator === "!=") return `${operator === "!=" ? "!" : ""}${type}_eq(${left}, ${right});`;
    const operands = operator.startsWith("<") ? [left, right] : [right, left];
    return `${type}_${operator.endsWith("=") ? "le" : "lt"}(${operands.join(", ")});`;
  });
  refuseLeftover(patched, UNPATCHED_COMPARISON, "a comparison");
  return patched;
}

/** Marks each small function that calls none of the module's others, since it needs no stack check. */
function markLeaves(code: string, name: string): string {
  const callsAnother = new RegExp(`\\bw2c_${name}_\\w+\\(|CALL_INDIRECT|tail_call`);
  let prologues = 0;
  const patched = code.replace(FUNCTION, (whole, _, body: string) => {
    if (!body.includes(PROLOGUE)) return whole;
    prologues++;
    const isLeaf = !callsAnother.test(body) && new Set(body.match(/\bvar_[a-z]\d+/g)).size <= FEW_VARIABLES;
    return isLeaf ? whole.replace(PROLOGUE, "  LEAF_PROLOGUE;\n") : whole;
  });
  if (prologues === 0) throw mismatch("no function begins with FUNC_PROLOGUE");
  return patched;
}

/** Throws a `FirmwareError` if the source is not as wasm2c is known to write it. */
export function patchSource(source: string, { name, memory, checked, tableRoom = 0 }: PatchSettings): string {
  const end = END_OF_PRELUDE.exec(source);
  if (!end) throw mismatch("its opening definitions do not end with DEFINE_TABLE_FILL");
  const split = end.index + end[0].length;
  const [prelude, code] = [source.slice(0, split), source.slice(split)];
  const missing = REDEFINED.find((word) => !new RegExp(`^(?:#define|static .*) ${word}\\b`, "m").test(prelude));
  if (missing) throw mismatch(`it does not define ${missing}`);

  const instance = GLOBAL_INSTANCES.includes(name) && { INSTANCE_TYPE: `w2c_${name}`, INSTANCE: name };
  const settings = { MEMORY: memory, CHECKED: Number(checked), TABLE_ROOM: tableRoom, ...instance };
  const defines = Object.entries(settings).map(([setting, value]) => `#define ${setting} ${value}\n`);
  const patched = markLeaves(patchComparisons(patchAccesses(code)), name);
  return `${prelude}\n\n${defines.join("")}#include "wasm-access.h"${patched}`;
}
