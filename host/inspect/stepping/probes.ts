// The probes that step through a frame and stop it. A point is any place that can be a moment: the beginning of a
// function or a statement, just before whatever can trap, and just after a call, a write or the head of a loop.
//
// Points cost little until the clock reaches an alarm, and from then on each one asks the host whether to stop. To stop,
// a function branches to code at its end that sends its locals and returns. Its caller is then at the point after the
// call, and is told to stop too. So the whole stack unwinds, and nothing else of the cartridge runs.
import type { DebugInfo } from "../../symbols/debug-info.js";
import { type Code, i32, missingValue, op } from "../../wasm/encode.js";
import { EMPTY_BLOCK, Op, Type } from "../../wasm/format.js";
import { accessesMemory, Instructions } from "../../wasm/instructions.js";
import type { Body } from "../../wasm/module.js";
import type { Rewrite } from "../../wasm/rewrite.js";
import { AFTER, addClock, BEFORE, type Clock, isCall, resumesAfter } from "../probes/clock.js";
import { importProbe } from "../probes/probed-cursor.js";
import { isStore } from "../probes/stores.js";
import { exportGlobalWords, localSender } from "../probes/words.js";
import { closesBlock, type Lines, opensBlock, statementOffsets } from "./lines.js";

export interface StepProbes {
  /**
   * `previous` and `line` are the numbers of the nodes that the function was in and is in, or 0 in a library. `depth`
   * counts the game's own functions that are running. Returns whether to stop.
   */
  probePoint(slot: number, previous: number, line: number, tick: number, depth: number): boolean;
  probeLocal(index: number, word: number, value: number): void;
}

export interface StepExports {
  /** Sets the tick from which points ask the host, and both depths to 0. */
  probeAlarm(tick: number): void;
  /** The slot of the last point that was passed, or 0. */
  probeSlot(): number;
  /** How many functions are running, whoever wrote them. */
  probeCalls(): number;
}

/** Besides memory accesses and calls. */
const TRAPPING: [first: number, last: number][] = [
  [Op.unreachable, Op.unreachable],
  [Op.throw, Op.rethrow],
  [Op.tableGet, Op.tableSet],
  [Op.i32DivS, Op.i32RemU],
  [Op.i64DivS, Op.i64RemU],
  [Op.i32TruncF32S, Op.i64TruncF64U],
  [Op.memoryInit, Op.tableFill],
];

const canTrap = (opcode: number): boolean =>
  accessesMemory(opcode) || isCall(opcode) || TRAPPING.some(([first, last]) => opcode >= first && opcode <= last);

const LEAVING = new Set<number>([Op.return, Op.returnCall, Op.returnCallIndirect]);

/** Up to this many, sending all of a function's locals is cheaper than reading its debug information to choose some. */
const FEW_LOCALS = 64;

function localsToSend(debugInfo: DebugInfo, body: Body, points: number[]): Iterable<number> {
  if (body.localCount <= FEW_LOCALS) return Array(body.localCount).keys();
  const variables = points.flatMap((offset) =>
    debugInfo.program.scopesAt(offset).flatMap((scope) => scope.variables()),
  );
  return new Set(variables.flatMap(({ locals }) => locals));
}

/** Code that counts a function in a global for as long as it runs. An exception skips `leave`, so `resume` mends that. */
function counting(rewrite: Rewrite, body: Body, globals: number[]): Record<"enter" | "leave" | "resume", Code> {
  const counters = globals.map((global) => ({ global, outer: rewrite.addLocal(body, Type.i32) }));
  const set = (added: number): Code =>
    counters.flatMap(({ global, outer }) => [
      ...op(Op.localGet, outer),
      ...i32(added),
      Op.i32Add,
      ...op(Op.globalSet, global),
    ]);
  const keep = counters.flatMap(({ global, outer }) => [...op(Op.globalGet, global), ...op(Op.localSet, outer)]);
  return { enter: [...keep, ...set(1)], leave: set(0), resume: set(1) };
}

