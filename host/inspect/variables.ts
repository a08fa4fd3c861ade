// Where a cartridge's variables are between frames, and how a `Watch` reads one.
import { MEMORY_SIZE } from "../../assembly/abi.js";
import { readGlobals } from "../machine/instantiate.js";
import type { Stopped } from "../symbols/program.js";
import { watchType } from "../symbols/values/numbers.js";
import type { Cartridge } from "../timeline/cartridge.js";
import type { Cursor } from "../timeline/cursor.js";
import type { Watch } from "./answers.js";
import type { Investigation } from "./investigation.js";
import { type Numeric, readValue, sizeOfType } from "./values.js";

/** All that a variable can be in. A failed boot leaves no globals. */
export interface VariableStore {
  memory: Uint8Array;
  globals?: Uint8Array;
}

export const storeOf = ({ memory, machine }: Cursor): VariableStore => ({
  memory,
  globals: machine && readGlobals(machine),
});

/** Between frames no function is running, so there are no locals. */
export function stoppedOf({ prepared }: Cartridge, { memory, globals }: VariableStore): Stopped {
  return {
    memory,
    global(index) {
      const saved = prepared.globals.find((global) => global.index === index);
      return saved && globals?.subarray(saved.offset, saved.offset + sizeOfType(saved.type));
    },
    local: () => undefined,
  };
}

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
  const variable = debugInfo.program.globals().find(({ global }) => global === index);
  const declared = (variable && watchType(variable.type)) ?? saved.type;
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
