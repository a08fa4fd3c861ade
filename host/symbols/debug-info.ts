// `DebugInfo` is a cartridge as its author knows it: it turns offsets in the file into functions and lines of source,
// and names its variables.
//
// Make one from the cartridge's bytes and the text of its source map, if it has one. Without a map it uses the name
// section, and without that, indices. A map that is damaged or of another build is left out, and `warnings` says so.
// It runs nothing: inspect/ finds the offsets.
import { lastWhere } from "../arrays.js";
import { measureCosts } from "../wasm/costs.js";
import { entryPoints } from "../wasm/entries.js";
import { type Body, type Module, readModule } from "../wasm/module.js";
import { CYCLES_PER_UNIT } from "../wasm/prices.js";
import type { Location, Site } from "./site.js";
import { Named, readNames, readSourceMap, type SourceMap } from "./source-map.js";

/** Where a call comes from if the cartridge exports an import as its entry point. */
const OUTSIDE: Site = { offset: 0, function: "the console" };

/** AssemblyScript puts a path before each name, as in `sdk/pool/Pool<sdk/effects/Effect>#at`. */
export const withoutPaths = (name: string): string => name.slice(0, 1000).replace(/[^<>,|:]*\//g, "");

export class DebugInfo {
  readonly module: Module;
  readonly map?: SourceMap;
  readonly warnings: string[] = [];
  readonly globalNames: Map<number, string>;
  readonly #functionNames: Map<number, string>;
  readonly #sites = new Map<number, Site[]>();
  #prepaidFuel?: Map<number, number>;

  constructor(bytes: Uint8Array, sourceMap?: string) {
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

  sourceText(file: string): string | undefined {
    return this.map?.files.find(({ name }) => name === file)?.text;
  }

  /** `offsets` are those of a call stack, innermost first. */
  locate(offsets: number[]): Location {
    const stack = offsets.length > 0 ? offsets.flatMap((offset) => this.#sitesAt(offset)) : [OUTSIDE];
    return { site: stack.find(({ source }) => source && !source.library) ?? stack[0], stack };
  }

  /** Where a function begins: its first instruction that has a line. */
  entryOf(body: Body): Site {
    const segments = this.map?.segments ?? [];
    let segment = lastWhere(segments, ([offset]) => offset < body.code) + 1;
    while (segments[segment]?.length === 1) segment++;
    const offset = segments[segment]?.[0] < body.end ? segments[segment][0] : body.code;
    return this.#site(body, offset, segment);
  }

  /**
   * Library code that was inlined into the game's has no call to name the game's line. That line is then taken to be
   * the last of the game's before it, which passed its arguments.
   */
  #sitesAt(offset: number): Site[] {
    const known = this.#sites.get(offset);
    if (known) return known;
    const { bodies } = this.module;
    const segments = this.map?.segments ?? [];
    const body = bodies[lastWhere(bodies, ({ start }) => start <= offset)];
    let segment = lastWhere(segments, ([start]) => start <= offset);
    const sites = [this.#site(body, offset, segment)];
    const isGame = ({ source }: Site): boolean => source?.library === false;
    while (!isGame(sites[sites.length - 1]) && segments[--segment]?.[0] >= body.start) {
      const earlier = this.#site(body, segments[segment][0], segment);
      if (isGame(earlier)) sites.push(earlier);
    }
    this.#sites.set(offset, sites);
    return sites;
  }

  #site(body: Body, offset: number, segmentIndex: number): Site {
    const site: Site = {
      offset,
      function: withoutPaths(this.#functionNames.get(body.index) ?? `function ${body.index}`),
    };
    const segment = this.map?.segments[segmentIndex];
    if (!segment || segment.length === 1 || segment[0] < body.start || segment[0] >= body.end) return site;
    const file = this.map?.files[segment[1]];
    if (file) site.source = { file: file.name, line: segment[2] + 1, column: segment[3] + 1, library: file.library };
    return site;
  }
}
