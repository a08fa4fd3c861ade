// All that a frame left behind, and what was there before it.
import { MEMORY_SIZE } from "../../assembly/abi.js";
import type { Pace } from "../timeline/pace.js";
import type { FrameState } from "./answers.js";
import type { Investigation } from "./investigation.js";
import { listVariables } from "./variable-list.js";
import { storeOf } from "./variables.js";

export async function stateOf(investigation: Investigation, frame: number, pace?: Pace): Promise<FrameState> {
  const { recording } = investigation;
  const isFirst = frame === recording.start;
  investigation.recording.check(frame);
  return investigation.replayer.after(
    isFirst ? frame : frame - 1,
    (cursor) => {
      investigation.recording.check(frame);
      const before = { ...storeOf(cursor), memory: cursor.memory.slice() };
      if (!isFirst) cursor.step();
      return {
        frame,
        input: recording.inputAt(frame),
        memory: cursor.memory.slice(),
        before: isFirst && !recording.origin.state ? new Uint8Array(MEMORY_SIZE) : before.memory,
        disk: cursor.disk.slice(),
        globals: listVariables(investigation, storeOf(cursor), before),
        cost: isFirst ? recording.startCost : cursor.cost,
        traces: isFirst ? [...recording.startTraces] : [...cursor.traces],
        error: cursor.error,
      };
    },
    pace,
  );
}
