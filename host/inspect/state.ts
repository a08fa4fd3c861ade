// All that a frame left behind, and what was there before it.
import { MEMORY_SIZE } from "../../assembly/abi.js";
import type { Pace } from "../timeline/pace.js";
import type { FrameState } from "./answers.js";
import type { Investigation } from "./investigation.js";
import { listVariables, storeOf } from "./variables.js";

export async function stateOf(investigation: Investigation, frame: number, pace?: Pace): Promise<FrameState> {
  const { tape } = investigation;
  const isFirst = frame === tape.start;
  investigation.check(frame);
  return investigation.after(
    isFirst ? frame : frame - 1,
    (cursor) => {
      investigation.check(frame);
      const before = { ...storeOf(cursor), memory: cursor.memory.slice() };
      if (!isFirst) cursor.step();
      return {
        frame,
        input: tape.inputAt(frame),
        memory: cursor.memory.slice(),
        before: isFirst && !tape.state ? new Uint8Array(MEMORY_SIZE) : before.memory,
        disk: cursor.disk.slice(),
        globals: listVariables(investigation, storeOf(cursor), before),
        cost: isFirst ? tape.startCost : cursor.cost,
        traces: isFirst ? [...tape.startTraces] : [...cursor.traces],
        error: cursor.error,
      };
    },
    pace,
  );
}
