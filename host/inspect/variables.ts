// The cartridge's variables: by name where its build knows them, and otherwise its globals by index.
import { MEMORY_SIZE } from "../../assembly/abi.js";
import { readGlobals } from "../machine/instantiate.js";
import { withoutPaths } from "../symbols/names.js";
import type { Cursor } from "../timeline/cursor.js";
import type { GlobalValue, Watch } from "./answers.js";
import type { Investigation } from "./investigation.js";
import { formatValue, hexOf, type Numeric, readValue, sizeOfType } from "./values.js";

/** How many pointers are followed from a variable to a field, and how many fields are listed in all. */
const MAX_NESTING = 3;
const MAX_FIELDS = 2000;

/** All that a variable can be in. A failed boot leaves no globals. */
export interface VariableStore {
  memory: Uint8Array;
  globals?: Uint8Array;
}

export const storeOf = ({ memory, machine }: Cursor): VariableStore => ({
  memory,
  globals: machine && readGlobals(machine),
});

/** A watched value. */
export interface WatchedValue {
  type: string;
  read(store: VariableStore): Numeric;
}

const savedGlobal = (offset: number, type: string): WatchedValue => ({
  type,
  read: ({ globals }) => (globals ? readValue(globals, offset, type) : 0),
});

function watchedGlobal({ cartridge, debugInfo }: Investigation, index: number): WatchedValue | undefined {
  const saved = cartridge.prepared.globals.find((global) => global.index === index);
  if (!saved) return undefined;
  const declared = debugInfo.map?.symbols?.variables.find(({ global }) => global === index)?.type ?? saved.type;
  return savedGlobal(saved.offset, sizeOfType(declared) <= sizeOfType(saved.type) ? declared : saved.type);
}

const fits = (address: number, type: string): boolean =>
  Number.isInteger(address) && address >= 0 && address + sizeOfType(type) <= MEMORY_SIZE;

export function watchedValue(investigation: Investigation, watch: Watch): WatchedValue {
  if ("global" in watch) {
    const watched = watchedGlobal(investigation, watch.global);
    if (!watched) throw new RangeError(`the cartridge has no global ${watch.global} that can change`);
    return watched;
  }
  const { address, size = 1, type = `u${8 * size}` } = watch;
  if (![1, 2, 3, 4].includes(size)) throw new RangeError(`a watch is of 1 to 4 bytes, not ${size}`);
  if (!fits(address, type)) throw new RangeError(`the ${type} at address ${address} is not within memory`);
  return { type, read: ({ memory }) => readValue(memory, address, type) };
}

/** The game's own come first, then the SDK's, then the globals that have no name in the source. */
export function listVariables(investigation: Investigation, now: VariableStore, before: VariableStore): GlobalValue[] {
  const { debugInfo, cartridge } = investigation;
  const { variables = [], classes = {} } = debugInfo.map?.symbols ?? {};
  const listed: GlobalValue[] = [];

  function add(name: string, file: string | undefined, watch: Watch, { type, read }: WatchedValue, nesting = 0): void {
    const value = read(now);
    const changed = !Object.is(value, read(before));
    listed.push({ name, file, type, value: formatValue(value, type), changed, watch });
    addFields(name, file, Number(value), type, nesting);
  }

  function addFields(name: string, file: string | undefined, object: number, type: string, nesting: number): void {
    if (object === 0 || nesting === MAX_NESTING || !Object.hasOwn(classes, type)) return;
    for (const field of classes[type]?.fields ?? []) {
      const watch = { address: object + field.offset, type: field.type };
      if (listed.length >= MAX_FIELDS || !fits(watch.address, field.type)) return;
      add(`${name}.${field.name}`, file, watch, watchedValue(investigation, watch), nesting + 1);
    }
  }

  const isLibrary = (file: string): number => Number(file.startsWith("cartwheel/"));
  for (const { name, file, type, global = -1, address } of variables.toSorted(
    (a, b) => isLibrary(a.file) - isLibrary(b.file),
  )) {
    const watched = now.globals && watchedGlobal(investigation, global);
    if (watched) add(name, file, { global }, watched);
    if (address === undefined || !fits(address, "u8")) continue;
    const count = listed.length;
    addFields(name, file, address, type, 0);
    // Plain static memory has no fields, but where it lies is worth knowing.
    if (listed.length === count)
      listed.push({ name, file, type, value: hexOf(address), changed: false, watch: { address } });
  }

  const names = debugInfo.globalNames;
  const known = new Set(variables.map(({ global }) => global));
  for (const { index, type, offset } of cartridge.prepared.globals) {
    if (known.has(index) || !now.globals) continue;
    add(withoutPaths(names.get(index) ?? `global ${index}`), undefined, { global: index }, savedGlobal(offset, type));
  }
  return listed;
}
