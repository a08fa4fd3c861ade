// What the user has chosen to look at. The moment, and all that is known about the game, stay in the timeline.
import { signal } from "@preact/signals-core";
import { PROGRAM_MEMORY } from "../../../assembly/abi.js";
import type { Difference, Hit, Watch } from "../../inspect/answers.js";
import type { SpriteLayout } from "../../machine/sprites.js";
import type { Location } from "../../symbols/site.js";
import type { Moment } from "../../timeline/moment.js";
import type { ListedBreakpoint } from "./breakpoints.js";

export const TABS = ["Memory", "Globals", "Graphics", "Sound", "Disk", "Traces", "Cost", "Buttons"] as const;
export type Tab = (typeof TABS)[number];

export interface Point {
  x: number;
  y: number;
}

/** Frames, both included. */
export interface Stretch {
  from: number;
  to: number;
}

/** A place in the code, and why it is shown. */
export interface CodePlace {
  location: Location;
  reason: string;
}

/** A moment that a step or a breakpoint led to. */
export interface Stop {
  reason: "step" | "breakpoint" | "crash";
  moment: Moment;
  hit?: Hit;
  breakpoint?: ListedBreakpoint;
  /** Whether it ended live play. */
  wasLive?: boolean;
}

export interface Watched {
  name: string;
  /** It is missing for a variable that has yet to be found in a new build. */
  target?: Watch;
  /** Set for a variable, which a new build may move. Its name and its file find it again. */
  variable?: { file?: string };
}

export type Dialog =
  | { kind: "keys" | "export" | "leave" }
  | { kind: "link"; fragment: string }
  | { kind: "difference"; difference: Difference };

export interface Choices {
  pixel?: Point;
  /** Code that was asked for by a link. Without it, the source is that of the call, the pixel or the crash. */
  place?: CodePlace;
  /** Why the playhead is on its moment. It and `stackFrame` last until the playhead moves. */
  stop?: Stop;
  /** The selected function, as an index into the moment's stack. Without it, that is the innermost of the game's own. */
  stackFrame?: number;
  /** The byte that the memory panel's cursor is on. */
  address?: number;
  watch?: Watched;
  sprite: SpriteLayout;
  stretch?: Stretch;
  tab: Tab;
  dialog?: Dialog;
}

export class DebuggerView {
  readonly #current = signal<Choices>({
    tab: "Memory",
    sprite: { address: PROGRAM_MEMORY, width: 8, height: 8, bpp: 1 },
  });

  get current(): Choices {
    return this.#current.value;
  }

  set(changes: Partial<Choices>): void {
    this.#current.value = { ...this.current, ...changes };
  }
}
