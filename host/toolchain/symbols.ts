// Names for a debugger: a cartridge's functions, variables and classes. They travel in the source map, as
// `x_cartwheel`, so that they cost the cartridge nothing.
import { type Class, Global, type Program, PropertyPrototype, type Type } from "assemblyscript";
import binaryen from "assemblyscript/binaryen";
import { importerFor } from "./assets/index.js";
import { isBindings } from "./project-kind.js";
import { sourceName } from "./sources.js";

/** A `type` is a number type (`i32`, `u8`, `bool`, `f64`…), or a key of `classes` when the value is a pointer. */
export interface Variable {
  name: string;
  file: string;
  type: string;
  /** The index of the wasm global that holds it. */
  global?: number;
  /** Or else the fixed address that it holds. */
  address?: number;
}

export interface ClassLayout {
  size: number;
  fields: { name: string; type: string; offset: number }[];
}

export interface Symbols {
  version: 1;
  /** By function index, imports included. */
  functions: string[];
  variables: Variable[];
  classes: Record<string, ClassLayout>;
}

function typeName(type: Type, classes: Symbols["classes"]): string {
  const layout: Class | null = type.getClass();
  if (!layout) return type.isReference ? "usize" : type.toString();
  const name = layout.internalName.replace(/[^<>,|]*\//g, "");
  if (Object.hasOwn(classes, name)) return name;
  const fields: ClassLayout["fields"] = [];
  classes[name] = { size: layout.nextMemoryOffset, fields };
  for (const member of layout.members?.values() ?? []) {
    const field = member instanceof PropertyPrototype ? member.instance : null;
    if (field?.isField)
      fields.push({ name: field.name, type: typeName(field.type, classes), offset: field.memoryOffset });
  }
  return name;
}

/** The value of each constant global. Call it before optimising, which folds them away. */
export function constantGlobals(module: binaryen.Module): Map<string, number> {
  const constants = new Map<string, number>();
  for (let index = 0; index < module.getNumGlobals(); index++) {
    const { name, mutable, init } = binaryen.getGlobalInfo(module.getGlobalByIndex(index));
    if (mutable || !init || binaryen.getExpressionId(init) !== binaryen.ConstId) continue;
    constants.set(name, Number((binaryen.getExpressionInfo(init) as binaryen.ConstInfo).value));
  }
  return constants;
}

/** `named` is the finished cartridge with a name section, which alone gives the final indices. */
export function listSymbols(program: Program, constants: Map<string, number>, named: Uint8Array): Symbols {
  const module = binaryen.readBinary(named);
  const unescaped = (name: string) =>
    name.replace(/(?:\\[\da-f]{2})+/g, (run) => `${Buffer.from(run.replaceAll("\\", ""), "hex")}`);
  const functions = Array.from({ length: module.getNumFunctions() }, (_, index) => {
    const { base, name } = binaryen.getFunctionInfo(module.getFunctionByIndex(index));
    return base || sourceName(unescaped(name));
  });
  const globals = Array.from({ length: module.getNumGlobals() }, (_, index) =>
    unescaped(binaryen.getGlobalInfo(module.getGlobalByIndex(index)).name),
  );
  module.dispose();

  const symbols: Symbols = { version: 1, functions, variables: [], classes: {} };
  for (const element of new Set(program.elementsByName.values())) {
    if (!(element instanceof Global)) continue;
    const { internalName, type, file } = element;
    const source = sourceName(file.source.normalizedPath);
    if (/^(~lib|cartwheel\/runtime)\//.test(source) || importerFor(source) || isBindings(source)) continue;
    const global = globals.indexOf(internalName);
    const isObject = (type.getClass() || type.toString() === "usize") && !type.toString().endsWith("String");
    const address = isObject ? constants.get(internalName) : undefined;
    if (global < 0 && !address) continue;
    const name = internalName.slice(file.internalName.length + 1);
    symbols.variables.push({
      name,
      file: source,
      type: typeName(type, symbols.classes),
      ...(address ? { address } : { global }),
    });
  }
  return symbols;
}
