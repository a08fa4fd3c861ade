// Selects a call or a pixel. A call is a moment of the timeline, so every panel shows the game as of that call.
import type { Moment } from "../../timeline/moment.js";
import type { Parts } from "./parts.js";
import { AT_OWN_LINE, type Point } from "./view.js";

/** With no `step` it selects the end of the frame. */
export function selectCall({ transport, view }: Parts, frame: number, step?: number): Promise<boolean> {
  view.set({ place: undefined, cursor: undefined });
  return transport.seek({ frame, step });
}

/** Goes to a moment. `cause` says what happened there, and brings up its stack. */
export async function goToMoment({ transport, view }: Parts, moment: Moment, cause: string): Promise<void> {
  if (await transport.seek(moment)) view.set({ cause, ...AT_OWN_LINE, side: undefined });
}

export function selectPixel(parts: Parts, pixel: Point): void {
  parts.view.set({ pixel, side: undefined });
  void selectCall(parts, parts.transport.target);
}

/** Backs out of one thing at a time. */
export function backOut(parts: Parts): void {
  const { timeline, transport, jobs, notices, view } = parts;
  const { place, pixel } = view.current;
  if (transport.mode !== "paused" || jobs.running.length > 0) transport.stop();
  else if (timeline.moment.step !== undefined || place) void selectCall(parts, timeline.frame);
  else if (pixel) view.set({ pixel: undefined });
  else {
    notices.dismiss();
    view.set({ stretch: undefined });
  }
}
