// The cartridge's variables as one flat list of numbers, each with the `Watch` that follows it: by name where its build
// knows them, and otherwise its globals by index.
import { Globals } from "../symbols/expressions/globals.js";
import { withoutPaths } from "../symbols/names.js";
import { addressOf, type Datum, datumAt, numberIn, partOf, Unreadable } from "../symbols/values/datum.js";
import { watchType } from "../symbols/values/numbers.js";
import { summarize } from "../symbols/values/summary.js";
import { datumOf } from "../symbols/values/value.js";
import { unwrap } from "../symbols/values/views.js";
import type { GlobalValue, Watch } from "./answers.js";
import type { Investigation } from "./investigation.js";
import { formatValue, hexOf } from "./values.js";
import { stoppedOf, type VariableStore, watchedValue } from "./variables.js";

/** How many references are followed from a variable, how many steps of any kind, and how many rows are listed in all. */
const MAX_REFERENCES = 3;
const MAX_STEPS = 8;
const MAX_ROWS = 2000;
/** A longer array is one row. */
const MAX_ELEMENTS = 32;

interface Path {
  name: string;
  file?: string;
  steps: number;
}

class VariableList {
  readonly rows: GlobalValue[] = [];
  readonly #investigation: Investigation;
  readonly #now: VariableStore;
  readonly #before: VariableStore;
  #budget = 10 * MAX_ROWS;

  constructor(investigation: Investigation, now: VariableStore, before: VariableStore) {
    this.#investigation = investigation;
    this.#now = now;
    this.#before = before;
  }

  addNumber({ name, file }: Omit<Path, "steps">, watch: Watch): void {
    const { type, read } = watchedValue(this.#investigation, watch);
    const value = read(this.#now);
    const changed = !Object.is(value, read(this.#before));
    this.rows.push({ name, file, type, value: formatValue(value, type), changed, watch });
  }

  /** Adds the numbers in a datum. What cannot be read has no row. */
  add(path: Path, datum: Datum): void {
    if (path.steps > 0 && (this.rows.length >= MAX_ROWS || this.#budget-- <= 0)) return;
    try {
      if (datum.type.kind === "pointer" || datum.type.kind === "number" || datum.type.kind === "enum")
        this.#addScalar(path, datum);
      else this.#addParts(path, datum);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
    }
  }

  #addScalar(path: Path, datum: Datum): void {
    const { type, storage, bits } = datum;
    const value = Number(numberIn(datum, this.#now.memory));
    const [address, global] = [addressOf(datum), "bytes" in storage ? storage.global : undefined];
    const watched = bits ? undefined : watchType(type);
    if (global !== undefined && this.#isMutable(global)) this.addNumber(path, { global });
    else if (address !== undefined && watched) this.addNumber(path, { address, type: watched });
    else this.#addSummary(path, datum);

    const count = this.rows.length;
    if (type.kind !== "pointer" || value === 0) return;
    // An object's own fields are listed, even a container's, since those are what can be watched.
    if (type.isReference && type.target?.kind === "struct" && path.steps < MAX_REFERENCES) {
      const object = datumAt(value, type.target);
      for (const field of type.target.fields) this.add(step(path, `.${field.name}`), partOf(object, field));
    }
    // Plain static memory has no fields, but where it lies is worth knowing.
    if (address === undefined && global === undefined && this.rows.length === count) {
      const { name, file } = path;
      this.rows.push({ name, file, type: type.name, value: hexOf(value), changed: false, watch: { address: value } });
    }
  }

  #addParts(path: Path, datum: Datum): void {
    const view = unwrap(datum, this.#now.memory);
    if (path.steps < MAX_STEPS && view.kind === "record" && view.fields.length > 0) {
      if (view.isCase) this.#addSummary(path, datum);
      for (const field of view.fields) this.add(step(path, `.${field.name}`), partOf(view.owner, field));
    } else if (path.steps < MAX_STEPS && view.kind === "list" && view.length > 0 && view.length <= MAX_ELEMENTS) {
      for (let index = 0; index < view.length; index++) this.add(step(path, `[${index}]`), view.at(index));
    } else {
      this.#addSummary(path, datum);
    }
  }

  /** For what is no one number. Its watch is of its first bytes. */
  #addSummary({ name, file }: Path, datum: Datum): void {
    const start = addressOf(datum);
    const address = start === undefined ? -1 : start + Math.floor((datum.bits?.start ?? 0) / 8);
    const size = datum.bits ? 1 : Math.min(datum.type.size, 4);
    if (address < 0 || !(size > 0) || address + size > this.#now.memory.length) return;
    const [value, earlier] = [this.#now, this.#before].map(({ memory }) => summarize(datum, memory));
    this.rows.push({ name, file, type: datum.type.name, value, changed: value !== earlier, watch: { address, size } });
  }

  #isMutable(global: number): boolean {
    return this.#investigation.cartridge.prepared.globals.some(({ index }) => index === global);
  }
}

const step = ({ name, file, steps }: Path, suffix: string): Path => ({ name: name + suffix, file, steps: steps + 1 });

/** The game's own come first, then its libraries', then the globals that have no name in the source. */
export function listVariables(investigation: Investigation, now: VariableStore, before: VariableStore): GlobalValue[] {
  const { debugInfo, cartridge } = investigation;
  const list = new VariableList(investigation, now, before);
  const stopped = stoppedOf(cartridge, now);
  const globals = Globals.of(debugInfo);
  for (const { variable, name } of globals.declared.length > 0 ? globals.listed : []) {
    const { file, path = [] } = variable;
    // A row has its file beside it, so AssemblyScript's names need no qualifying.
    list.add(
      { name: debugInfo.map ? [...path, variable.name].join(".") : name, file, steps: 0 },
      datumOf(variable, stopped),
    );
  }

  const known = new Set(globals.declared.map(({ global }) => global));
  for (const { index } of now.globals ? cartridge.prepared.globals : []) {
    const name = withoutPaths(debugInfo.globalNames.get(index) ?? `global ${index}`);
    if (!known.has(index)) list.addNumber({ name, file: undefined }, { global: index });
  }
  return list.rows;
}
