// What all questions about one recording work with: spare machines, plain and probed, and what is known of its code.
import type { DebugInfo } from "../symbols/debug-info.js";
import type { Location } from "../symbols/site.js";
import type { Cartridge } from "../timeline/cartridge.js";
import type { Cursor } from "../timeline/cursor.js";
import { BOOT, type Moment } from "../timeline/moment.js";
import type { Pace } from "../timeline/pace.js";
import type { Recording } from "../timeline/recording.js";
import type { Replayer } from "../timeline/replayer.js";
import { type Analysis, analysisOf } from "./analysis.js";
import { MAX_SHOWN_DEPTH, type Observer, ProbedMachine } from "./probed-machine.js";
import { type Activation, Stepper, type Visitor } from "./stepping/stepper.js";

export class Investigation {
  readonly recording: Recording;
  readonly cartridge: Cartridge;
  /** Where the recording's crash is within its frame, once crash.ts has found it. */
  crashStep?: number;
  #spareProbed?: ProbedMachine;
  #spareStepper?: Stepper;

  constructor(readonly replayer: Replayer) {
    this.recording = replayer.recording;
    this.cartridge = replayer.recording.origin.cartridge;
  }

  get analysis(): Analysis {
    return analysisOf(this.cartridge);
  }

  get debugInfo(): DebugInfo {
    return this.analysis.debugInfo;
  }

  /** The first frame that can be run again. The one that led to a loaded state was not recorded. */
  get firstFrame(): number {
    return this.recording.start + Number(this.recording.origin.state !== undefined);
  }

  /** Throws unless the recording has this moment's frame. */
  check(moment: Moment): void {
    if (typeof moment !== "object" || !moment) throw new TypeError(`a moment is such as { frame: 10 }, not ${moment}`);
    const { frame, step = 0 } = moment;
    this.recording.check(frame);
    if (!Number.isInteger(step) || step < 0) throw new RangeError(`${step} is not a step of a frame`);
  }

  /** Runs one frame for the observer of its calls and writes that `observe` makes. Resolves to whether it saw all of it. */
  async follow(frame: number, pace: Pace | undefined, observe: (probed: ProbedMachine) => Observer): Promise<boolean> {
    this.recording.check(frame);
    if (frame < this.firstFrame) return true;
    const probed = this.#spareProbed ?? this.#createProbed();
    this.#spareProbed = undefined;
    try {
      await this.bringBefore(probed.cursor, frame, pace);
      return await probed.follow(frame, observe(probed));
    } finally {
      this.#spareProbed = probed;
    }
  }

  /** Lends `work` a stepper that is about to run `frame`, unless that frame was not recorded. */
  async withStepper<Result>(
    frame: number,
    pace: Pace | undefined,
    work: (stepper: Stepper) => Promise<Result>,
  ): Promise<Result | undefined> {
    this.recording.check(frame);
    if (frame < this.firstFrame) return undefined;
    const { stepBuild, clock, lines } = this.analysis;
    const stepper = this.#spareStepper ?? new Stepper(this.recording, stepBuild, clock, lines);
    this.#spareStepper = undefined;
    try {
      await this.bringBefore(stepper.cursor, frame, pace);
      return await work(stepper);
    } finally {
      // A boot that was stopped may have left undone what no snapshot holds, such as filling a table.
      if (frame !== BOOT) this.#spareStepper = stepper;
    }
  }

  /** Shows `visitor` the moments of a frame from a tick on. Resolves to the stack if it stopped at one. */
  walk(frame: number, fromTick: number, pace: Pace | undefined, visitor: Visitor): Promise<Activation[] | undefined> {
    return this.withStepper(frame, pace, (stepper) => stepper.walk(frame, fromTick, visitor));
  }

  /** The functions that are running at a moment. */
  async locate({ frame, step }: Required<Moment>, pace?: Pace): Promise<Location | undefined> {
    const stack = await this.walk(frame, this.analysis.clock.tickOf(step), pace, (passed) => passed >= step);
    return stack && this.debugInfo.locate(stack.slice(0, MAX_SHOWN_DEPTH).map(({ offset }) => offset));
  }

  /** Probes are slow, so a plain machine runs up to the frame wherever it can hand over a snapshot. */
  async bringBefore(probed: Cursor, frame: number, pace?: Pace): Promise<void> {
    if (frame === BOOT) return;
    const { replayer, recording } = this;
    const snapshot = await replayer.after(frame - 1, ({ machine }) => recording.keyframes && machine?.snapshot(), pace);
    recording.check(frame);
    if (!snapshot) return probed.reach(frame - 1, pace);
    if (!probed.machine) await probed.boot();
    probed.load(snapshot);
  }

  #createProbed(): ProbedMachine {
    const { debugInfo, writeBuild, clock } = this.analysis;
    const entries: number[] = [];
    for (const body of debugInfo.module.bodies) entries[body.index] = debugInfo.entryOf(body).offset;
    return new ProbedMachine(this.recording, writeBuild, clock, entries);
  }
}
