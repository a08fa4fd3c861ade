// What the user has chosen to look at. The moment, and all that is known about the game, stay in the timeline.
import { signal } from "@preact/signals-core";
import { PROGRAM_MEMORY } from "../../../assembly/abi.js";
import type { Difference, Hit, Watch } from "../../inspect/answers.js";
import type { SpriteLayout } from "../../machine/sprites.js";
import type { Location } from "../../symbols/site.js";
import type { Moment } from "../../timeline/moment.js";
import type { ListedBreakpoint } from "./breakpoints.js";

export const TABS = [
  "Memory",
  "Globals",
  "Graphics",
  "Sound",
  "Disk",
  "Traces",
  "Cost",
  "Buttons",
  "Breakpoints",
] as const;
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

export interface SourceLine {
  file: string;
  line: number;
}

export interface Watched {
  name: string;
  /** Where it was last found. A wasm local has no such place, and nor has what an expression works out. */
  target?: Watch;
  /** It is missing for an address. */
  expression?: string;
  /** Whether the expression is of the globals, whatever locals there are. */
  isGlobal?: boolean;
  /** The expression in Watch that it was selected as a part of. */
  within?: string;
  /** Whether the expression needs a running function, and whether it is that function's own variable. */
  usesLocals?: boolean;
  isLocal?: boolean;
}

export type Dialog =
  | { kind: "keys" | "export" | "leave" }
  | { kind: "link"; fragment: string }
  | { kind: "difference"; difference: Difference };

export interface Choices {
  pixel?: Point;
  /** Code that was asked for by a link. Without it, the source is that of the call, the pixel or the crash. */
  place?: CodePlace;
  /** Why the playhead is on its moment. It, `cause` and `stackFrame` last until the playhead moves. */
  stop?: Stop;
  /** What happened at a moment that a link led to, as in `score: 1 → 2`. */
  cause?: string;
  /** The line that the user has moved to in Source. Without it, Source follows the moment. */
  cursor?: SourceLine;
  /** The list beside Source. Without it, that is the stack at a stop, a change or a crash, and otherwise the calls. */
  side?: "Calls" | "Stack";
  /** The keys of the rows of trees that the user has opened or closed. */
  toggled: ReadonlySet<string>;
  /** The selected function, as an index into the moment's stack. Without it, that is the innermost of the game's own. */
  stackFrame?: number;
  /** The byte that the memory panel's cursor is on. */
  address?: number;
  /** The selected value, and the expressions that stay in Watch whatever is selected. */
  watch?: Watched;
  watches: string[];
  sprite: SpriteLayout;
  stretch?: Stretch;
  tab: Tab;
  dialog?: Dialog;
}

/** Makes Source show the moment's own line again. */
export const AT_OWN_LINE = { place: undefined, cursor: undefined, stackFrame: undefined } satisfies Partial<Choices>;

export class DebuggerView {
  readonly #current = signal<Choices>({
    tab: "Memory",
    watches: [],
    toggled: new Set(),
    sprite: { address: PROGRAM_MEMORY, width: 8, height: 8, bpp: 1 },
  });

  get current(): Choices {
    return this.#current.value;
  }

  set(changes: Partial<Choices>): void {
    this.#current.value = { ...this.current, ...changes };
  }
}
