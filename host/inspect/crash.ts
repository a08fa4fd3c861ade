// Finds the instruction that a crash happened at, and the calls that led to it.

import type { Pace } from "../timeline/pace.js";
import type { Location } from "./answers.js";
import type { Investigation } from "./investigation.js";

/** Any late moment of a hang lies within its loop, but another crash must be followed to its end. */
const HANG_EVENTS = 5_000_000;
const CRASH_EVENTS = 200_000_000;

export async function locateCrash(investigation: Investigation, pace?: Pace): Promise<Location | undefined> {
  const { crash } = investigation.tape;
  if (!crash) return undefined;
  const isHang = crash.error.kind === "hang";
  let stack: number[] = [];
  await investigation.follow(crash.frame, "faults", pace, (follower) => ({
    maxEvents: isHang ? HANG_EVENTS : CRASH_EVENTS,
    end(complete) {
      if (complete ? follower.cursor.error : isHang) stack = follower.stack;
    },
  }));
  return stack.length > 0 ? investigation.program.locate(stack) : undefined;
}
