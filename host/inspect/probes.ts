// Inserts probes: calls by which a cartridge tells the host where it is and what it writes. A site is the offset of an
// instruction in the original file, which is what a source map knows.
import { type Code, i32, op } from "../wasm/encode.js";
import { Op, Type } from "../wasm/format.js";
import { accessesMemory, Instructions } from "../wasm/instructions.js";
import type { Body } from "../wasm/module.js";
import type { Rewrite } from "../wasm/rewrite.js";

/** Both kinds report calls. `writes` adds each store and each change of a global, `faults` each place that can trap. */
export type ProbeKind = "writes" | "faults";

export interface ProbeImports {
  /** A function begins. It keeps the depth that this returns. */
  probeEnter(index: number): number;
  /** It is about to make a call. */
  probeCall(site: number): void;
  /** The function at `depth` runs again, after a return or an exception. */
  probeBack(depth: number): void;
  probeAt(site: number): void;
  probeStored(site: number, address: number, size: number): void;
  /** A global was set. It is imported once for each of `GLOBAL_TYPES`, with the type after its name. */
  probeSet(site: number, index: number, value: number | bigint): void;
}

export const GLOBAL_TYPES = ["i32", "i64", "f32", "f64"] as const;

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

/** Besides memory accesses and calls. A loop is where a hang runs out of fuel. */
const TRAPPING: [first: number, last: number][] = [
  [Op.unreachable, Op.unreachable],
  [Op.loop, Op.loop],
  [Op.throw, Op.rethrow],
  [Op.tableGet, Op.tableSet],
  [Op.i32DivS, Op.i32RemU],
  [Op.i64DivS, Op.i64RemU],
  [Op.i32TruncF32S, Op.i64TruncF64U],
  [Op.memoryInit, Op.tableFill],
];

const canTrap = (opcode: number): boolean =>
  accessesMemory(opcode) || TRAPPING.some(([first, last]) => opcode >= first && opcode <= last);

export function addProbes(rewrite: Rewrite, kind: ProbeKind): void {
  const { module } = rewrite;
  const probe = (name: string, params: number[], results: number[] = []): Code =>
    op(Op.call, rewrite.addImport("env", name, { params, results }));
  const enter = probe("probeEnter", [I32], [I32]);
  const [call, back, at] = ["probeCall", "probeBack", "probeAt"].map((name) => probe(name, [I32]));
  const stored = probe("probeStored", [I32, I32, I32]);
  const set = new Map<number, Code>(
    GLOBAL_TYPES.map((type) => [Type[type], probe(`probeSet${type}`, [I32, I32, Type[type]])]),
  );

  for (const body of module.bodies) {
    const depth = rewrite.addLocal(body, I32);
    const scratch = scratchLocals(rewrite, body);
    const resume = [...op(Op.localGet, depth), ...back];
    rewrite.before(body.code, [...i32(body.index), ...enter, ...op(Op.localSet, depth)]);

    for (const code = new Instructions(module.bytes, body.code); code.position < body.end; ) {
      const opcode = code.next();
      const { start, position: end, index } = code;
      if (opcode >= Op.call && opcode <= Op.returnCallIndirect) {
        rewrite.before(start, [...i32(start), ...call]);
        if (opcode <= Op.callIndirect) rewrite.after(end, resume);
      } else if (opcode === Op.catch || opcode === Op.catchAll) {
        rewrite.after(end, resume);
      } else if (kind === "faults") {
        if (opcode === Op.loop) rewrite.after(end, [...i32(start), ...at]);
        else if (canTrap(opcode)) rewrite.before(start, [...i32(start), ...at]);
      } else if (opcode === Op.globalSet) {
        const report = set.get(module.globals[index].type);
        if (report) rewrite.after(end, [...i32(start), ...i32(index), ...op(Op.globalGet, index), ...report]);
      } else {
        // The console cannot see a memory of the cartridge's own.
        const store = module.memories.length === 0 && storeOf(opcode);
        if (!store) continue;
        const locals = [I32, ...store.operands].map(scratch);
        const gets = locals.map((local) => op(Op.localGet, local));
        rewrite.before(start, [...locals.toReversed().flatMap((local) => op(Op.localSet, local)), ...gets.flat()]);
        const range = store.size ? [...i32(index | 0), Op.i32Add, ...i32(store.size)] : gets[2];
        rewrite.after(end, [...i32(start), ...gets[0], ...range, ...stored]);
      }
    }
  }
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
