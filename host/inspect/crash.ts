// Finds the instruction that a crash happened at, and the calls that led to it.

import type { Location } from "../symbols/site.js";
import type { Pace } from "../timeline/pace.js";
import type { Investigation } from "./investigation.js";

/** Any late moment of a hang lies within its loop, but another crash must be followed to its end. */
const HANG_EVENTS = 5_000_000;
const CRASH_EVENTS = 200_000_000;

export async function locateCrash(investigation: Investigation, pace?: Pace): Promise<Location | undefined> {
  const { crash } = investigation.recording;
  if (!crash) return undefined;
  const isHang = crash.error.kind === "hang";
  let stack: number[] = [];
  await investigation.follow(crash.frame, "faults", pace, (probed) => ({
    maxEvents: isHang ? HANG_EVENTS : CRASH_EVENTS,
    end(complete) {
      if (complete ? probed.cursor.error : isHang) stack = probed.stack;
    },
  }));
  return stack.length > 0 ? investigation.debugInfo.locate(stack) : undefined;
}
