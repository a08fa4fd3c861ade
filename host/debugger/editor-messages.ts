// What the editor's adapter and the debugger's page tell each other, as JSON over a WebSocket. Both sides import it.
//
// Each has a controller of its own, on the same recording. Only the page adds to that recording. It obeys each order,
// and reports where it is afterwards and whenever it moves.
import type { FrameInput } from "../replay/input-log.js";
import type { Moment } from "../timeline/moment.js";
import type { ChosenBreakpoint } from "./controller/breakpoints.js";
import type { Stop } from "./controller/view.js";

/** Why the adapter closed the socket. An application's own codes begin at 4000. */
export const CLOSED = { replaced: 4000, restarted: 4001 };

/** `play` records from the end of the recording. `stepPastEnd` adds a frame, and stops on its first line. */
export type Move = { kind: "play" | "pause" | "stepPastEnd" } | { kind: "show"; moment: Moment; stop?: Stop };

export interface Order {
  /** It counts the moves, so that a report which crossed one on its way can be told from an answer to it. */
  turn: number;
  /** The whole recording as a replay's text, for a page that has just connected. */
  replay?: string;
  /** All of the editor's. */
  breakpoints: ChosenBreakpoint[];
  move?: Move;
}

export interface Report {
  /** That of the last order that the page obeyed. */
  turn: number;
  /** The whole recording, if frames that the adapter has are no longer the same. */
  replay?: string;
  /** Otherwise, the frames that follow those. */
  inputs: FrameInput[];
  /** Those that were set in the page. */
  breakpoints: ChosenBreakpoint[];
  isRunning: boolean;
  moment: Moment;
  stop?: Stop;
}

/** It is the same on both sides, which number their breakpoints apart. */
export const breakpointKey = (breakpoint: ChosenBreakpoint): string => JSON.stringify({ ...breakpoint, id: undefined });
