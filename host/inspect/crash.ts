// Finds the moment of a crash: just before the instruction that failed, when every function still has its locals.
import type { Location, Site } from "../symbols/site.js";
import type { Pace } from "../timeline/pace.js";
import type { Investigation } from "./investigation.js";
import { NEVER } from "./probes/clock.js";

/** Any late moment of a hang lies within its loop. This one is soon reached, so stepping from it is quick. */
const HANG_TICK = 10_000_000;
/** Where an endless recursion overflows depends on the engine, so its moment is when its calls were this deep. */
const OVERFLOW_CALLS = 200;

async function findCrashStep(investigation: Investigation, frame: number, pace?: Pace): Promise<number | undefined> {
  const kind = investigation.recording.crash?.error.kind;
  return investigation.withStepper(frame, pace, async (stepper) => {
    let found: number | undefined;
    await stepper.walk(frame, kind === "hang" ? HANG_TICK : kind === "stack" ? 0 : NEVER, (step) => {
      if (kind === "hang" || stepper.calls <= OVERFLOW_CALLS) found = step;
      return kind === "hang";
    });
    return found ?? (stepper.cursor.error && stepper.lastStep);
  });
}

/** The step at which this frame crashed, if it did. Steps and breakpoints go no further. */
export async function crashStepIn(
  investigation: Investigation,
  frame: number,
  pace?: Pace,
): Promise<number | undefined> {
  const { recording, replayer } = investigation;
  if (frame > recording.played) replayer.giveBack(await replayer.take(frame, pace));
  recording.check(frame);
  if (recording.crash?.frame !== frame) return undefined;
  investigation.crashStep ??= await findCrashStep(investigation, frame, pace);
  return investigation.crashStep;
}

export async function locateCrash(investigation: Investigation, pace?: Pace): Promise<Location | undefined> {
  const { recording } = investigation;
  if (!recording.crash) return undefined;
  const { frame } = recording.crash;
  const crash = await crashStepIn(investigation, frame, pace);
  return crash === undefined ? undefined : investigation.locate({ frame, step: crash }, pace);
}

/** As in `fly (src/bat.c:12)`, or `function 7` where no line is known. */
export const describeSite = ({ function: name, source }: Site): string =>
  source ? `${name} (${source.file}:${source.line})` : name;
