// The inspector answers questions about the past of one recording, by running its frames again: on a plain machine
// where that is enough, and otherwise on a build with probes. Ordinary play therefore has no hooks.
//
// `inspectorOf(timeline)` gives the inspector of a timeline's present recording. Questions never move the playhead,
// may overlap, and can be cancelled. An edit makes a new recording, so a question that is under way still answers for
// the one that it was asked of. A frame that the recording lacks is a `RangeError`. answers.ts has the types.
//
// There are three kinds of probed build: one that reports calls and writes (probes/writes.ts), one that can stop at any
// moment (stepping/), and one for each list of breakpoints (breakpoints/). They share a clock, so their moments agree.
import { type ChannelState, readChannels } from "../machine/channels.js";
import type { SourceFile } from "../symbols/program.js";
import type { Location } from "../symbols/site.js";
import type { Cursor } from "../timeline/cursor.js";
import type { Moment } from "../timeline/moment.js";
import { paceOf, type WorkOptions } from "../timeline/pace.js";
import type { Replayer } from "../timeline/replayer.js";
import type { Timeline } from "../timeline/timeline.js";
import type {
  Breakpoint,
  CallPicture,
  Change,
  Direction,
  FrameDetail,
  FrameState,
  Graph,
  Hit,
  LinesRun,
  Log,
  MomentState,
  PixelHistory,
  Placement,
  StackOverflow,
  Stride,
  Watch,
} from "./answers.js";
import { linesWithCode } from "./breakpoints/find-code.js";
import { Logbook } from "./breakpoints/logbook.js";
import { placeBreakpoint } from "./breakpoints/place.js";
import { HitSearch } from "./breakpoints/search.js";
import { changeTest, lastChange, nextChange } from "./changes.js";
import { crashStepIn, locateCrash } from "./crash.js";
import { detailOf } from "./detail.js";
import { Investigation } from "./investigation.js";
import { pictureAt, pixelHistory } from "./painting.js";
import { Plot } from "./plot.js";
import { Recent } from "./recent.js";
import { StackWatch } from "./stack-overflow.js";
import { stateOf } from "./state.js";
import { linesRunIn } from "./stepping/lines-run.js";
import { stateAt } from "./stepping/moment-state.js";
import { stepFrom } from "./stepping/steps.js";

export interface SearchOptions extends WorkOptions {
  /** The search goes no further than this moment. */
  until?: Moment;
}

const inspectors = new WeakMap<Replayer, Inspector>();

export function inspectorOf({ replayer }: Pick<Timeline, "replayer">): Inspector {
  const inspector = inspectors.get(replayer) ?? new Inspector(replayer);
  inspectors.set(replayer, inspector);
  return inspector;
}

export class Inspector {
  readonly #investigation: Investigation;
  readonly #searches = new Recent<HitSearch>(2);
  readonly #logbooks = new Recent<Logbook>(2);
  readonly #plots = new Recent<Plot>(32);
  #stackWatch?: StackWatch;

  constructor(replayer: Replayer) {
    this.#investigation = new Investigation(replayer);
  }

  /** What may stop the cartridge from running elsewhere, and why its source map is not used. */
  get warnings(): string[] {
    const { cartridge, debugInfo } = this.#investigation;
    return [...cartridge.prepared.warnings, ...debugInfo.warnings];
  }

  /** Those that its debug information names. */
  get files(): SourceFile[] {
    return this.#investigation.debugInfo.program.files;
  }

  /** The text of a file that a `Site` names, if the source map carries it. */
  sourceText(file: string): string | undefined {
    return this.#investigation.debugInfo.sourceText(file);
  }

