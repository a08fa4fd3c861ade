// A recorded game: go to any frame of it, change its inputs, and ask about it. Frame N means "once frame N has run".

import type {
  CallPicture,
  Cartridge,
  Change,
  Cost,
  FrameDetail,
  FrameInput,
  FrameState,
  Location,
  PixelHistory,
  Trace,
  Watch,
} from "../inspect/answers.js";
import { lastChange, nextChange, runUntilChange } from "../inspect/changes.js";
import { locateCrash } from "../inspect/crash.js";
import { detailOf } from "../inspect/detail.js";
import { Investigation } from "../inspect/investigation.js";
import { pictureAt, pixelHistory } from "../inspect/painting.js";
import { stateOf } from "../inspect/state.js";
import { type ChannelState, readChannels } from "../machine/channels.js";
import type { Input, Tones } from "../machine/machine.js";
import type { Synth } from "../machine/synth.js";
import { forAnyCartridge, type Replay } from "../replay/replay.js";
import type { CartError } from "../wasm/cart-error.js";
import { prepare } from "../wasm/prepare.js";
import type { Cursor } from "./cursor.js";
import { heldAt, type Pace } from "./pace.js";
import { playheadOf, type Recording, type RecordingOptions, startRecording } from "./recording.js";
import type { Tape } from "./tape.js";

export interface TimelineOptions extends RecordingOptions {
  /** A game of this cartridge that is under way. It takes the place of all other options. */
  recording?: Recording;
}

/** What a frame left. The arrays are live: copy what you keep. */
export interface Visited {
  readonly memory: Uint8Array;
  readonly disk: Uint8Array;
  readonly tones: Tones;
  readonly traces: readonly string[];
  readonly error?: CartError;
}

/** Rejects with a `CartError` for a file that is no cartridge, or a `ReplayError`. A crash is kept as `crash`. */
export async function openTimeline(cartridge: Cartridge, options: TimelineOptions = {}): Promise<Timeline> {
  return new Timeline(cartridge, options.recording ?? (await startRecording(prepare(cartridge.bytes), options)));
}

/** Questions never move the playhead, and may overlap. Work that an edit overtakes rejects with `Superseded`. */
export class Timeline {
  readonly #playhead: Cursor;
  readonly #tape: Tape;
  readonly #investigation: Investigation;

  constructor(
    readonly cartridge: Cartridge,
    /** The machine at the playhead. Stepping it records. */
    readonly recording: Recording,
  ) {
    this.#playhead = playheadOf(recording);
    this.#tape = this.#playhead.tape;
    this.#investigation = new Investigation(this.#tape, cartridge);
  }

  /** The playhead. */
  get frame(): number {
    return this.#playhead.frame;
  }

  /** The cartridge's 64 KiB at the playhead. */
  get memory(): Uint8Array {
    return this.#playhead.memory;
  }

  /** The earliest frame: `BOOT`, or the one before a loaded state's next. */
  get start(): number {
    return this.#tape.start;
  }

  /** The latest frame. It moves back to a crash when one is found. */
  get last(): number {
    return this.#tape.last;
  }

  /** Costs, traces and the crash are known up to this frame. After a load or an edit, `catchUp` brings it to `last`. */
  get played(): number {
    return this.#tape.played;
  }

  get crash(): { frame: number; error: CartError } | undefined {
    return this.#tape.crash;
  }

  /** The bytes that the recording holds. */
  get size(): number {
    return this.#tape.size;
  }

  /** The latest MiB of them, oldest first. `state` has those of any frame. */
  get traces(): readonly Trace[] {
    return this.#tape.traces.lines;
  }

