// Finds a global by its name, which several files or modules may declare, and gives each a name that is its alone.
import { Type } from "../../wasm/format.js";
import type { DebugInfo } from "../debug-info.js";
import { withoutPaths } from "../names.js";
import type { Variable } from "../program.js";
import { numberType } from "../values/numbers.js";
import { quote } from "../values/text.js";
import { ExpressionError } from "./error.js";

const IDENTIFIER = /^[\p{L}_$][\p{L}\p{N}_$]*$/u;

const endsWith = (whole: string[], end: string[]): boolean =>
  end.length <= whole.length && end.every((part, index) => part === whole[whole.length - end.length + index]);

const withoutExtension = (file: string): string => file.replace(/\.\w+$/, "");

/** Whether `qualifiers` name its modules, its class or its file. A file may have its folders and its extension. */
function isWithin({ file = "", path = [] }: Variable, qualifiers: string[]): boolean {
  if (endsWith(path, qualifiers)) return true;
  const parts = qualifiers.flatMap((qualifier) => qualifier.split("/"));
  return [file, withoutExtension(file)].some(
    (name) => endsWith(name.split("/"), parts) || endsWith([...name.split("/"), ...path], parts),
  );
}

/** The module's own globals, as `global3`, and by any name that its name section gives. */
function wasmGlobals({ module, globalNames }: DebugInfo): Variable[][] {
  return module.globals.map(({ type: code, mutable }, index) => {
    const type = numberType(Object.entries(Type).find(([, value]) => value === code)?.[0] ?? "");
    const find: Variable["find"] = (stopped) => ({ bytes: stopped.global(index) ?? [], global: index });
    const names = [`global${index}`, withoutPaths(globalNames.get(index) ?? "")].filter((name) =>
      IDENTIFIER.test(name),
    );
    return type ? names.map((name) => ({ name, type, isConstant: !mutable, locals: [], find })) : [];
  });
}

export class Globals {
  static readonly #known = new WeakMap<DebugInfo, Globals>();

  static of(debugInfo: DebugInfo): Globals {
    const globals = Globals.#known.get(debugInfo) ?? new Globals(debugInfo);
    Globals.#known.set(debugInfo, globals);
    return globals;
  }

  /** Those that the source declares, the game's own first. */
  readonly declared: Variable[];
  readonly #byName = new Map<string, Variable[]>();
  readonly #gameFiles: Set<string | undefined>;
  readonly #unnamed: Variable[];
  #listed?: { variable: Variable; name: string }[];

  private constructor(debugInfo: DebugInfo) {
    const { program } = debugInfo;
    const all = program.globals();
    const libraryFiles = new Set(program.files.filter(({ library }) => library).map(({ name }) => name));
    // A file of the SDK that has only variables has no lines, so a source map does not list it.
    const isGameFile = (file?: string) => !!file && !libraryFiles.has(file) && !file.startsWith("cartwheel/");
    this.#gameFiles = new Set(all.map(({ file }) => file).filter(isGameFile));
    this.declared = all.toSorted((a, b) => Number(this.isLibrary(a)) - Number(this.isLibrary(b)));
    for (const variable of this.declared) {
      const namesakes = this.#byName.get(variable.name);
      if (namesakes) namesakes.push(variable);
      else this.#byName.set(variable.name, [variable]);
    }
    const own = wasmGlobals(debugInfo);
    for (const variable of own.flat())
      if (!this.#byName.has(variable.name)) this.#byName.set(variable.name, [variable]);
    this.#unnamed = own.flatMap((names) => names.slice(-1));
  }

  /** Those that can change and that an expression can name. With no debug information, they are the module's own. */
  get listed(): { variable: Variable; name: string }[] {
    if (!this.#listed) {
      const named = (this.declared.length > 0 ? this.declared : this.#unnamed)
        .filter(({ name, isConstant }) => !isConstant && IDENTIFIER.test(name))
        .map((variable) => ({ variable, name: this.nameOf(variable) }));
      this.#listed = [...new Map(named.map((entry) => [entry.name, entry])).values()];
    }
    return this.#listed;
  }

  get names(): Iterable<string> {
    return this.#byName.keys();
  }

  isLibrary({ file }: Variable): boolean {
    return !this.#gameFiles.has(file);
  }

  /** `file` is the one in which the name is written. Throws an `ExpressionError` if the name could mean several. */
  find(path: string[], file?: string): Variable | undefined {
    const found = this.#candidates(path, file);
    if (found.length <= 1) return found[0];
    const choices = found.slice(0, 4).map((variable) => this.nameOf(variable));
    throw new ExpressionError(`${path.join("::")} is declared more than once: write ${choices.join(" or ")}`);
  }

  /** The shortest name that means this variable from outside any file. */
  nameOf(variable: Variable): string {
    const { name, file = "", path = [] } = variable;
    const stem = withoutExtension(file).split("/").at(-1) as string;
    const inner = path.slice(path.findLastIndex((part) => !IDENTIFIER.test(part)) + 1);
    // AssemblyScript's static fields and namespaces are always written with their owner, and with a dot.
    const isDotted = file.endsWith(".ts");
    const written = isDotted ? [...inner, name].join(".") : name;
    const own = isDotted ? inner : [];
    if (this.#means([...own, name], variable)) return written;
    for (let count = own.length + 1; count <= inner.length; count++) {
      const qualified = [...inner.slice(-count), name];
      if (this.#means(qualified, variable)) return qualified.join("::");
    }
    if (IDENTIFIER.test(stem) && this.#means([stem, ...own, name], variable)) return `${stem}::${written}`;
    return [quote(file), ...(isDotted ? [written] : [...inner, name])].join("::");
  }

  #means(path: string[], variable: Variable): boolean {
    const found = this.#candidates(path);
    return found.length === 1 && found[0].file === variable.file && `${found[0].path}` === `${variable.path}`;
  }

  #candidates(path: string[], file?: string): Variable[] {
    const qualifiers = path.slice(0, -1);
    let found = (this.#byName.get(path[path.length - 1]) ?? []).filter((variable) => isWithin(variable, qualifiers));
    const prefer = (test: (variable: Variable) => boolean): void => {
      if (found.length > 1 && found.some(test)) found = found.filter(test);
    };
    // A plain name is no static field while some variable has that name.
    prefer((variable) => !(variable.file?.endsWith(".ts") && (variable.path?.length ?? 0) > qualifiers.length));
    if (file) prefer((variable) => variable.file === file || !!variable.importedBy?.includes(file));
    prefer((variable) => !this.isLibrary(variable));
    prefer((variable) => variable.file === qualifiers[0]);
    // Within one file, the outermost is meant.
    const depthOf = (variable: Variable): number => variable.path?.length ?? 0;
    if (found.every((variable) => variable.file === found[0].file))
      prefer((variable) => found.every((other) => depthOf(variable) <= depthOf(other)));
    // A header that several C files include declares one variable again in each.
    return [...new Map(found.toReversed().map((one) => [`${one.file} ${one.path}`, one])).values()].reverse();
  }
}
