// When a value changed, and which lines wrote it.

import type { Cursor } from "../timeline/cursor.js";
import type { Pace } from "../timeline/pace.js";
import type { Change, Watch, Write } from "./answers.js";
import type { Investigation } from "./investigation.js";
import { findLastChange, type Read, scan, type ValueChange } from "./scan.js";
import { formatValue, type Numeric, sizeOfType } from "./values.js";
import { storeOf, watchedValue } from "./variables.js";

const MAX_WRITES = 100;

function readerOf(investigation: Investigation, watch: Watch): Read {
  const { read } = watchedValue(investigation, watch);
  return "global" in watch ? (cursor: Cursor) => read(storeOf(cursor)) : read;
}

/** Runs the frame of a change again, with probes, to find the writes that made it. */
async function explain(investigation: Investigation, watch: Watch, change: ValueChange, pace?: Pace): Promise<Change> {
  const { type, read } = watchedValue(investigation, watch);
  const [before, after] = [change.before, change.after].map((value) => formatValue(value, type));
  const writes: (Write & { stack?: number[] })[] = [];
  const complete = await investigation.follow(change.frame, pace, (probed) => {
    let current = before;
    const note = (by: string, value: Numeric): void => {
      const text = formatValue(value, type);
      if (text === current) return;
      const place = by === "console" ? {} : { stack: probed.stack, moment: probed.moment };
      writes.push({ by, before: current, after: text, ...place });
      if (writes.length > MAX_WRITES) writes.shift();
      current = text;
    };
    if ("global" in watch) return { set: (index, value) => index === watch.global && note("store", value) };
    const end = watch.address + sizeOfType(type);
    return {
      begin: () => note("console", read(probed)),
      called: (name) => note(name, read(probed)),
      stored: (address, size) => address < end && address + size > watch.address && note("store", read(probed)),
    };
  });
  const located = writes.map(({ stack, ...write }) =>
    stack ? { ...write, location: investigation.debugInfo.locate(stack) } : write,
  );
  return { frame: change.frame, before, after, writes: located, complete };
}

export async function lastChange(
  investigation: Investigation,
  watch: Watch,
  frame: number,
  pace?: Pace,
): Promise<Change | undefined> {
  const change = await findLastChange(investigation, readerOf(investigation, watch), frame, pace);
  return change && explain(investigation, watch, change, pace);
}

export async function nextChange(
  investigation: Investigation,
  watch: Watch,
  from: number,
  pace?: Pace,
): Promise<Change | undefined> {
  const to = investigation.recording.last;
  const change = await scan(investigation, readerOf(investigation, watch), { from, to, which: "first" }, pace);
  return change && explain(investigation, watch, change, pace);
}

/** Returns a test of whether a later frame has left another value than `frame` did. */
export async function changeTest(
  investigation: Investigation,
  watch: Watch,
  frame: number,
  pace?: Pace,
): Promise<(cursor: Cursor) => boolean> {
  const read = readerOf(investigation, watch);
  const before = await investigation.replayer.after(frame, read, pace);
  return (cursor) => !Object.is(before, read(cursor));
}
