// Lists the globals of a game and of the SDK: where each is in the cartridge, or else its value, or that it is gone.
import { Enum, Global, type Program } from "assemblyscript";
import type { Symbols } from "../../symbols/assemblyscript/symbols.js";
import { importerFor } from "../assets/index.js";
import { isBindings } from "../project-kind.js";
import { sourceName } from "../sources.js";
import { Flags } from "./compiler-enums.js";
import type { Emitted } from "./emitted.js";
import { inlinedValue, type TypeTable } from "./types.js";

type GlobalSymbols = Pick<Symbols, "variables" | "folded" | "importers">;

const fileOf = ({ file }: Global | Enum): string => sourceName(file.source.normalizedPath);
const nameOf = ({ internalName, file }: Global): string => internalName.slice(file.internalName.length + 1);
const isHidden = (file: string): boolean => /^(~lib|cartwheel\/runtime)\//.test(file) || !!importerFor(file);
const isOfLibrary = (file: string): boolean => file.startsWith("cartwheel/") || isBindings(file);

/** An import decides what a name means in a file that does not declare it. */
function listImporters(program: Program, listed: Global[]): Symbols["importers"] {
  const importers: Symbols["importers"] = {};
  for (const global of listed) {
    if (!listed.some((other) => other !== global && other.name === global.name)) continue;
    const files = [...program.filesByName.values()].filter(
      (file) => file !== global.file && file.getMember(global.name) === global,
    );
    if (files.length > 0)
      importers[`${fileOf(global)}:${nameOf(global)}`] = files.map(({ source }) => sourceName(source.normalizedPath));
  }
  return importers;
}

export function listGlobals(program: Program, compiled: Emitted, final: Emitted, types: TypeTable): GlobalSymbols {
  const variables: Symbols["variables"] = [];
  const folded: Symbols["folded"] = {};
  const listed: Global[] = [];
  for (const element of new Set(program.elementsByName.values())) {
    if (!(element instanceof Global || element instanceof Enum) || !element.is(Flags.Compiled)) continue;
    const file = fileOf(element);
    // Of a library, what has no place in the cartridge is of interest only if the game can name it.
    const canBeNamed = !isOfLibrary(file) || element.is(Flags.Export);
    if (isHidden(file)) continue;
    if (element instanceof Enum) {
      if (canBeNamed) types.enumKey(element);
      continue;
    }
    const { internalName, type, typeNode, initializerNode, parent } = element;
    const name = nameOf(element);
    const key = () => types.keyOf(type, { type: typeNode, initializer: initializerNode, within: parent });
    const isConstant = element.isAny(Flags.Const | Flags.Readonly);
    const global = final.globals.get(internalName);
    const value = inlinedValue(element) ?? compiled.constants.get(internalName) ?? final.constants.get(internalName);
    const isObject = (type.getClass() || type.toString() === "usize") && !type.toString().endsWith("String");
    const isStatic = isObject && isConstant && Number(compiled.constants.get(internalName)) > 0;

    if (isBindings(file) && !isConstant) continue;
    if (isStatic && !isBindings(file)) variables.push({ name, file, type: key(), address: Number(value) });
    else if (global !== undefined && final.module.globals[global].mutable)
      variables.push({ name, file, type: key(), global });
    else if (!canBeNamed || (isOfLibrary(file) && value === undefined)) continue;
    else {
      folded[file] ??= [];
      folded[file].push(
        isConstant || isOfLibrary(file) ? [name, key(), value ?? null] : [name, key(), value ?? null, 1],
      );
    }
    listed.push(element);
  }
  return { variables, folded, importers: listImporters(program, listed) };
}
