// The statements and the scopes that symbols give to a cartridge's instructions.
import { decodedMappings, type SourceMapSegment, TraceMap } from "@jridgewell/trace-mapping";
import { lastWhere } from "../../arrays.js";
import type { Scope, Statement } from "../program.js";
import type { SourceMap } from "../source-map.js";
import type { MappedLines } from "./lines.js";
import { type CopySymbol, positionOf, type Symbols } from "./symbols.js";
import type { SymbolTypes } from "./types.js";
import { variablesOf } from "./variables.js";

type Place = Extract<SourceMapSegment, { length: 5 }>;

export class Places {
  readonly #map: SourceMap;
  readonly #symbols: Symbols;
  readonly #types: SymbolTypes;
  readonly #lines: MappedLines;
  #decoded?: Place[];

  constructor(map: SourceMap, symbols: Symbols, types: SymbolTypes, lines: MappedLines) {
    this.#map = map;
    this.#symbols = symbols;
    this.#types = types;
    this.#lines = lines;
  }

  get #places(): Place[] {
    this.#decoded ??= (
      decodedMappings(new TraceMap({ version: 3, sources: [], names: [], mappings: this.#symbols.places }))[0] ?? []
    ).filter((segment): segment is Place => segment.length === 5 && segment[1] in this.#map.files);
    return this.#decoded;
  }

  /** Damaged symbols must not lead a probe into the middle of an instruction. */
  statements(): Statement[] {
    const starts = this.#lines.instructionStarts();
    return this.#places
      .filter(([offset, , , , copy]) => copy % 2 === 1 && starts.has(offset))
      .map(([offset, file, line, column]) => ({ offset, file, line: line + 1, column: column + 1 }));
  }

  /** It is undefined in a function that the compiler made up, such as a field's getter. */
  scopesAt(offset: number): Scope[] | undefined {
    const body = this.#lines.bodyAt(offset);
    if (!body) return undefined;
    const before = lastWhere(this.#places, ([start]) => start <= offset);
    // A function's prologue counts as part of its first place.
    const place = this.#places[this.#places[before]?.[0] >= body.start ? before : before + 1];
    if (!place || place[0] >= body.end) return undefined;

    // Within a statement the map is more exact, where it has a line at all.
    const segment = this.#map.segments[lastWhere(this.#map.segments, ([start]) => start <= offset)];
    const exact = offset > place[0] && segment?.length !== 1 && segment?.[1] === place[1] ? segment : place;
    let [file, line, column] = [exact[1], exact[2] + 1, exact[3] + 1];

    const { copies, routines } = this.#symbols;
    const scopes: Scope[] = [];
    for (let index = place[4] >> 1; routines[copies[index]?.[0]] && this.#map.files[file]; ) {
      const [routine, caller, callLine, callColumn]: CopySymbol = copies[index];
      const { name, library } = this.#map.files[file];
      const position = positionOf(line, column);
      scopes.push({
        site: { offset, function: routines[routine][0], source: { file: name, line, column, library } },
        variables: () => variablesOf(routines[routine], offset, position, this.#types),
      });
      // A caller is listed before its callee, so that even a damaged list has an end.
      if (typeof caller !== "number" || caller >= index) break;
      [index, file, line, column] = [caller, routines[copies[caller]?.[0]]?.[1], callLine ?? 1, callColumn ?? 1];
    }
    return scopes.length > 0 ? scopes : undefined;
  }
}