export function addStepProbes(rewrite: Rewrite, debugInfo: DebugInfo, clock: Clock, lines: Lines): void {
  const { module } = rewrite;
  const askHost = importProbe(rewrite, "probePoint", 5, [Type.i32]);
  const sendWord = importProbe(rewrite, "probeLocal", 3);
  const tick = op(Op.globalGet, addClock(rewrite));
  const [alarm, lastSlot, depth, calls] = Array.from({ length: 4 }, () => rewrite.addGlobal());
  const pass = rewrite.addFunction({ params: [Type.i32, Type.i32, Type.i32], results: [Type.i32] }, [
    ...[...op(Op.localGet, 0), ...op(Op.globalSet, lastSlot)],
    ...[...tick, ...op(Op.globalGet, alarm), Op.i32LtU, Op.if, EMPTY_BLOCK, ...i32(0), Op.return, Op.end],
    ...[0, 1, 2].flatMap((parameter) => op(Op.localGet, parameter)),
    ...[...tick, ...op(Op.globalGet, depth), ...askHost],
  ]);
  rewrite.addExport("probeAlarm", { params: [Type.i32], results: [] }, [
    ...[...op(Op.localGet, 0), ...op(Op.globalSet, alarm)],
    ...[lastSlot, depth, calls].flatMap((global) => [...i32(0), ...op(Op.globalSet, global)]),
  ]);
  rewrite.addExport("probeSlot", { params: [], results: [Type.i32] }, op(Op.globalGet, lastSlot));
  rewrite.addExport("probeCalls", { params: [], results: [Type.i32] }, op(Op.globalGet, calls));
  exportGlobalWords(rewrite);

  for (const body of module.bodies) {
    const tree = lines.trees.get(body.index);
    const statements = new Set([body.code, ...statementOffsets(debugInfo, body)]);
    const line = rewrite.addLocal(body, Type.i32);
    const count = counting(rewrite, body, tree ? [calls, depth] : [calls]);
    const points: number[] = [];
    // The body gets two blocks around it. The inner stands for the function, and leaving the outer stops it.
    let stopLabel = 1;
    const point = (offset: number, phase: number): Code => {
      points.push(offset);
      const node = phase === BEFORE && tree?.statements.get(offset);
      const now = node ? i32(node.number).concat(op(Op.localTee, line)) : op(Op.localGet, line);
      return i32(clock.slot(offset, phase)).concat(
        op(Op.localGet, line),
        now,
        op(Op.call, pass),
        op(Op.brIf, stopLabel),
      );
    };
    const { results } = body.signature;
    rewrite.before(body.code, [...count.enter, Op.block, EMPTY_BLOCK, Op.block, ...rewrite.blockType(results)]);

    for (const code = new Instructions(module.bytes, body.code); code.position < body.end; ) {
      const opcode = code.next();
      const { start, position: end } = code;
      if (statements.has(start) || canTrap(opcode)) rewrite.before(start, point(start, BEFORE));
      if (LEAVING.has(opcode)) rewrite.before(start, count.leave);
      stopLabel += Number(opensBlock(opcode)) - Number(closesBlock(opcode));
      if (opcode === Op.catch || opcode === Op.catchAll) rewrite.after(end, count.resume);
      const outside = tree?.loops.get(start);
      if (outside) rewrite.after(end, [...i32(outside.number), ...op(Op.localSet, line)]);
      const isMoment = resumesAfter(opcode) || opcode === Op.loop || opcode === Op.globalSet || isStore(opcode);
      if (isMoment) rewrite.after(end, point(start, AFTER));
    }

    const send = localSender(module, body, sendWord)(localsToSend(debugInfo, body, points));
    // Replacing the last `end` keeps whatever another pass puts before it within the blocks.
    rewrite.replace({ start: body.end - 1, end: body.end }, [
      ...[Op.end, ...count.leave, Op.return],
      ...[Op.end, ...send, ...results.flatMap(missingValue), Op.end],
    ]);
  }
}
