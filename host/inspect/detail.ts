// A frame's calls, and the functions that spent its fuel.

import { BOOT } from "../timeline/moment.js";
import type { Pace } from "../timeline/pace.js";
import type { Call, FrameDetail } from "./answers.js";
import { observeCalls } from "./call-list.js";
import type { Investigation } from "./investigation.js";
import { Profile } from "./profile.js";

export async function detailOf(investigation: Investigation, frame: number, pace?: Pace): Promise<FrameDetail> {
  const { debugInfo } = investigation;
  const calls: Call[] = [];
  let functions: FrameDetail["functions"] = [];
  const complete = await investigation.follow(frame, pace, (probed) => {
    const list = observeCalls(probed, debugInfo, { next: (_, call) => calls.push(call()) });
    // A machine's fuel can be read only once it has booted.
    if (frame === BOOT) return list;
    const profile = new Profile(probed, debugInfo);
    return {
      ...list,
      enter: (index, depth) => profile.enter(index, depth),
      back: (depth) => profile.back(depth),
      end: () => {
        functions = profile.finish();
      },
    };
  });
  return { frame, calls, complete, functions };
}
