// Steps in, over and out, in both directions.
//
// Stepping in goes from one beginning of a line to the next, whichever way it runs, so each direction undoes the other.
// Stepping over skips the lines that are deeper than the shallowest of the game's code that ran on the way. No list of a
// frame's steps is kept: each step runs the frame again, and remembers at most one line for each depth.
import type { Moment } from "../../timeline/moment.js";
import { heldAt, type Pace } from "../../timeline/pace.js";
import type { Direction, Stride } from "../answers.js";
import { crashStepIn } from "../crash.js";
import type { Investigation } from "../investigation.js";

/** A step back first looks at only this many ticks, since the rest of a long frame then runs at nearly full speed. */
const NEARBY_TICKS = 50_000;

/** The step after `from` within its frame, going no further than `last`. */
async function stepForwards(
  investigation: Investigation,
  { frame, step: from }: Required<Moment>,
  stride: Stride,
  last: number,
  pace?: Pace,
): Promise<number | undefined> {
  let found: number | undefined;
  let floor: number | undefined;
  const firstTick = investigation.analysis.clock.tickOf(Math.max(from, 0));
  await investigation.walk(frame, firstTick, pace, (step, depth, isOwn, begun) => {
    if (step < from) return false;
    floor ??= depth;
    if (step === from || !isOwn) return step >= last;
    if (stride === "out" ? depth < floor : begun && (stride === "in" || depth <= floor)) found = step;
    floor = Math.min(floor, depth);
    return found !== undefined || step >= last;
  });
  return found;
}

/** The step before `from` within its frame, among those from a tick on. */
async function stepBackwards(
  investigation: Investigation,
  { frame, step: from }: Required<Moment>,
  stride: Stride,
  firstTick: number,
  pace?: Pace,
): Promise<number | undefined> {
  /** The line that each running function is on, outermost first. */
  const running: { step: number; depth: number }[] = [];
  let latest: number | undefined;
  let here: number | undefined;
  await investigation.walk(frame, firstTick, pace, (step, depth, isOwn, begun) => {
    if (step >= from) {
      here = depth;
      return true;
    }
    const deepestKept = begun ? depth - 1 : depth;
    while (isOwn && running.length > 0 && running[running.length - 1].depth > deepestKept) running.pop();
    if (begun) {
      running.push({ step, depth });
      latest = step;
    }
    return false;
  });
  if (stride === "in") return latest;
  // Every function has returned at the end of a frame, so the line to go back to is the outermost.
  if (here === undefined) return firstTick === 0 ? running[0]?.step : undefined;
  const deepest = stride === "over" ? here : here - 1;
  return running.findLast(({ depth }) => depth <= deepest)?.step;
}

async function next(
  investigation: Investigation,
  from: Moment,
  stride: Stride,
  pace?: Pace,
): Promise<Moment | undefined> {
  const { recording } = investigation;
  for (let frame = from.frame + Number(from.step === undefined); frame <= recording.last; frame++) {
    const crash = await crashStepIn(investigation, frame, heldAt(pace, 0));
    const isFirst = frame === from.frame;
    const start = isFirst ? (from.step as number) : -1;
    if (crash !== undefined && start >= crash) return undefined;
    const step = await stepForwards(
      investigation,
      { frame, step: start },
      isFirst ? stride : "in",
      crash ?? Infinity,
      pace,
    );
    if (step !== undefined || frame === recording.last) return { frame, step: step ?? crash };
    await pace?.((frame - from.frame) / (recording.last - from.frame));
  }
  return undefined;
}

async function previous(
  investigation: Investigation,
  from: Moment,
  stride: Stride,
  pace?: Pace,
): Promise<Moment | undefined> {
  const { recording, analysis } = investigation;
  const start = from.step ?? (await crashStepIn(investigation, from.frame, pace));
  for (let frame = from.frame; frame >= recording.start; frame--) {
    const end = { frame, step: (frame === from.frame ? start : undefined) ?? Infinity };
    const nearby = end.step < Infinity ? analysis.clock.tickOf(end.step) - NEARBY_TICKS : 0;
    for (const firstTick of nearby > 0 ? [nearby, 0] : [0]) {
      const step = await stepBackwards(investigation, end, stride, firstTick, pace);
      if (step !== undefined) return { frame, step };
    }
    await pace?.((from.frame - frame) / (from.frame - recording.start + 1));
  }
  return undefined;
}

export function stepFrom(
  investigation: Investigation,
  from: Moment,
  stride: Stride,
  direction: Direction,
  pace?: Pace,
): Promise<Moment | undefined> {
  investigation.check(from);
  if (!["in", "over", "out"].includes(stride))
    throw new RangeError(`a step goes "in", "over" or "out", not "${stride}"`);
  return (direction === "forwards" ? next : previous)(investigation, from, stride, pace);
}
