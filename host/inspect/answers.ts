// What the inspector answers. These are typed values, which a panel or a command puts into words.
import type { FrameInput } from "../replay/input-log.js";
import type { Location, Site } from "../symbols/site.js";
import type { Value } from "../symbols/values/value.js";
import type { Cost } from "../timeline/cost-log.js";
import type { Moment } from "../timeline/moment.js";
import type { CartError } from "../wasm/cart-error.js";

export interface GlobalValue {
  /** Its name, as in `score` or `snake.head`, or else its index, as in `global 3`. */
  name: string;
  /** The source file that declares it. */
  file?: string;
  watch: Watch;
  type: string;
  value: string;
  /** Whether this frame changed it. */
  changed: boolean;
}

export interface FrameState {
  frame: number;
  input: FrameInput;
  /** Copies of all 64 KiB, after the frame and before it. */
  memory: Uint8Array;
  before: Uint8Array;
  disk: Uint8Array;
  globals: GlobalValue[];
  cost: Cost;
  traces: string[];
  /** Present if this frame failed. Memory is then as it was at the crash. */
  error?: CartError;
}

export interface Argument {
  name: string;
  value: number;
  /** The value for people: `0x1a40`, `"SCORE"`, `2bpp, flip x`, `440 Hz`. */
  text: string;
}

/** A call of an import, or a run of direct stores into the framebuffer, whose name is `store`. */
export interface Call {
  /** Its place in the frame's list. */
  index: number;
  name: string;
  arguments: Argument[];
  /** Whether it is of a kind that paints: sound, disk and trace calls are not. */
  draws: boolean;
  /** The draw colours register at the time. */
  drawColors: number;
  location: Location;
  /** Just after it. */
  moment: Moment;
}

export interface FunctionCost extends Cost {
  /** Its first instruction. `code` and `drawing` are its own, without the functions that it called. */
  site: Site;
  calls: number;
  /** Code and drawing, with the functions that it called. */
  total: number;
}

export interface FrameDetail {
  frame: number;
  calls: Call[];
  /** False if the frame made more calls, or ran for longer, than is followed: this is then its beginning. */
  complete: boolean;
  /** Dearest first. The boot lists none. */
  functions: FunctionCost[];
}

export interface CallPicture {
  /** All 64 KiB just after the call. */
  memory: Uint8Array;
  /** 160 × 160 bytes, row by row: 1 where the call painted, even in the colour that was there. */
  painted: Uint8Array;
}

export interface Painter {
  frame: number;
  call: Call;
  /** Palette indices. A store covers whole bytes, so one that changed nothing may have been meant for a neighbour. */
  before: number;
  after: number;
  /** Just after the pixel was painted, which for a run of stores may be before the run ends. */
  moment: Moment;
}

export interface PixelHistory {
  /** The palette index that the frame ended with. */
  color: number;
  /** Oldest first. If none changed a preserved screen, the first is an earlier frame's. None: it is as it was cleared. */
  painters: Painter[];
  /** False if some were left out, as in `FrameDetail`. */
  complete: boolean;
}

/**
 * A global by its index, or a number in memory: unsigned and of 1 to 4 bytes (1 unless given), or else of a `type`
 * such as `i16` or `f64`.
 */
export type Watch = { address: number; size?: number; type?: string } | { global: number };

export interface Write {
  /** `store`, the name of an import, or `console` for input and the clearing of the screen, which have no location. */
  by: string;
  before: string;
  after: string;
  location?: Location;
  /** Just after it. */
  moment?: Moment;
}

/** A frame that ended with another value than it began with. The boot begins with 0. */
export interface Change {
  frame: number;
  before: string;
  after: string;
  /** The frame's writes that altered the value, oldest first, so the last is the one that stayed. At most 100. */
  writes: Write[];
  /** False if later writes may be missing, as in `FrameDetail`. */
  complete: boolean;
}

export interface Difference {
  frame: number;
  what: "picture" | "sound" | "crash";
  /** How many pixels differ in colour. */
  pixels: number;
  /** Each build's memory after that frame, and its error if it crashed there. */
  sides: [DifferenceSide, DifferenceSide];
}

export interface DifferenceSide {
  memory: Uint8Array;
  error?: CartError;
}

/** The first time that the stack of a cartridge in C, Rust or Zig grew down over the screen. */
export interface StackOverflow {
  frame: number;
  /** The function that took the room. */
  site: Site;
  /** The bytes that the stack has above the screen. */
  room: number;
}

/** A function that is running at some moment. */
export interface StackFrame {
  site: Site;
  /** Whether the compiler copied it into the next function of the stack. */
  isInlined: boolean;
  /** Its arguments, and the locals that are visible there. */
  variables(): (Value & { isArgument: boolean })[];
  /** Throws an `ExpressionError` that names the cause. */
  evaluate(expression: string): Value;
}

export interface MomentState {
  moment: Moment;
  /** Copies of all 64 KiB, at the moment and before its frame. */
  memory: Uint8Array;
  before: Uint8Array;
  disk: Uint8Array;
  /** What the frame has traced so far. */
  traces: string[];
  /** Innermost first, and at most 1,000 calls deep. It is empty at the end of a frame, unless that frame crashed. */
  stack: StackFrame[];
  /** The index in `stack` of the innermost function of the game's own, or else 0. */
  shown: number;
  location?: Location;
  /** `changed` is against the end of the frame before. */
  globals(): (Value & { file?: string; library: boolean; changed: boolean })[];
  /** As the function that is `shown` sees it or, with no stack, against the globals. */
  evaluate(expression: string): Value;
  /** Against the globals, whichever functions are running. */
  evaluateGlobally(expression: string): Value;
  /** Present at the moment of a crash, and at the end of its frame. */
  error?: CartError;
}

export type Stride = "in" | "over" | "out";
export type Direction = "forwards" | "backwards";

/** A `write` breakpoint is hit by a write that changes the value, and its `size` may be any. */
export type Breakpoint = ({ file: string; line: number } | { function: string } | { write: Watch }) & {
  /** An expression. That of a write sees only globals. */
  condition?: string;
  /**
   * Which hits stop: `5`, `> 5`, `>= 5`, `< 5`, `<= 5` or `% 5`. Those whose condition holds are numbered from 1 at the
   * start of the recording, so the same moments stop in both directions.
   */
  count?: string;
  /** Text with expressions in braces, as in `x is {hero.x}`. It makes a log point, which never stops. */
  log?: string;
};

export interface Placement {
  /** Where a line or a function has its first code, which may be on a later line than was asked for. */
  site?: Site;
  /** Why the breakpoint is not set. Searches then pass over it. */
  problem?: string;
}

export interface Hit {
  moment: Moment;
  /** Its index in the list that was given. */
  breakpoint: number;
  site: Site;
  /** Why its condition could not be worked out here. Such a hit always stops, and is not counted. */
  error?: string;
  /** For a write. */
  change?: { before: string; after: string };
}

export interface Log {
  /** Oldest first. */
  entries: { moment: Moment; breakpoint: number; text: string }[];
  /** False if there are more hits than the 100,000 that it holds. */
  complete: boolean;
}

/** A number at the end of each frame, in at most 1,024 buckets. A bucket in which it had no value holds NaN. */
export interface Graph {
  /** The first frame of the first bucket, and the last frame of the last. */
  from: number;
  to: number;
  framesPerBucket: number;
  min: number[];
  max: number[];
}

/** How many times each line began, by file and line. */
export type LinesRun = Map<string, Map<number, number>>;
