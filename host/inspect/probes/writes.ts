// The probes by which a cartridge tells the host of every call and every write. A site is the offset of an instruction
// in the original file, which is what debug information knows.
import { type Code, i32, op } from "../../wasm/encode.js";
import { Op, Type } from "../../wasm/format.js";
import { Instructions } from "../../wasm/instructions.js";
import type { Rewrite } from "../../wasm/rewrite.js";
import { addClock, isCall, resumesAfter } from "./clock.js";
import { importProbe } from "./probed-cursor.js";
import { storeKeeper } from "./stores.js";

export interface WriteProbes {
  /** A function begins. It keeps the depth that this returns. */
  probeEnter(index: number): number;
  /** It is about to make a call. */
  probeCall(site: number): void;
  /** The function at `depth` runs again, after a return or an exception. */
  probeBack(depth: number): void;
  probeStored(site: number, address: number, size: number): void;
  /** A global was set. It is imported once for each of `GLOBAL_TYPES`, with the type after its name. */
  probeSet(site: number, index: number, value: number | bigint): void;
}

export const GLOBAL_TYPES = ["i32", "i64", "f32", "f64"] as const;

export function addWriteProbes(rewrite: Rewrite): void {
  const { module } = rewrite;
  const enter = importProbe(rewrite, "probeEnter", 1, [Type.i32]);
  const [call, back] = ["probeCall", "probeBack"].map((name) => importProbe(rewrite, name, 1));
  const stored = importProbe(rewrite, "probeStored", 3);
  const set = new Map<number, Code>(
    GLOBAL_TYPES.map((type) => {
      const signature = { params: [Type.i32, Type.i32, Type[type]], results: [] };
      return [Type[type], op(Op.call, rewrite.addImport("env", `probeSet${type}`, signature))];
    }),
  );
  addClock(rewrite);

  for (const body of module.bodies) {
    const depth = rewrite.addLocal(body, Type.i32);
    const keepStore = storeKeeper(rewrite, body);
    rewrite.before(body.code, [...i32(body.index), ...enter, ...op(Op.localSet, depth)]);

    for (const code = new Instructions(module.bytes, body.code); code.position < body.end; ) {
      const opcode = code.next();
      const { start, position: end, index } = code;
      if (isCall(opcode)) rewrite.before(start, [...i32(start), ...call]);
      if (resumesAfter(opcode)) rewrite.after(end, [...op(Op.localGet, depth), ...back]);
      const report = opcode === Op.globalSet && set.get(module.globals[index].type);
      if (report) rewrite.after(end, [...i32(start), ...i32(index), ...op(Op.globalGet, index), ...report]);
      const written = keepStore(code);
      if (written) rewrite.after(end, [...i32(start), ...written.address, ...written.size, ...stored]);
    }
  }
}
