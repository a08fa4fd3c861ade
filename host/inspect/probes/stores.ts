// Finds the instructions that write memory, and lets a probe know which bytes each one writes.
import { type Code, i32, op } from "../../wasm/encode.js";
import { Op, Type } from "../../wasm/format.js";
import type { Instructions } from "../../wasm/instructions.js";
import type { Body } from "../../wasm/module.js";
import type { Rewrite } from "../../wasm/rewrite.js";

/** What a store takes after its address, and how many bytes it writes. A bulk one has its size last. */
interface StoreShape {
  operands: number[];
  size?: number;
}

const { i32: I32, i64: I64, f32: F32, f64: F64, v128: V128 } = Type;
const stores = (types: number[], sizes: number[]): StoreShape[] =>
  types.map((type, at) => ({ operands: [type], size: sizes[at] }));
const PLAIN_STORES = stores([I32, I64, F32, F64, I32, I32, I64, I64, I64], [4, 8, 4, 8, 1, 2, 1, 2, 4]);
const LANE_STORES = stores([V128, V128, V128, V128], [1, 2, 4, 8]);
/** Atomic stores, and then each atomic operation, come in these seven widths. The last takes two values. */
const ATOMIC_STORES = stores([I32, I64, I32, I32, I64, I64, I64], [4, 8, 1, 2, 1, 2, 4]);

function storeOf(opcode: number): StoreShape | undefined {
  if (opcode === Op.memoryFill || opcode === Op.memoryCopy || opcode === Op.memoryInit) return { operands: [I32, I32] };
  if (opcode === Op.v128Store) return { operands: [V128], size: 16 };
  if (opcode < Op.i32AtomicStore) return PLAIN_STORES[opcode - Op.i32Store] ?? LANE_STORES[opcode - Op.v128Store8Lane];
  const { operands, size } = ATOMIC_STORES[(opcode - Op.i32AtomicStore) % ATOMIC_STORES.length];
  return { operands: opcode < Op.i32AtomicCmpxchg ? operands : [...operands, ...operands], size };
}

export const isStore = (opcode: number): boolean => storeOf(opcode) !== undefined;

/** Code that pushes the first address that a store writes, and code that pushes how many bytes. */
export interface Written {
  address: Code;
  size: Code;
}

/**
 * Returns a function that, if the current instruction is a store, keeps its operands in locals. The code that it gives
 * may go before the store or after it.
 */
export function storeKeeper(rewrite: Rewrite, body: Body): (code: Instructions) => Written | undefined {
  const scratch = scratchLocals(rewrite, body);
  return ({ op: opcode, start, index }) => {
    // The console cannot see a memory of the cartridge's own.
    const store = rewrite.module.memories.length === 0 && storeOf(opcode);
    if (!store) return undefined;
    const locals = [I32, ...store.operands].map(scratch);
    const gets = locals.map((local) => op(Op.localGet, local));
    rewrite.before(start, [...locals.toReversed().flatMap((local) => op(Op.localSet, local)), ...gets.flat()]);
    if (!store.size) return { address: gets[0], size: gets[2] };
    return { address: [...gets[0], ...i32(index | 0), Op.i32Add], size: i32(store.size) };
  };
}

/** Gives the function one local for each type and place among a store's operands, as they are needed. */
function scratchLocals(rewrite: Rewrite, body: Body): (type: number, place: number) => number {
  const locals = new Map<string, number>();
  return (type, place) => {
    const local = locals.get(`${type} ${place}`) ?? rewrite.addLocal(body, type);
    locals.set(`${type} ${place}`, local);
    return local;
  };
}
