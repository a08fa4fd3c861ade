// When a value changed, and which lines wrote it.

import { MAX_FRAMES } from "../replay/replay.js";
import type { Cursor } from "../timeline/cursor.js";
import type { Pace } from "../timeline/pace.js";
import type { Change, Watch, Write } from "./answers.js";
import type { Investigation } from "./investigation.js";
import { findLastChange, type Read, type Step, scan } from "./scan.js";
import { formatValue, sizeOfType, type Value } from "./values.js";
import { gaugeOf, storeOf } from "./variables.js";

const MAX_WRITES = 100;

function readerOf(investigation: Investigation, watch: Watch): Read {
  const { read } = gaugeOf(investigation, watch);
  return "global" in watch ? (cursor: Cursor) => read(storeOf(cursor)) : read;
}

/** Runs the frame of a change again, with probes, to find the writes that made it. */
async function explain(investigation: Investigation, watch: Watch, step: Step, pace?: Pace): Promise<Change> {
  const { type, read } = gaugeOf(investigation, watch);
  const [before, after] = [step.before, step.after].map((value) => formatValue(value, type));
  const writes: (Write & { stack?: number[] })[] = [];
  const complete = await investigation.follow(step.frame, "writes", pace, (follower) => {
    let current = before;
    const note = (by: string, value: Value): void => {
      const text = formatValue(value, type);
      if (text === current) return;
      writes.push({ by, before: current, after: text, stack: by === "console" ? undefined : follower.stack });
      if (writes.length > MAX_WRITES) writes.shift();
      current = text;
    };
    if ("global" in watch) return { set: (index, value) => index === watch.global && note("store", value) };
    const end = watch.address + sizeOfType(type);
    return {
      begin: () => note("console", read(follower)),
      called: (name) => note(name, read(follower)),
      stored: (address, size) => address < end && address + size > watch.address && note("store", read(follower)),
    };
  });
  const located = writes.map(({ stack, ...write }) =>
    stack ? { ...write, location: investigation.program.locate(stack) } : write,
  );
  return { frame: step.frame, before, after, writes: located, complete };
}

export async function lastChange(
  investigation: Investigation,
  watch: Watch,
  frame: number,
  pace?: Pace,
): Promise<Change | undefined> {
  const step = await findLastChange(investigation, readerOf(investigation, watch), frame, pace);
  return step && explain(investigation, watch, step, pace);
}

export async function nextChange(
  investigation: Investigation,
  watch: Watch,
  from: number,
  pace?: Pace,
): Promise<Change | undefined> {
  const to = investigation.tape.last;
  const step = await scan(investigation, readerOf(investigation, watch), { from, to, which: "first" }, pace);
  return step && explain(investigation, watch, step, pace);
}

/** Moves the playhead on. Where the recording ends, it records frames with no button held. */
export async function runUntilChange(
  investigation: Investigation,
  playhead: Cursor,
  watch: Watch,
  maxFrames: number,
  pace?: Pace,
): Promise<Change | undefined> {
  const read = readerOf(investigation, watch);
  const [from, before] = [playhead.frame, read(playhead)];
  const hasChanged = (): boolean => !Object.is(before, read(playhead));
  const to = Math.min(from + maxFrames, investigation.tape.start + MAX_FRAMES);
  await playhead.runTo(to, () => hasChanged() || pace?.((playhead.frame - from) / (to - from)));
  if (!hasChanged()) return undefined;
  return explain(investigation, watch, { frame: playhead.frame, before, after: read(playhead) }, pace);
}
