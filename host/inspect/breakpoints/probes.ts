// The probes of a search. Besides the clock, the cartridge gets them only at its breakpoints, and decides for itself
// whether a line has begun or a write has touched a watched value. So it runs at nearly its full speed between hits.
import { FRAMEBUFFER, PROGRAM_MEMORY } from "../../../assembly/abi.js";
import { type Code, i32, op } from "../../wasm/encode.js";
import { EMPTY_BLOCK, Op, Type } from "../../wasm/format.js";
import { DRAWING_IMPORTS } from "../../wasm/import-table.js";
import { Instructions } from "../../wasm/instructions.js";
import type { Rewrite } from "../../wasm/rewrite.js";
import { AFTER, addClock, type Clock } from "../probes/clock.js";
import { importProbe } from "../probes/probed-cursor.js";
import { storeKeeper, type Written } from "../probes/stores.js";
import { exportGlobalWords, localSender } from "../probes/words.js";
import type { Trigger } from "./place.js";
import type { WriteTarget } from "./write.js";

export interface SearchProbes {
  probeLocal(index: number, word: number, value: number): void;
  /** A trigger's line or function begins, and it has sent the locals that it needs. */
  probeTrigger(index: number, tick: number): void;
  /** An instruction that may change a watched value is about to run. */
  probeWriting(): void;
  /** It has run. */
  probeWritten(slot: number, tick: number): void;
}

const when = (test: Code, code: Code): Code => [...test, Op.if, EMPTY_BLOCK, ...code, Op.end];

function addTriggers(rewrite: Rewrite, triggers: Trigger[], sendWord: Code, report: Code): void {
  const { module } = rewrite;
  const numbered = triggers.map((trigger, index) => ({ ...trigger, index }));
  for (const tree of new Set(triggers.map(({ tree }) => tree))) {
    const body = module.bodies[tree.index - module.importedFunctions];
    const line = rewrite.addLocal(body, Type.i32);
    const send = localSender(module, body, sendWord);
    for (const { node, offset, index, condition, template } of numbered.filter((each) => each.tree === tree)) {
      // One unsigned comparison tells whether the last line lies outside the node's range.
      const begins = [
        ...op(Op.localGet, line),
        ...i32(node.number),
        Op.i32Sub,
        ...i32(node.end - node.number),
        Op.i32GeU,
      ];
      const locals = new Set([...(condition?.locals ?? []), ...(template?.locals ?? [])]);
      rewrite.before(offset, when(begins, [...send(locals), ...i32(index), ...report]));
    }
    for (const [offset, { number }] of tree.statements)
      rewrite.before(offset, [...i32(number), ...op(Op.localSet, line)]);
    for (const [offset, { number }] of tree.loops) {
      const loop = new Instructions(module.bytes, offset);
      loop.next();
      rewrite.after(loop.position, [...i32(number), ...op(Op.localSet, line)]);
    }
  }
}

function addWatches(rewrite: Rewrite, targets: WriteTarget[], writing: Code, written: (offset: number) => Code): void {
  const { module } = rewrite;
  const globals = new Set(targets.flatMap(({ place }) => ("global" in place ? place.global : [])));
  const ranges = targets.flatMap(({ place }) => ("start" in place ? place : []));
  const isOnScreen = ranges.some(({ start, end }) => start < PROGRAM_MEMORY && end > FRAMEBUFFER);
  const writers = module.functionImports.map(
    ({ name }) => (name === "diskr" && ranges.length > 0) || (isOnScreen && Object.hasOwn(DRAWING_IMPORTS, name)),
  );
  const hasIndirectWriter = writers.some((writes, index) => writes && module.referenced.has(index));
  const touches = ({ address, size }: Written): Code =>
    ranges.flatMap(({ start, end }, index) => [
      ...[...address, ...i32(end), Op.i32LtU],
      ...[...address, ...size, Op.i32Add, ...i32(start), Op.i32GtU, Op.i32And],
      ...(index > 0 ? [Op.i32Or] : []),
    ]);

  for (const body of module.bodies) {
    const keepStore = storeKeeper(rewrite, body);
    for (const code = new Instructions(module.bytes, body.code); code.position < body.end; ) {
      const opcode = code.next();
      const store = ranges.length > 0 && keepStore(code);
      const always =
        (opcode === Op.globalSet && globals.has(code.index)) ||
        (opcode === Op.call && writers[code.index]) ||
        (opcode === Op.callIndirect && hasIndirectWriter);
      if (!store && !always) continue;
      const test = store ? touches(store) : i32(1);
      rewrite.before(code.start, when(test, writing));
      rewrite.after(code.position, when(test, written(code.start)));
    }
  }
}

export function addSearchProbes(rewrite: Rewrite, clock: Clock, triggers: Trigger[], targets: WriteTarget[]): void {
  const sendWord = importProbe(rewrite, "probeLocal", 3);
  const trigger = importProbe(rewrite, "probeTrigger", 2);
  const writing = importProbe(rewrite, "probeWriting", 0);
  const written = importProbe(rewrite, "probeWritten", 2);
  const tick = op(Op.globalGet, addClock(rewrite));
  exportGlobalWords(rewrite);
  addTriggers(rewrite, triggers, sendWord, [...tick, ...trigger]);
  if (targets.length === 0) return;
  addWatches(rewrite, targets, writing, (offset) => [...i32(clock.slot(offset, AFTER)), ...tick, ...written]);
}