  /** What may stop the cartridge from running elsewhere, and why its source map is not used. */
  get warnings(): string[] {
    return [...this.recording.warnings, ...this.#investigation.program.warnings];
  }

  /** The text of a file that a `Site` names, if the source map carries it. */
  sourceText(file: string): string | undefined {
    return this.#investigation.program.sourceText(file);
  }

  inputAt(frame: number): FrameInput {
    return this.#tape.inputAt(frame);
  }

  /** To within 5%, for a graph. `state` has the exact cost. */
  costAt(frame: number): Cost {
    return this.#tape.costAt(frame);
  }

  /** A copy of all that is needed to play it again. */
  replay(): Replay {
    const { prepared, disk, state, inputs } = this.#tape;
    return { cartridge: prepared.hash, disk: disk.slice(), state: state?.slice(), inputs: inputs.copy() };
  }

  /** Moves the playhead to `frame`, or to the nearest that there is. A newer seek supersedes this one. */
  async seek(frame: number, pace?: Pace): Promise<void> {
    if (Number.isNaN(Math.floor(frame))) throw new RangeError(`${frame} is not the number of a frame`);
    await this.#playhead.reach(Math.max(this.start, Math.min(Math.floor(frame), this.last)), pace);
  }

  /** Runs the frames that have not run yet. */
  catchUp(pace?: Pace): Promise<void> {
    return this.#investigation.cursors.borrow((cursor) => cursor.reach(this.last, pace));
  }

  /** Changes the input of recorded frames, both ends included. The playhead stays on its frame, in the new future. */
  async setInput(
    from: number,
    to: number,
    change: (input: FrameInput, frame: number) => Input,
    pace?: Pace,
  ): Promise<void> {
    const tape = this.#tape;
    const { frame, isCurrent } = this.#playhead;
    for (let at = Math.max(from, tape.start + 1); at <= Math.min(to, tape.end); at++) {
      tape.edit(at, change(tape.inputAt(at), at));
    }
    if (isCurrent && frame < from) this.#playhead.keep();
    await this.seek(frame, pace);
  }

  /** A new timeline of another build, with the same disk and inputs. */
  async withCartridge(cartridge: Cartridge): Promise<Timeline> {
    const prepared = prepare(cartridge.bytes);
    const replay = prepared.hash === this.recording.hash ? this.replay() : forAnyCartridge(this.replay());
    return new Timeline(cartridge, await startRecording(prepared, { replay }));
  }

  /** Shows `visitor` each frame of a stretch, both ends included, as far as there are any. */
  visit(from: number, to: number, visitor: (visited: Visited, frame: number) => void, pace?: Pace): Promise<void> {
    const [first, last] = [Math.max(from, this.start + 1), Math.min(to, this.last)];
    return this.#investigation.cursors.borrow(async (cursor) => {
      if (first > last) return;
      await cursor.reach(first - 1, heldAt(pace, 0));
      await cursor.runTo(last, () => {
        visitor(cursor, cursor.frame);
        return pace?.((cursor.frame - first + 1) / (last - first + 1));
      });
    });
  }

  /** A new synthesiser that has rendered `frame`, so that a stretch begins with the tones that were sounding. */
  synthAfter(frame: number, pace?: Pace): Promise<Synth> {
    const nearest = Math.max(this.start, Math.min(frame, this.last));
    return this.#investigation.after(nearest, ({ lastTones }) => lastTones.synthAfter(nearest), pace);
  }

  /** The four sound channels during a frame. */
  async channels(frame: number, pace?: Pace): Promise<ChannelState[]> {
    return readChannels((await this.synthAfter(frame, pace)).snapshot());
  }

  /** Memory, variables, disk and traces after a frame. */
  state(frame: number, pace?: Pace): Promise<FrameState> {
    return stateOf(this.#investigation, frame, pace);
  }

  /** A frame's calls, and the functions that spent its fuel. */
  detail(frame: number, pace?: Pace): Promise<FrameDetail> {
    return detailOf(this.#investigation, frame, pace);
  }

  /** The picture just after the call with this index in `detail`. */
  pictureAt(frame: number, call: number, pace?: Pace): Promise<CallPicture> {
    return pictureAt(this.#investigation, frame, call, pace);
  }

  /** The calls that painted a pixel. */
  pixel(frame: number, x: number, y: number, pace?: Pace): Promise<PixelHistory> {
    return pixelHistory(this.#investigation, frame, x, y, pace);
  }

  /** The latest change at or before `frame`. */
  lastChange(watch: Watch, frame: number, pace?: Pace): Promise<Change | undefined> {
    return lastChange(this.#investigation, watch, frame, pace);
  }

  /** The first change after `frame`. */
  nextChange(watch: Watch, frame: number, pace?: Pace): Promise<Change | undefined> {
    return nextChange(this.#investigation, watch, frame, pace);
  }

  /** Moves the playhead to the next change. Past the end of the recording it records frames with no button held. */
  runUntilChange(watch: Watch, maxFrames: number, pace?: Pace): Promise<Change | undefined> {
    return runUntilChange(this.#investigation, this.#playhead, watch, maxFrames, pace);
  }

  /** Where `crash` happened. A hang is placed somewhere within the loop. */
  crashLocation(pace?: Pace): Promise<Location | undefined> {
    return locateCrash(this.#investigation, pace);
  }
}
