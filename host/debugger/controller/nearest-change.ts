// The changes to a value on either side of a moment. A frame makes at most one, at the write that stayed.
import type { Change, Watch } from "../../inspect/answers.js";
import type { Inspector } from "../../inspect/inspector.js";
import { compareMoments, type Moment } from "../../timeline/moment.js";
import type { WorkOptions } from "../../timeline/pace.js";

export interface ChangeSearch {
  inspector: Inspector;
  target: Watch;
  from: Moment;
  /** The recording's first frame. */
  start: number;
}

/** What the console wrote, such as a gamepad, has no moment of its own, and so takes the end of its frame. */
export const momentOfChange = ({ frame, writes }: Change): Moment => writes.at(-1)?.moment ?? { frame };

/** One at the moment itself counts, unless it is to be left behind. */
export async function changeBefore(
  { inspector, target, from, start }: ChangeSearch,
  options: WorkOptions,
  { isLeaving = false } = {},
): Promise<Change | undefined> {
  const change = await inspector.lastChange(target, from.frame, options);
  if (!change || compareMoments(momentOfChange(change), from) < Number(!isLeaving)) return change;
  return from.frame > start ? inspector.lastChange(target, from.frame - 1, options) : undefined;
}

export async function changeAfter(
  { inspector, target, from, start }: ChangeSearch,
  options: WorkOptions,
): Promise<Change | undefined> {
  if (from.step === undefined) return inspector.nextChange(target, from.frame, options);
  const change = await (from.frame > start
    ? inspector.nextChange(target, from.frame - 1, options)
    : inspector.lastChange(target, from.frame, options));
  const isAhead = change ? compareMoments(momentOfChange(change), from) > 0 : from.frame > start;
  return isAhead ? change : inspector.nextChange(target, from.frame, options);
}
