// `DebugInfo` is a cartridge as its author knows it: it turns offsets in the file into functions and lines of source,
// and names its variables.
//
// Make one from the cartridge's bytes, the text of its source map if it has one, and the texts of any files that its
// DWARF names. `program` is what the map says, or else the DWARF. Where that is silent it uses the name section, and
// without that, indices. What is damaged or of another build is left out, and `warnings` says so. DWARF is read as
// questions need it, so that list can grow. It runs nothing: inspect/ finds the offsets.
import { lastWhere } from "../arrays.js";
import { measureCosts } from "../wasm/costs.js";
import { entryPoints } from "../wasm/entries.js";
import { type Body, type Module, readModule } from "../wasm/module.js";
import { CYCLES_PER_UNIT } from "../wasm/prices.js";
import { mappedProgram } from "./assemblyscript/program.js";
import { demangle } from "./demangle.js";
import { readDwarf } from "./dwarf/dwarf.js";
import { Named, readNames, withoutPaths } from "./names.js";
import type { Program, Scope } from "./program.js";
import { type Location, locationOf, type Site } from "./site.js";
import { readSourceMap, type SourceMap } from "./source-map.js";

/** Where a call comes from if the cartridge exports an import as its entry point. */
const OUTSIDE: Site = { offset: 0, function: "the console" };

const UNKNOWN_PROGRAM: Program = { files: [], statements: () => [], scopesAt: () => [], globals: () => [] };

export class DebugInfo {
  readonly module: Module;
  readonly map?: SourceMap;
  /** It is empty for a cartridge with no debug information. */
  readonly program: Program;
  readonly warnings: string[] = [];
  readonly globalNames: Map<number, string>;
  readonly #functionNames: Map<number, string>;
  readonly #sites = new Map<number, Site[]>();
  #prepaidFuel?: Map<number, number>;

  constructor(bytes: Uint8Array, sourceMap?: string, sources?: Record<string, string>) {
    this.module = readModule(new Uint8Array(bytes));
    try {
      if (sourceMap) this.map = readSourceMap(sourceMap, this.module);
    } catch (error) {
      this.warnings.push(`the source map is left out, because ${(error as Error).message}`);
    }
    this.globalNames = readNames(this.module, Named.globals);
    this.#functionNames = new Map([
      ...[...this.module.exportedFunctions].map(([name, index]) => [index, name] as const),
      ...readNames(this.module, Named.functions),
      ...(this.map?.symbols?.functions.entries() ?? []),
    ]);
    const functionName = (index: number): string => this.functionName(index);
    const warn = (message: string): number => this.warnings.push(message);
    this.program = this.map
      ? mappedProgram(this.map, this.module, functionName)
      : (readDwarf(this.module, { sources, functionName, warn }) ?? UNKNOWN_PROGRAM);
  }

  /** By function. A cheap one spends no fuel itself: its callers pay this in advance, and a profile hands it on. */
  get prepaidFuel(): Map<number, number> {
    this.#prepaidFuel ??= new Map(
      Array.from(
        measureCosts(this.module, Object.values(entryPoints(this.module)).flat()),
        ({ body, cost, isMetered }) => [body.index, isMetered ? 0 : cost / CYCLES_PER_UNIT],
      ),
    );
    return this.#prepaidFuel;
  }

  /** The name of a wasm function, or else its index, as in `function 12`. */
  functionName(index: number): string {
    return withoutPaths(demangle(this.#functionNames.get(index) ?? `function ${index}`));
  }

  sourceText(file: string): string | undefined {
    return this.program.files.find(({ name }) => name === file)?.text;
  }

  /** The functions that are running at an instruction, innermost first. There is always one, if only by its index. */
  scopesAt(offset: number): Scope[] {
    const scopes = this.program.scopesAt(offset);
    if (scopes.length > 0) return scopes;
    const { bodies } = this.module;
    const body = bodies[lastWhere(bodies, ({ start }) => start <= offset)];
    return [{ site: body ? { offset, function: this.functionName(body.index) } : OUTSIDE, variables: () => [] }];
  }

  /** `offsets` are those of a call stack, innermost first. */
  locate(offsets: number[]): Location {
    return locationOf(offsets.length > 0 ? offsets.flatMap((offset) => this.#sitesAt(offset)) : [OUTSIDE]);
  }

  /** Where a function begins: its first instruction that has a line. */
  entryOf(body: Body): Site {
    const entry = this.program.entryOf?.(body);
    if (entry) return entry;
    const statements = this.program.statements();
    const first = statements[lastWhere(statements, ({ offset }) => offset < body.code) + 1];
    return (this.scopesAt(first?.offset < body.end ? first.offset : body.code).at(-1) as Scope).site;
  }

  #sitesAt(offset: number): Site[] {
    const sites =
      this.#sites.get(offset) ?? this.program.sitesAt?.(offset) ?? this.scopesAt(offset).map(({ site }) => site);
    this.#sites.set(offset, sites);
    return sites;
  }
}
