// What the names in an expression mean at one place in the code: locals, globals, the cases of enums, and types.
import type { DebugInfo } from "../debug-info.js";
import type { DataType, Scope, Variable } from "../program.js";
import { computed, type Datum, datumAt } from "../values/datum.js";
import { genericName, visibleFields } from "../values/fields.js";
import { NUMBERS, numberType } from "../values/numbers.js";
import { ExpressionError, suggestion } from "./error.js";
import { Globals } from "./globals.js";

/** A standard library can lead to a great many types, and the game's own are found first. */
const MOST_TYPES = 5000;

/** Of two with one name, the later hides the earlier. */
export const visibleVariables = (scope?: Scope): Variable[] => [
  ...new Map(scope?.variables().map((variable) => [variable.name, variable])).values(),
];

/** `Bat` for `struct Bat`, `main.Bat` or `Bat<T>`. */
const plainName = (type: DataType): string => genericName(type).split(/[ .]/).at(-1) as string;

function partsOf(type: DataType): (DataType | undefined)[] {
  if (type.kind === "pointer") return [type.target];
  if (type.kind === "array") return [type.element];
  if (type.kind === "struct") return [...type.fields.map((field) => field.type), ...type.typeArguments];
  return type.kind === "variants" ? type.variants.flatMap(({ fields }) => fields.map((field) => field.type)) : [];
}

const casesOf = (type: DataType): { name: string }[] =>
  type.kind === "enum" ? type.cases : type.kind === "variants" ? type.variants : [];

export class Names {
  /** The wasm locals of the variables that have been looked up. */
  readonly locals = new Set<number>();
  readonly #debugInfo: DebugInfo;
  readonly #globals: Globals;
  readonly #scoped: Variable[];
  readonly #file?: string;
  #reachable?: DataType[];

  constructor(debugInfo: DebugInfo, scope?: Scope) {
    this.#debugInfo = debugInfo;
    this.#globals = Globals.of(debugInfo);
    this.#scoped = visibleVariables(scope);
    this.#file = scope?.site.source?.file;
  }

  local(name: string): Variable | undefined {
    const variable = this.#scoped.find((candidate) => candidate.name === name);
    for (const index of variable?.locals ?? []) this.locals.add(index);
    return variable;
  }

  /** Whether it is a field of `this` in C++, which names those without it. */
  isMember(name: string): boolean {
    const type = this.#scoped.find((variable) => variable.name === "this")?.type;
    if (type?.kind !== "pointer" || type.isReference || type.target?.kind !== "struct") return false;
    return visibleFields(type.target.fields).some((field) => field.name === name);
  }

  global(path: string[]): Variable | undefined {
    return this.#globals.find(path, this.#file);
  }

  /** Whether it is the name of an enum, or of a class or module that has variables. */
  isOwner(name: string): boolean {
    return (
      this.#globals.declared.some(({ path }) => path?.includes(name)) ||
      this.#types.some((type) => casesOf(type).length > 0 && plainName(type) === name)
    );
  }

  /** `Flying` or `Mood::Flying`. A case that carries data has no number, and can only be compared. */
  enumCase(path: string[]): Datum | undefined {
    const [label, owner] = path.toReversed();
    const type = this.#types.find(
      (one) => (!owner || plainName(one) === owner) && casesOf(one).some(({ name }) => name === label),
    );
    if (!type) return undefined;
    if (type.kind !== "enum")
      return computed(type, { kind: "record", owner: datumAt(0, type), fields: [], label, isCase: true });
    const { value } = type.cases.find(({ name }) => name === label) as { value: bigint };
    return computed(type, {
      kind: "number",
      value: Number.isSafeInteger(Number(value)) ? Number(value) : value,
      type,
      label,
    });
  }

  /** A class of AssemblyScript is the object, not the reference to it. */
  type(name: string): DataType | undefined {
    if (name === "usize") return numberType("u32");
    if (name === "char") return { kind: "number", name, size: 1, encoding: "char" };
    return NUMBERS.get(name) ?? this.#types.find((type) => type.kind !== "pointer" && plainName(type) === name);
  }

  unknown(name: string, text: string): ExpressionError {
    const cases = this.#types.flatMap((type) => casesOf(type).map((one) => one.name));
    const known = [...this.#scoped.map((variable) => variable.name), ...this.#globals.names, ...cases];
    const elsewhere = this.#globals.declared.find((variable) => variable.name === name);
    const hint = elsewhere ? `. Did you mean ${this.#globals.nameOf(elsewhere)}?` : suggestion(name, known);
    const hasNames = this.#globals.declared.length + this.#debugInfo.program.files.length > 0;
    const advice = hasNames ? "" : ": the cartridge has no debug information, so write global0 or u16[0x19a0]";
    return new ExpressionError(`nothing is named ${text} here${hint || advice}`);
  }

  /** Those that the variables lead to, the nearest first. */
  get #types(): DataType[] {
    if (this.#reachable) return this.#reachable;
    const found = new Set<DataType>();
    const add = (roots: (DataType | undefined)[]): void => {
      for (const type of roots) {
        if (!type || found.has(type) || found.size >= MOST_TYPES) continue;
        found.add(type);
        for (const part of partsOf(type)) roots.push(part);
      }
    };
    const own = this.#globals.declared.filter((variable) => !this.#globals.isLibrary(variable));
    add([...this.#scoped, ...own].map(({ type }) => type));
    add([...(this.#debugInfo.program.enums?.() ?? [])]);
    if (this.#debugInfo.map) add(this.#globals.declared.map(({ type }) => type));
    this.#reachable = [...found];
    return this.#reachable;
  }
}
