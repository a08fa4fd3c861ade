// The inspector answers questions about the past of one recording, by running its frames again: on a plain machine
// where that is enough, and otherwise on a build with probes. Ordinary play therefore has no hooks.
//
// `inspectorOf(timeline)` gives the inspector of a timeline's present recording. Questions never move the playhead,
// may overlap, and can be cancelled. An edit makes a new recording, so a question that is under way still answers for
// the one that it was asked of. A frame that the recording lacks is a `RangeError`. answers.ts has the types.
import { type ChannelState, readChannels } from "../machine/channels.js";
import type { Location } from "../symbols/site.js";
import type { Cursor } from "../timeline/cursor.js";
import { paceOf, type WorkOptions } from "../timeline/pace.js";
import type { Replayer } from "../timeline/replayer.js";
import type { Timeline } from "../timeline/timeline.js";
import type { CallPicture, Change, FrameDetail, FrameState, PixelHistory, StackOverflow, Watch } from "./answers.js";
import { changeTest, lastChange, nextChange } from "./changes.js";
import { locateCrash } from "./crash.js";
import { detailOf } from "./detail.js";
import { Investigation } from "./investigation.js";
import { pictureAt, pixelHistory } from "./painting.js";
import { StackWatch } from "./stack-overflow.js";
import { stateOf } from "./state.js";

const inspectors = new WeakMap<Replayer, Inspector>();

export function inspectorOf({ replayer }: Pick<Timeline, "replayer">): Inspector {
  const inspector = inspectors.get(replayer) ?? new Inspector(replayer);
  inspectors.set(replayer, inspector);
  return inspector;
}

export class Inspector {
  readonly #investigation: Investigation;
  #stackWatch?: StackWatch;

  constructor(replayer: Replayer) {
    this.#investigation = new Investigation(replayer);
  }

  /** What may stop the cartridge from running elsewhere, and why its source map is not used. */
  get warnings(): string[] {
    const { cartridge, debugInfo } = this.#investigation;
    return [...cartridge.prepared.warnings, ...debugInfo.warnings];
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

  /** The first time in the whole recording that the stack grew over the screen. */
  async stackOverflow(options?: WorkOptions): Promise<StackOverflow | undefined> {
    this.#stackWatch ??= new StackWatch(this.#investigation);
    return this.#stackWatch.find(paceOf(options));
  }
}
