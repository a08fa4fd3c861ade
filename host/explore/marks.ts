// Builds a cartridge that only marks each block as it runs. It plays about twice as fast as one with all the probes.
import { i32, op } from "../wasm/encode.js";
import { EMPTY_BLOCK, Op, Type } from "../wasm/format.js";
import { prepare } from "../wasm/prepare.js";
import type { Prepared } from "../wasm/prepared.js";
import type { Rewrite } from "../wasm/rewrite.js";
import type { Block } from "./blocks.js";
import { NO_VALUES } from "./probes.js";

/** An engine limits the size of a function, so each one reports only this many blocks. */
const GROUP = 1000;

/** It has the `ProbedExports`. A report tells of each block that has run since the last one, with the value 1. */
export function buildWithMarks(bytes: Uint8Array, blocks: Block[]): Prepared {
  const instrument = (rewrite: Rewrite): void => {
    const onProbe = rewrite.addImport("env", "probeValue", { params: [Type.i32, Type.i32], results: [] });
    const reports = blocks.map(({ start }, index) => {
      const mark = rewrite.addGlobal();
      rewrite.before(start, [...i32(1), ...op(Op.globalSet, mark)]);
      const tell = [...i32(index), ...i32(1), ...op(Op.call, onProbe), ...i32(0), ...op(Op.globalSet, mark)];
      return [...op(Op.globalGet, mark), Op.if, EMPTY_BLOCK, ...tell, Op.end];
    });
    const calls: number[] = [];
    while (reports.length > 0)
      calls.push(...op(Op.call, rewrite.addFunction(NO_VALUES, reports.splice(0, GROUP).flat())));
    rewrite.addExport("reportProbes", NO_VALUES, calls);
    rewrite.addExport("forgetProbes", NO_VALUES, []);
  };
  return prepare(bytes, { instrument });
}
