// Why the game has stopped, in the protocol's terms and in words.
import type { DebugProtocol } from "@vscode/debugprotocol";
import type { MomentState } from "../../inspect/answers.js";
import type { Stop } from "../controller/view.js";
import { frameName } from "../format.js";
import type { EditorsBreakpoint } from "./breakpoints.js";

/** What the controller stopped for, or else the game's first line, the end of the recording, or no reason but a pause. */
export type Arrival = Stop | "entry" | "end" | "pause";

type Reason = Pick<DebugProtocol.StoppedEvent["body"], "reason" | "description" | "text" | "hitBreakpointIds">;

function describeHit({ hit, breakpoint }: Stop, frame: string): Reason {
  const { editorId } = (breakpoint ?? {}) as EditorsBreakpoint;
  const hitBreakpointIds = editorId === undefined ? undefined : [editorId];
  if (hit?.change) {
    const text = `${breakpoint?.expression ?? "The value"} went from ${hit.change.before} to ${hit.change.after}`;
    return { reason: "data breakpoint", description: `${text}, ${frame}`, text, hitBreakpointIds };
  }
  const reason = breakpoint && "function" in breakpoint ? "function breakpoint" : "breakpoint";
  return { reason, description: `Breakpoint, ${frame}`, hitBreakpointIds };
}

export function describeArrival(arrival: Arrival, { moment, error }: MomentState): Reason {
  const frame = frameName(moment.frame);
  if (error) return { reason: "exception", description: `Crashed, ${frame}`, text: error.cause };
  if (arrival === "entry") return { reason: "entry", description: `First line, ${frame}` };
  if (arrival === "end") return { reason: "pause", description: `End of the replay, ${frame}` };
  if (arrival === "pause") return { reason: "pause", description: `Paused, ${frame}` };
  return arrival.reason === "breakpoint"
    ? describeHit(arrival, frame)
    : { reason: "step", description: `Step, ${frame}` };
}
