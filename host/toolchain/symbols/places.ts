// Finds where each statement begins in the finished cartridge, and where one copy of a function gives way to another.
import type { SourceMapSegment } from "@jridgewell/trace-mapping";
import type { Function as AsFunction } from "assemblyscript";
import { Op } from "../../wasm/format.js";
import { Instructions } from "../../wasm/instructions.js";
import type { Body } from "../../wasm/module.js";
import { type Copy, CopyFinder, type Position } from "./copies.js";
import type { Emitted } from "./emitted.js";
import { type Journal, type Mark, placeOf } from "./journal.js";
import type { Routines } from "./routines.js";

/** The instructions from `offset` up to the next run. Those that the compiler made up have no mark. */
export interface MarkedRun {
  offset: number;
  mark?: Mark;
}

/** These only give the code its shape, and may be passed or not whatever runs. */
const SHAPING: number[] = [Op.block, Op.loop, Op.else, Op.end, Op.nop];
/** These only put a value on the stack, so a debugger sees the same before and after one. */
const QUIET: number[] = [Op.localGet, Op.globalGet, Op.i32Const, Op.i64Const, Op.f32Const, Op.f64Const];

/** The statements around a position that have yet to begin, outermost first. */
function waiting(position: Position | undefined): Position[] {
  if (!position) return [];
  const { copy, mark } = position;
  return [...waiting(copy.caller), ...(mark.statement && !copy.begun.has(mark.statement) ? [position] : [])];
}

function markedInstructions({ module }: Emitted, body: Body, runs: MarkedRun[], first: number) {
  const marked: (MarkedRun & { op: number; mark: Mark })[] = [];
  let next = first;
  for (const code = new Instructions(module.bytes, body.code); code.position < body.end; ) {
    const op = code.next();
    while (runs[next]?.offset <= code.start) next++;
    const mark = next > first ? runs[next - 1].mark : undefined;
    if (mark && (op === Op.loop || !SHAPING.includes(op))) marked.push({ offset: code.start, op, mark });
  }
  return marked;
}

export function listPlaces(
  final: Emitted,
  runs: MarkedRun[],
  journal: Journal,
  routines: Routines,
): SourceMapSegment[] {
  const places: SourceMapSegment[] = [];
  const targets = new Map(journal.marks.map(({ expansion: { target } }) => [target.internalName, target]));
  const isKept = ({ internalName }: AsFunction): boolean => !!final.body(internalName);
  let first = 0;
  for (const body of final.module.bodies) {
    while (runs[first]?.offset < body.start) first++;
    const finder = new CopyFinder(journal, targets.get(final.functionName(body.index)), isKept);
    const instructions = markedInstructions(final, body, runs, first);
    let shown: Copy | undefined;
    const add = (offset: number, { copy, mark }: Position, isStatement: boolean): void => {
      const { range } = isStatement && mark.statement ? mark.statement : mark;
      places.push([offset, ...placeOf(range), 2 * routines.indexOf(copy, body) + Number(isStatement)]);
      shown = copy;
    };

    for (const [index, { offset, op, mark }] of instructions.entries()) {
      const position = finder.positionOf(mark);
      const starts = waiting(position);
      // A call and the first statement that was inlined for it each get an instruction, where there is one to spare.
      const isSpare = QUIET.includes(op) && instructions[index + 1]?.mark.statement === mark.statement;
      for (const start of isSpare ? starts.slice(0, 1) : starts) {
        if (start.mark.statement) start.copy.begun.add(start.mark.statement);
        // What begins with a loop has no instruction that runs only once.
        if (op !== Op.loop) add(offset, start, true);
      }
      if (op !== Op.loop && shown !== position.copy && !(isSpare && starts.length > 0)) add(offset, position, false);
    }
  }
  return places;
}