  /** Memory, variables, disk and traces after a frame. */
  async state(frame: number, options?: WorkOptions): Promise<FrameState> {
    return stateOf(this.#investigation, frame, paceOf(options));
  }

  /** A frame's calls, and the functions that spent its fuel. */
  async detail(frame: number, options?: WorkOptions): Promise<FrameDetail> {
    return detailOf(this.#investigation, frame, paceOf(options));
  }

  /** The picture just after the call with this index in `detail`. */
  async pictureAt(frame: number, call: number, options?: WorkOptions): Promise<CallPicture> {
    return pictureAt(this.#investigation, frame, call, paceOf(options));
  }

  /** The calls that painted a pixel. */
  async pixel(frame: number, x: number, y: number, options?: WorkOptions): Promise<PixelHistory> {
    return pixelHistory(this.#investigation, frame, x, y, paceOf(options));
  }

  /** The four sound channels during a frame. */
  async channels(frame: number, options?: WorkOptions): Promise<ChannelState[]> {
    this.#investigation.recording.check(frame);
    return readChannels((await this.#investigation.replayer.synthAfter(frame, paceOf(options))).snapshot());
  }

  /** The latest change at or before `frame`. */
  async lastChange(watch: Watch, frame: number, options?: WorkOptions): Promise<Change | undefined> {
    return lastChange(this.#investigation, watch, frame, paceOf(options));
  }

  /** The first change after `frame`. */
  async nextChange(watch: Watch, frame: number, options?: WorkOptions): Promise<Change | undefined> {
    return nextChange(this.#investigation, watch, frame, paceOf(options));
  }

  /** A test for `Timeline.runUntil`: whether the value is no longer what `frame` left. */
  async changeTest(watch: Watch, frame: number, options?: WorkOptions): Promise<(cursor: Cursor) => boolean> {
    return changeTest(this.#investigation, watch, frame, paceOf(options));
  }

  /** Where the recording's crash happened, once it has been found. A hang is placed somewhere within its loop. */
  async crashLocation(options?: WorkOptions): Promise<Location | undefined> {
    return locateCrash(this.#investigation, paceOf(options));
  }

  /** Just before the instruction that failed, once the crash has been found. For a hang it is within its loop. */
  async crashMoment(options?: WorkOptions): Promise<Moment | undefined> {
    const frame = this.#investigation.recording.crash?.frame;
    if (frame === undefined) return undefined;
    return { frame, step: await crashStepIn(this.#investigation, frame, paceOf(options)) };
  }

  /** Memory, globals and the stack at any moment. The end of a frame that crashed stands for the moment of its crash. */
  async stateAt(moment: Moment, options?: WorkOptions): Promise<MomentState> {
    return stateAt(this.#investigation, moment, paceOf(options));
  }

  /**
   * One step by the game's own lines, into the next frame or the one before if need be. The last line leads to the end
   * of the recording or to its crash, and there is no step past that or before the first.
   */
  async stepFrom(
    from: Moment,
    stride: Stride,
    direction: Direction,
    options?: WorkOptions,
  ): Promise<Moment | undefined> {
    return stepFrom(this.#investigation, from, stride, direction, paceOf(options));
  }

  /** How often each of the game's own lines began in a frame. */
  async linesRun(frame: number, options?: WorkOptions): Promise<LinesRun> {
    return linesRunIn(this.#investigation, frame, paceOf(options));
  }

  /** Where a breakpoint goes, or why it cannot be set. */
  place(breakpoint: Breakpoint): Placement {
    const { site, problem } = placeBreakpoint(this.#investigation, breakpoint);
    return { site, problem };
  }

  /** The lines of one of `files` that have code, in order. */
  breakableLines(file: string): number[] {
    return this.files.some(({ name }) => name === file) ? linesWithCode(this.#investigation.analysis, file) : [];
  }

  /** The first hit after `from`. Asked from the end of the frames that it last ran, it runs only those that follow. */
  async nextHit(breakpoints: Breakpoint[], from: Moment, options?: SearchOptions): Promise<Hit | undefined> {
    this.#investigation.check(from);
    return this.#searchFor(breakpoints).next(from, options?.until, paceOf(options));
  }

  /** The last hit before `from`. */
  async previousHit(breakpoints: Breakpoint[], from: Moment, options?: SearchOptions): Promise<Hit | undefined> {
    this.#investigation.check(from);
    return this.#searchFor(breakpoints).previous(from, options?.until, paceOf(options));
  }

  /** The moments of all the hits in one frame, in order. */
  async hitsIn(breakpoints: Breakpoint[], frame: number, options?: WorkOptions): Promise<Moment[]> {
    this.#investigation.check({ frame });
    return this.#searchFor(breakpoints).within(frame, paceOf(options));
  }

  /** What the log points among these print over the whole recording. */
  async log(breakpoints: Breakpoint[], options?: WorkOptions): Promise<Log> {
    const key = JSON.stringify(breakpoints.map((each) => each.log !== undefined && each));
    return this.#logbooks.get(key, () => new Logbook(this.#investigation, breakpoints)).read(paceOf(options));
  }

  /** The number that an expression of globals has at the end of each frame. */
  async graph(expression: string, options?: WorkOptions): Promise<Graph> {
    return this.#plots.get(expression, () => new Plot(this.#investigation, expression)).read(paceOf(options));
  }

  /** The first time in the whole recording that the stack grew over the screen. */
  async stackOverflow(options?: WorkOptions): Promise<StackOverflow | undefined> {
    this.#stackWatch ??= new StackWatch(this.#investigation);
    return this.#stackWatch.find(paceOf(options));
  }

  #searchFor(breakpoints: Breakpoint[]): HitSearch {
    return this.#searches.get(JSON.stringify(breakpoints), () => new HitSearch(this.#investigation, breakpoints));
  }
}
