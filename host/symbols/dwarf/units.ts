// All the compilation units of a cartridge, and the warnings for those that are damaged.
import { type Abbreviation, readAbbreviations } from "./forms.js";
import { Damage, type Sections } from "./sections.js";
import { SpanMap } from "./span-map.js";
import { Unit, type UnitOwner } from "./unit.js";
import { findUnits } from "./unit-headers.js";

/** A cartridge that is damaged throughout would otherwise bury every other message. */
const MAX_WARNINGS = 3;

export class Units implements UnitOwner {
  /** In the order of `.debug_info`. */
  readonly list: Unit[] = [];
  readonly #byCode: SpanMap<Unit>;
  readonly #warn: (message: string) => void;
  readonly #warnedOf = new Set<string | undefined>();

  constructor(
    readonly sections: Sections,
    warn: (message: string) => void,
  ) {
    this.#warn = warn;
    const { headers, isWhole } = findUnits(sections);
    if (!isWhole) this.#report("a unit has a header that is not of DWARF 4 or 5 for wasm32");
    const tables = new Map<number, Map<number, Abbreviation>>();
    for (const header of headers.filter(({ isCompileUnit }) => isCompileUnit)) {
      this.attempt(() => {
        const table = tables.get(header.abbreviations) ?? readAbbreviations(sections, header.abbreviations);
        tables.set(header.abbreviations, table);
        sections.charge(1000); // about what a unit weighs
        this.list.push(new Unit(this, header, table));
      });
    }
    this.#byCode = new SpanMap(
      this.list.flatMap((item) => item.ranges.map(({ start, end }) => ({ start, end, item }))),
    );
  }

  /** The unit that describes an instruction. */
  at(offset: number): Unit | undefined {
    return this.#byCode.at(offset);
  }

  /** Gives undefined, with a warning, if `work` meets damage. */
  attempt<Result>(work: () => Result, file?: string): Result | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Damage)) throw error;
      this.#report(error.message, file);
      return undefined;
    }
  }

  #report(reason: string, file?: string): void {
    if (this.#warnedOf.has(file) || this.#warnedOf.size >= MAX_WARNINGS) return;
    this.#warnedOf.add(file);
    this.#warn(`some debug information${file ? ` of "${file}"` : ""} is left out, because it is damaged: ${reason}`);
  }
}
