// A machine that follows a recording. The playhead is one cursor, and each question borrows another, so that they
// never disturb each other.
import { MEMORY_SIZE } from "../../assembly/abi.js";
import { asDisk } from "../machine/arguments.js";
import { type Env, type InstantiateOptions, instantiate } from "../machine/instantiate.js";
import type { Machine, Tones } from "../machine/machine.js";
import { framebufferOf, isPreserved } from "../machine/picture.js";
import { noInput } from "../replay/input-log.js";
import { checkCartridge, inputLogOf, type Replay, ReplayError } from "../replay/replay.js";
import { CartError } from "../wasm/cart-error.js";
import type { Prepared } from "../wasm/prepared.js";
import type { Cartridge } from "./cartridge.js";
import { type Cost, NO_COST } from "./cost-log.js";
import { LAST_TONES_SIZE, LastTones } from "./last-tones.js";
import { BOOT } from "./moment.js";
import type { Pace } from "./pace.js";
import { type Played, Recording } from "./recording.js";

const NO_TONES: Tones = { count: 0, values: new Int32Array() };

/** The recording's cartridge with probes in it, and the imports that they call. */
export interface Probed {
  prepared: Prepared;
  wrapImports(env: Env): Env;
  wrapExports?: InstantiateOptions["wrapExports"];
}

/** Makes a recording of a replay, and returns a cursor on its first frame. A boot that crashes is kept as `error`. */
export async function openRecording(cartridge: Cartridge, replay: Replay, memoryCap?: number): Promise<Cursor> {
  checkCartridge(replay, cartridge.prepared.hash);
  const [disk, state] = [new Uint8Array(asDisk(replay.disk)), replay.state && new Uint8Array(replay.state)];
  const cursor = new Cursor(new Recording({ cartridge, disk, state, memoryCap }, inputLogOf(replay)));
  await cursor.boot();
  try {
    if (state) cursor.load(state);
  } catch (error) {
    throw new ReplayError(`the state that this replay begins at cannot be loaded: ${(error as Error).message}`);
  }
  cursor.recording.begin(cursor);
  return cursor;
}

export class Cursor implements Played {
  /** The frame that it has just run. */
  frame = BOOT;
  /** None before a boot, and after one that failed. */
  machine?: Machine;
  /** What stopped that frame. */
  error?: CartError;
  /** What that frame traced. */
  traces: string[] = [];
  /** Whether its state is the recording's at `frame`. It is not before a boot, nor after a frame that was cut off. */
  isValid = false;
  readonly lastTones = new LastTones();

  readonly #probed?: Probed;
  readonly #input = noInput();

  constructor(
    /** It may be replaced by a fork that is the same up to this cursor's frame. */
    public recording: Recording,
    probed?: Probed,
  ) {
    this.#probed = probed;
  }

  get memory(): Uint8Array {
    return this.machine?.memory ?? this.error?.memory ?? new Uint8Array(MEMORY_SIZE);
  }

  get disk(): Uint8Array {
    return this.machine?.disk ?? this.recording.origin.disk;
  }

  get tones(): Tones {
    return this.machine?.tones ?? NO_TONES;
  }

  get cost(): Cost {
    return this.machine?.cost ?? NO_COST;
  }

  /** A boot that crashes is kept as `error`. */
  async boot(): Promise<void> {
    const { cartridge, disk, state } = this.recording.origin;
    const { prepared = cartridge.prepared, ...probes } = this.#probed ?? {};
    Object.assign(this, { machine: undefined, error: undefined, traces: [], frame: BOOT, isValid: false });
    try {
      this.machine = await instantiate(prepared, { disk, onTrace: (line) => this.traces.push(line), ...probes });
    } catch (error) {
      if (!(error instanceof CartError) || error.kind === "invalid") throw error;
      this.error = error;
    }
    this.lastTones.clear();
    this.isValid = !state;
  }

  /** Takes a machine's snapshot. Any other bytes are an error that changes nothing. */
  load(snapshot: Uint8Array): void {
    if (!this.machine) throw this.error;
    this.machine.restore(snapshot);
    Object.assign(this, { error: undefined, traces: [], frame: this.machine.frame - 1, isValid: true });
    this.lastTones.clear();
  }

  save(picture: "with picture" | "without picture"): Uint8Array {
    const machine = this.machine as Machine;
    const framebuffer = framebufferOf(machine.memory);
    const pixels = framebuffer.slice();
    if (picture === "without picture" && !isPreserved(machine.memory)) framebuffer.fill(0);
    const snapshot = machine.snapshot();
    framebuffer.set(pixels);
    const state = new Uint8Array(LAST_TONES_SIZE + snapshot.length);
    state.set(this.lastTones.bytes);
    state.set(snapshot, LAST_TONES_SIZE);
    return state;
  }

  /** Runs the recording's next frame. A crash is kept as `error`. */
  step(): void {
    const { recording, machine } = this;
    if (!machine || this.error) throw this.error;
    this.frame++;
    if (this.traces.length > 0) this.traces = [];
    try {
      machine.step(recording.inputAt(this.frame, this.#input));
    } catch (error) {
      this.isValid = error instanceof CartError;
      if (!this.isValid) throw error;
      this.error = error as CartError;
    }
    this.lastTones.note(this.frame, machine.tones);
    if (this.frame === recording.played + 1 && !this.#probed) recording.note(this);
  }

  /** Whether running forwards leads to `frame`. */
  isAtOrBefore(frame: number): boolean {
    return this.isValid && this.frame <= frame;
  }

  /** Goes to `frame`, or to a crash that comes before it. */
  async reach(frame: number, pace?: Pace): Promise<void> {
    const { keyframes } = this.recording;
    if (!this.isAtOrBefore(frame) && !(keyframes && this.machine)) await this.boot();
    const keyframe = keyframes?.before(Math.min(frame, this.recording.last));
    if (keyframes && keyframe && (!this.isAtOrBefore(frame) || this.frame < keyframe.frame)) {
      const state = keyframes.stateOf(keyframe);
      this.load(state.subarray(LAST_TONES_SIZE));
      this.lastTones.bytes.set(state.subarray(0, LAST_TONES_SIZE));
    }
    const from = this.frame;
    await this.runTo(frame, pace && (() => pace((this.frame - from) / (frame - from))));
  }

  /** Runs forwards to `frame` or a crash, or until `afterFrame` gives true. If that gives a promise, it waits. */
  async runTo(frame: number, afterFrame?: () => unknown): Promise<void> {
    while (this.frame < frame && !this.error) {
      this.step();
      const verdict = afterFrame?.();
      if (verdict === true) return;
      if (verdict instanceof Promise) await verdict;
    }
  }
}
