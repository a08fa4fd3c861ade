// Finds the frames on which some value changes, by running them with no probes.

import type { Cursor } from "../timeline/cursor.js";
import { BOOT } from "../timeline/moment.js";
import { heldAt, type Pace } from "../timeline/pace.js";
import type { Investigation } from "./investigation.js";
import type { Numeric } from "./values.js";

/** Frames only run forwards, so a search backwards takes stretches that begin at this length and double. */
const FIRST_STRETCH = 64;

export type Read = (cursor: Cursor) => Numeric;

export interface ValueChange {
  frame: number;
  before: Numeric;
  after: Numeric;
}

/** The first or the last change in the frames after `from`, up to `to`. */
export function scan(
  investigation: Investigation,
  read: Read,
  { from, to, which }: { from: number; to: number; which: "first" | "last" },
  pace?: Pace,
): Promise<ValueChange | undefined> {
  const search = async (cursor: Cursor): Promise<ValueChange | undefined> => {
    let found: ValueChange | undefined;
    let before = read(cursor);
    await cursor.runTo(to, () => {
      const after = read(cursor);
      if (!Object.is(before, after)) found = { frame: cursor.frame, before, after };
      before = after;
      return (found && which === "first") || pace?.((cursor.frame - from) / (to - from));
    });
    return found;
  };
  return investigation.replayer.after(from, search, heldAt(pace, 0));
}

/** At or before `frame`. The boot changes whatever it leaves other than 0. */
export async function findLastChange(
  investigation: Investigation,
  read: Read,
  frame: number,
  pace?: Pace,
): Promise<ValueChange | undefined> {
  const { start, origin } = investigation.recording;
  investigation.recording.check(frame);
  for (let to = frame, length = FIRST_STRETCH; to > start; to -= length, length *= 2) {
    const from = Math.max(start, to - length);
    const part: Pace | undefined = pace && ((done) => pace((frame - to + done * (to - from)) / (frame - start)));
    const found = await scan(investigation, read, { from, to, which: "last" }, part);
    if (found) return found;
  }
  const after = origin.state ? 0 : await investigation.replayer.after(BOOT, read);
  return Number(after) === 0 ? undefined : { frame: BOOT, before: 0, after };
}
