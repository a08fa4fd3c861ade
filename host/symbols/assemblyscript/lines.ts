// The lines that a source map alone gives to instructions.
import { lastWhere } from "../../arrays.js";
import { Op } from "../../wasm/format.js";
import { Instructions } from "../../wasm/instructions.js";
import type { Body, Module, Span } from "../../wasm/module.js";
import type { Statement } from "../program.js";
import type { Site } from "../site.js";
import type { SourceMap } from "../source-map.js";

export class MappedLines {
  readonly #map: SourceMap;
  readonly #module: Module;
  readonly #nameOf: (index: number) => string;

  constructor(map: SourceMap, module: Module, nameOf: (index: number) => string) {
    this.#map = map;
    this.#module = module;
    this.#nameOf = nameOf;
  }

  bodyAt(offset: number): Body | undefined {
    const { bodies } = this.#module;
    return bodies[lastWhere(bodies, ({ start }) => start <= offset)];
  }

  /** A function's first instruction that has a line. */
  entryOf(span: Span): Site {
    const { segments } = this.#map;
    const body = this.bodyAt(span.start) as Body;
    let segment = lastWhere(segments, ([offset]) => offset < body.code) + 1;
    while (segments[segment]?.length === 1) segment++;
    return this.#site(body, segments[segment]?.[0] < body.end ? segments[segment][0] : body.code, segment);
  }

  /**
   * Library code that was inlined into the game's has no call to name the game's line. That line is then taken to be
   * the last of the game's before it, which passed its arguments.
   */
  sitesAt(offset: number): Site[] {
    const { segments } = this.#map;
    const body = this.bodyAt(offset);
    if (!body) return [];
    let segment = lastWhere(segments, ([start]) => start <= offset);
    const sites = [this.#site(body, offset, segment)];
    const isGame = ({ source }: Site): boolean => source?.library === false;
    while (!isGame(sites[sites.length - 1]) && segments[--segment]?.[0] >= body.start) {
      const earlier = this.#site(body, segments[segment][0], segment);
      if (isGame(earlier)) sites.push(earlier);
    }
    return sites;
  }

  instructionStarts(): Set<number> {
    const starts = new Set<number>();
    for (const body of this.#module.bodies) {
      for (const code = new Instructions(this.#module.bytes, body.code); code.position < body.end; code.next())
        starts.add(code.position);
    }
    return starts;
  }

  /** A map does not mark statements. One is taken to begin wherever the line changes, and at the head of each loop. */
  lineStarts(): Statement[] {
    const { segments, files } = this.#map;
    const starts: Statement[] = [];
    let next = 0;
    for (const body of this.#module.bodies) {
      const code = new Instructions(this.#module.bytes, body.code);
      let last: Statement | undefined;
      while (code.position < body.end) {
        const op = code.next();
        while (segments[next]?.[0] < code.start) next++;
        const segment = segments[next];
        if (segment?.[0] === code.start && segment.length !== 1 && files[segment[1]]) {
          const start = { offset: code.start, file: segment[1], line: segment[2] + 1, column: segment[3] + 1 };
          if (start.file !== last?.file || start.line !== last.line) starts.push(start);
          last = start;
        }
        if (op === Op.loop) last = undefined;
      }
    }
    return starts;
  }

  #site(body: Body, offset: number, segmentIndex: number): Site {
    const site: Site = { offset, function: this.#nameOf(body.index) };
    const segment = this.#map.segments[segmentIndex];
    if (!segment || segment.length === 1 || segment[0] < body.start || segment[0] >= body.end) return site;
    const file = this.#map.files[segment[1]];
    if (file) site.source = { file: file.name, line: segment[2] + 1, column: segment[3] + 1, library: file.library };
    return site;
  }
}
