import { tableWarnings } from "../firmware/tables.js";
import { entryPoints } from "../wasm/entries.js";
import type { Feature } from "../wasm/features.js";
import { Type } from "../wasm/format.js";
import { EXTRA_IMPORTS, STANDARD_IMPORTS, sameSignature } from "../wasm/imports.js";
import { PORTABLE_CART_SIZE } from "../wasm/limits.js";
import type { Import, Module, Signature } from "../wasm/module.js";
import { count, type Finding, finding } from "./finding.js";

export function spell({ params, results }: Signature): string {
  const names = (types: readonly number[]): string =>
    types.map((type) => Object.entries(Type).find(([, code]) => code === type)?.[0]).join(", ");
  return `(${names(params)})${results.length > 0 ? ` -> ${names(results)}` : ""}`;
}

export const nameOf = ({ module, name }: Import): string =>
  (module === "env" ? name : `${module}.${name}`).slice(0, 100);

function judgeSize(size: number): Finding {
  const limit = count(PORTABLE_CART_SIZE);
  return size <= PORTABLE_CART_SIZE
    ? finding("size", "ok", `${count(size)} bytes, within the limit of ${limit}`)
    : finding("size", "problem", `${count(size)} bytes is over 64 KiB: WASM-4 refuses more than ${limit}`);
}

function importProblem(entry: Import): string | undefined {
  const { module, name, kind, signature } = entry;
  if (module === "env" && name === "memory" && kind === "memory") return undefined;
  const standard = STANDARD_IMPORTS.get(name);
  if (module !== "env" || !signature || !(standard ?? EXTRA_IMPORTS.get(name))) {
    return `no runtime has the ${kind} "${nameOf(entry)}"`;
  }
  if (!standard) return `only Cartwheel has "${name}": WASM-4's runtimes cannot link it`;
  if (sameSignature(signature, standard)) return undefined;
  return `"${name}" is imported as ${spell(signature)}: WASM-4's native runtime links only the type ${spell(standard)}`;
}

function judgeImports({ imports }: Module): Finding[] {
  const problems = [...new Set(imports.flatMap((entry) => importProblem(entry) ?? []))];
  if (problems.length > 0) return problems.map((text) => finding("imports", "problem", text));
  const names = [...new Set(imports.map(nameOf))].join(", ");
  return [finding("imports", "ok", names ? `all standard, with the standard types: ${names}` : "none")];
}

function judgeFeatures(features: Feature[]): Finding[] {
  if (features.length === 0) return [finding("features", "ok", "none beyond WebAssembly 1.0")];
  return features.map(({ name, inInterpreter, inFirmware }) => {
    if (inInterpreter && inFirmware) return finding("features", "ok", name);
    const refusers = [
      inInterpreter ? [] : "the interpreter of WASM-4's ports",
      inFirmware ? [] : "Cartwheel's firmware",
    ];
    return finding("features", "problem", `${name}: rejected by ${refusers.flat().join(" and by ")}`);
  });
}

/** A valid module may still be no game, and then every port shows a blank screen. */
function judgeModule(module: Module): Finding[] {
  const { boot, update } = entryPoints(module);
  const findings: Finding[] = [];
  if (module.memories.length > 0) {
    const text = "it defines its own memory, which the console cannot see: it should import env.memory";
    findings.push(finding("module", "problem", text));
  }
  if (update.length > 0) return findings;
  const lack = 'it exports no "update" function';
  return findings.concat(
    boot.length > 0
      ? finding("module", "warning", `${lack}, so only its start-up code runs and its picture never moves`)
      : finding("module", "problem", `${lack} and has no start-up code, so none of it ever runs`),
  );
}

export function judgeContents(module: Module, features: Feature[]): Finding[] {
  return [
    judgeSize(module.bytes.length),
    ...judgeImports(module),
    ...judgeFeatures(features),
    ...judgeModule(module),
    ...tableWarnings(module).map((text) => finding("tables", "warning", text)),
  ];
}
