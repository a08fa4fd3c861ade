// What is kept of a game: its inputs, and what was learnt by running them once. It holds no machine.

import { BOOT, type Cost, type FrameInput, NO_COST } from "../inspect/answers.js";
import type { Input } from "../machine/machine.js";
import { InputLog } from "../replay/input-log.js";
import type { CartError } from "../wasm/cart-error.js";
import type { Prepared } from "../wasm/prepared.js";
import { CostLog } from "./cost-log.js";
import { Keyframes } from "./keyframes.js";
import { TraceLog } from "./trace-log.js";

/** The most that a tape holds, in bytes. Twelve hours of the busiest input take half of it. */
export const MEMORY_CAP = 64 * 2 ** 20;

/** Keyframes are spaced by fuel, not by frames, so that reaching a frame takes about as long in any game. */
const FUEL_BETWEEN_KEYFRAMES = 56_000_000;
/** What a frame takes besides the fuel that it spends. */
const FRAME_OVERHEAD = 2_000;

/** A machine that has just run a frame of the tape. */
export interface Played {
  readonly frame: number;
  readonly cost: Cost;
  readonly traces: string[];
  readonly error?: CartError;
  /** Without its picture, a state is good only for reaching later frames. */
  save(picture: "with picture" | "without picture"): Uint8Array;
}

export class Tape {
  /** The snapshot that it begins at, if it does not begin at the boot. */
  state?: Uint8Array;
  start = BOOT;
  /** What the boot cost and traced. No cursor runs it again if it can help it. */
  startCost: Cost = NO_COST;
  startTraces: string[] = [];
  /** The last frame that has run since its input was set. Keyframes, costs, traces and the crash reach this far. */
  played = BOOT;
  crash?: { frame: number; error: CartError };
  /** Changes whenever a frame that may have run is altered or dropped. */
  revision = 0;
  /** None for a cartridge that is refused a snapshot, or whose boot failed. */
  keyframes?: Keyframes;
  inputs = new InputLog();
  traces = new TraceLog();
  #costs = new CostLog();
  #fuelSinceKeyframe = 0;

  readonly #memoryCap: number;

  constructor(
    readonly prepared: Prepared,
    readonly disk: Uint8Array,
    memoryCap = MEMORY_CAP,
  ) {
    this.#memoryCap = memoryCap;
  }

  /** The last frame with an input. A crash does not drop those after it, since an edit or a new build may mend it. */
  get end(): number {
    return this.start + this.inputs.length;
  }

  get last(): number {
    return this.crash?.frame ?? this.end;
  }

  /** The bytes that it holds. */
  get size(): number {
    return this.#logSize + (this.keyframes?.size ?? 0);
  }

  /** Forgets all, and begins where `first` is. */
  begin(first: Played, inputs = new InputLog(), state?: Uint8Array): void {
    this.revision++;
    this.state = state;
    this.start = this.played = first.frame;
    this.startCost = state ? NO_COST : first.cost;
    this.startTraces = first.traces;
    this.inputs = inputs;
    this.traces = new TraceLog();
    this.#costs = new CostLog();
    this.#fuelSinceKeyframe = 0;
    this.#noteOutputs(first);
    if (first.error || this.prepared.snapshotRefusal) return;
    this.keyframes = new Keyframes(first.save("without picture"));
    this.keyframes.add(first.frame, first.save("with picture"));
  }

  inputAt(frame: number, reused?: FrameInput): FrameInput {
    return this.inputs.at(this.#indexOf(frame), reused);
  }

  costAt(frame: number): Cost {
    return this.#costs.at(this.#indexOf(frame));
  }

  /** Sets the input of `frame`, and drops all that came after it. */
  record(frame: number, input: Input): void {
    if (frame <= this.end) {
      this.#forgetAfter(frame - 1);
      this.inputs.truncate(this.#indexOf(frame));
    }
    this.inputs.push(input);
  }

  /** Sets the input of a recorded frame, and keeps the later ones to be run again. */
  edit(frame: number, input: Input): void {
    this.#forgetAfter(frame - 1);
    this.inputs.set(this.#indexOf(frame), input);
  }

  /** Learns from the frame that follows `played`. */
  note(played: Played): void {
    const { frame, cost, error } = played;
    this.played = frame;
    this.#costs.push(cost);
    this.#noteOutputs(played);
    this.#fuelSinceKeyframe += cost.code + cost.drawing + FRAME_OVERHEAD;
    if (error || !this.keyframes || this.#fuelSinceKeyframe < FUEL_BETWEEN_KEYFRAMES) return;
    this.#fuelSinceKeyframe = 0;
    this.keyframes.add(frame, played.save("without picture"));
    this.keyframes.thin(this.#memoryCap - this.#logSize);
  }

  get #logSize(): number {
    return this.inputs.size + this.#costs.size + this.traces.size + (this.state?.length ?? 0);
  }

  #indexOf(frame: number): number {
    return frame - this.start - 1;
  }

  #noteOutputs({ frame, traces, error }: Played): void {
    for (const text of traces) this.traces.add({ frame, text });
    this.crash = error && { frame, error };
  }

  #forgetAfter(frame: number): void {
    this.revision++;
    if (frame >= this.played) return;
    this.played = frame;
    this.crash = undefined;
    this.#costs.truncate(frame - this.start);
    this.traces.dropAfter(frame);
    this.keyframes?.dropAfter(frame);
    // The last keyframe that is left may be far behind.
    this.#fuelSinceKeyframe = FUEL_BETWEEN_KEYFRAMES;
  }
}
