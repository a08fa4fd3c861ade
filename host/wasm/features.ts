// The features beyond WebAssembly 1.0 that a cartridge uses, and where each of them runs.
import { dataSegments } from "./data-segments.js";
import { Op, Section, Type } from "./format.js";
import type { Module } from "./module.js";

export interface Feature {
  name: string;
  /** Whether WASM-4's native runtime takes it. Its handheld ports share its interpreter, wasm3. */
  inInterpreter: boolean;
  /** Whether `export --firmware` takes it. */
  inFirmware: boolean;
}

type Test = (module: Module) => boolean;

/** A test for any of these opcodes, or of these inclusive ranges. */
function uses(...wanted: (number | [number, number])[]): Test {
  const ranges = wanted.map((entry) => (typeof entry === "number" ? [entry, entry] : entry));
  return ({ opcodes }) => [...opcodes].some((op) => ranges.some(([first, last]) => op >= first && op <= last));
}

function declares({ types, globals }: Module, ...wanted: number[]): boolean {
  const declared = [
    ...types.flatMap(({ params, results }) => [...params, ...results]),
    ...globals.map(({ type }) => type),
  ];
  return declared.some((type) => wanted.includes(type));
}

const usesReferences = uses(
  Op.selectTyped,
  Op.tableGet,
  Op.tableSet,
  [Op.refNull, Op.refFunc],
  [Op.tableGrow, Op.tableFill],
);

/** The interpreter refuses such a segment even if no instruction uses it. */
const hasPassiveData: Test = (module) => dataSegments(module).some(({ isPassive }) => isPassive);

const EVERYWHERE = { inInterpreter: true, inFirmware: true };
const FIRMWARE_ONLY = { inInterpreter: false, inFirmware: true };
const NOWHERE = { inInterpreter: false, inFirmware: false };

const FEATURES: [name: string, runs: Omit<Feature, "name">, isUsed: Test][] = [
  ["sign extension", EVERYWHERE, uses([Op.i32Extend8S, Op.i64Extend32S])],
  ["saturating conversions", EVERYWHERE, uses([Op.i32TruncSatF32S, Op.i64TruncSatF64U])],
  ["bulk memory (memory.copy, memory.fill)", EVERYWHERE, uses(Op.memoryCopy, Op.memoryFill)],
  ["multi-value", EVERYWHERE, ({ types }) => types.some(({ results }) => results.length > 1)],
  ["tail calls", EVERYWHERE, uses(Op.returnCall, Op.returnCallIndirect)],
  [
    "passive data (memory.init, data.drop)",
    FIRMWARE_ONLY,
    (module) => uses(Op.memoryInit, Op.dataDrop)(module) || hasPassiveData(module),
  ],
  ["bulk table instructions", FIRMWARE_ONLY, uses([Op.tableInit, Op.tableCopy])],
  [
    "reference types",
    FIRMWARE_ONLY,
    (module) => usesReferences(module) || declares(module, Type.funcref, Type.externref),
  ],
  ["more than one table", FIRMWARE_ONLY, ({ tables }) => tables.length > 1],
  ["SIMD", NOWHERE, (module) => uses([Op.v128Load, Op.atomicNotify - 1])(module) || declares(module, Type.v128)],
  ["atomics", NOWHERE, uses([Op.atomicNotify, Number.POSITIVE_INFINITY])],
  ["exceptions", NOWHERE, (module) => uses(Op.try)(module) || module.sections.has(Section.tag)],
  ["a memory of its own", { inInterpreter: true, inFirmware: false }, ({ memories }) => memories.length > 0],
];

export function featuresOf(module: Module): Feature[] {
  return FEATURES.filter(([, , isUsed]) => isUsed(module)).map(([name, runs]) => ({ name, ...runs }));
}
