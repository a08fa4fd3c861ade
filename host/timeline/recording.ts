// What is kept of a game: its inputs, and what was learnt by running them once. It holds no machine.
//
// A recording only grows. Any other change makes a new one with `fork`, so whatever is running or asking about the old
// one can finish undisturbed.
import type { Input } from "../machine/machine.js";
import { type FrameInput, InputLog } from "../replay/input-log.js";
import { forAnyCartridge, type Replay } from "../replay/replay.js";
import type { CartError } from "../wasm/cart-error.js";
import type { Cartridge } from "./cartridge.js";
import { type Cost, CostLog, NO_COST } from "./cost-log.js";
import { Keyframes } from "./keyframes.js";
import { BOOT } from "./moment.js";
import { TraceLog } from "./trace-log.js";

/** The most that a recording holds, in bytes. Twelve hours of the busiest input take half of it. */
const MEMORY_CAP = 64 * 2 ** 20;

/** Keyframes are spaced by fuel, not by frames, so that reaching a frame takes about as long in any game. */
const FUEL_BETWEEN_KEYFRAMES = 56_000_000;
/** What a frame takes besides the fuel that it spends. */
const FRAME_OVERHEAD = 2_000;

/** Where a recording begins. */
export interface Origin {
  cartridge: Cartridge;
  /** What the cartridge had saved when it booted. */
  disk: Uint8Array;
  /** The snapshot that it begins at, if it does not begin at the boot. */
  state?: Uint8Array;
  /** The most bytes to hold. Past it, keyframes are thinned and seeking slows. */
  memoryCap?: number;
}

/** A machine that has just run a frame of the recording. */
export interface Played {
  readonly frame: number;
  readonly cost: Cost;
  readonly traces: string[];
  readonly error?: CartError;
  /** Without its picture, a state is good only for reaching later frames. */
  save(picture: "with picture" | "without picture"): Uint8Array;
}

export class Recording {
  /** The earliest frame: `BOOT`, or the one that left the origin's state. */
  start = BOOT;
  /** What the boot cost and traced. No cursor runs it again if it can help it. */
  startCost: Cost = NO_COST;
  startTraces: string[] = [];
  /** The last frame that has run. Keyframes, costs, traces and the crash are known this far. */
  played = BOOT;
  crash?: { frame: number; error: CartError };
  /** None for a cartridge that is refused a snapshot, or whose boot failed. */
  keyframes?: Keyframes;
  traces = new TraceLog();
  readonly #inputs: InputLog;
  #costs = new CostLog();
  #fuelSinceKeyframe = 0;

  /** It is ready once it has been given its first frame with `begin`. */
  constructor(
    readonly origin: Origin,
    inputs = new InputLog(),
  ) {
    this.#inputs = inputs;
  }

  /** The last frame with an input. A crash does not drop those after it, since an edit or a new build may mend it. */
  get end(): number {
    return this.start + this.#inputs.length;
  }

  /** The last frame that can be reached. It moves back to a crash when one is found. */
  get last(): number {
    return this.crash?.frame ?? this.end;
  }

  /** The bytes that it holds. */
  get size(): number {
    return this.#logSize + (this.keyframes?.size ?? 0);
  }

  /** Past the end no button is held, and the mouse stays where it was. */
  inputAt(frame: number, reused?: FrameInput): FrameInput {
    return this.#inputs.at(this.#indexOf(frame), reused);
  }

  /** To within 5%, which is enough for a graph. */
  costAt(frame: number): Cost {
    return this.#costs.at(this.#indexOf(frame));
  }

  /** A copy of all that is needed to play it again, on its own cartridge or on another build. */
  replay(on = this.origin.cartridge): Replay {
    const { cartridge, disk, state } = this.origin;
    const { hash } = cartridge.prepared;
    const replay = { cartridge: hash, disk: disk.slice(), state: state?.slice(), inputs: this.#inputs.copy() };
    return on.prepared.hash === hash ? replay : forAnyCartridge(replay);
  }

  /** The frame that it has and that is nearest to `frame`. */
  nearest(frame: number): number {
    if (Number.isNaN(Math.floor(frame))) throw new RangeError(`${frame} is not the number of a frame`);
    return Math.max(this.start, Math.min(Math.floor(frame), this.last));
  }

  /** Throws unless it has this frame. Running up to the frame may yet find an earlier crash. */
  check(frame: number): void {
    const { start, last, crash } = this;
    if (Number.isInteger(frame) && frame >= start && frame <= last) return;
    throw new RangeError(
      `there is no frame ${frame}: the recording runs from ${start} to ${crash ? "a crash at " : ""}${last}`,
    );
  }

  begin(first: Played): void {
    this.start = this.played = first.frame;
    this.startCost = this.origin.state ? NO_COST : first.cost;
    this.startTraces = first.traces;
    this.#noteOutputs(first);
    if (first.error || this.origin.cartridge.prepared.snapshotRefusal) return;
    this.keyframes = new Keyframes(first.save("without picture"));
    this.keyframes.add(first.frame, first.save("with picture"));
  }

  append(input: Input): void {
    this.#inputs.push(input);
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
    this.keyframes.thin((this.origin.memoryCap ?? MEMORY_CAP) - this.#logSize);
  }

  /** A recording that is the same up to `frame`, and has `laterInputs` for the frames after it. */
  fork(frame: number, laterInputs: Iterable<Input> = []): Recording {
    const inputs = this.#inputs.copy();
    inputs.truncate(frame - this.start);
    for (const input of laterInputs) inputs.push(input);
    const played = Math.min(frame, this.played);
    const { start, startCost, startTraces, crash } = this;
    const fork = Object.assign(new Recording(this.origin, inputs), { start, startCost, startTraces, played });
    fork.crash = crash && crash.frame <= played ? crash : undefined;
    fork.keyframes = this.keyframes?.upTo(played);
    fork.traces = this.traces.upTo(played);
    fork.#costs = this.#costs.first(played - start);
    // The last keyframe that is left may be far behind.
    fork.#fuelSinceKeyframe = FUEL_BETWEEN_KEYFRAMES;
    return fork;
  }

  get #logSize(): number {
    return this.#inputs.size + this.#costs.size + this.traces.size + (this.origin.state?.length ?? 0);
  }

  #indexOf(frame: number): number {
    return frame - this.start - 1;
  }

  #noteOutputs({ frame, traces, error }: Played): void {
    for (const text of traces) this.traces.add({ frame, text });
    this.crash = error && { frame, error };
  }
}
