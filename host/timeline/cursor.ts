// A machine that follows a tape. The playhead is one, and each question borrows another, so they never disturb each other.
import { MEMORY_SIZE } from "../../assembly/abi.js";
import { BOOT, type Cost, NO_COST } from "../inspect/answers.js";
import { type Env, instantiate } from "../machine/instantiate.js";
import type { Machine, Tones } from "../machine/machine.js";
import { framebufferOf, isPreserved } from "../machine/picture.js";
import { noInput } from "../replay/input-log.js";
import { CartError } from "../wasm/cart-error.js";
import type { Prepared } from "../wasm/prepared.js";
import { LAST_TONES_SIZE, LastTones } from "./last-tones.js";
import { type Pace, Superseded } from "./pace.js";
import type { Played, Tape } from "./tape.js";

const NO_TONES: Tones = { count: 0, values: new Int32Array() };

/** The tape's cartridge with probes in it, and the imports that they call. */
export interface Probed {
  prepared: Prepared;
  wrapImports(env: Env): Env;
}

export class Cursor implements Played {
  readonly #probed?: Probed;
  /** The frame that it has just run. */
  frame = BOOT;
  /** None before a boot, and after one that failed. */
  machine?: Machine;
  /** What stopped that frame. */
  error?: CartError;
  /** What that frame traced. */
  traces: string[] = [];
  readonly lastTones = new LastTones();

  /** The tape's revision that its state belongs to. */
  #revision = -1;
  /** Counts the calls of `reach`, of which only the newest goes on. */
  #journeys = 0;
  readonly #input = noInput();

  constructor(
    readonly tape: Tape,
    probed?: Probed,
  ) {
    this.#probed = probed;
  }

  get memory(): Uint8Array {
    return this.machine?.memory ?? this.error?.memory ?? new Uint8Array(MEMORY_SIZE);
  }

  get disk(): Uint8Array {
    return this.machine?.disk ?? this.tape.disk;
  }

  get tones(): Tones {
    return this.machine?.tones ?? NO_TONES;
  }

  get cost(): Cost {
    return this.machine?.cost ?? NO_COST;
  }

  /** Whether its state is still one that the tape leads to. */
  get isCurrent(): boolean {
    return this.#revision === this.tape.revision;
  }

  /** Says that the tape has changed only after this cursor's frame. */
  keep(): void {
    this.#revision = this.tape.revision;
  }

  /** Makes the next `reach` begin again from a keyframe. */
  discard(): void {
    this.#revision = -1;
  }

  /** A boot that crashes is kept as `error`. */
  async boot(): Promise<void> {
    const { prepared = this.tape.prepared, wrapImports } = this.#probed ?? {};
    const journey = ++this.#journeys;
    // The machine keeps this listener for life. Its lines are this boot's until it becomes the cursor's machine.
    let machine: Machine | undefined;
    let error: CartError | undefined;
    const bootTraces: string[] = [];
    const onTrace = (line: string): void => void (machine ? this.traces : bootTraces).push(line);
    try {
      machine = await instantiate(prepared, { disk: this.tape.disk, onTrace, wrapImports });
    } catch (thrown) {
      if (!(thrown instanceof CartError) || thrown.kind === "invalid") throw thrown;
      error = thrown;
    }
    if (journey !== this.#journeys) throw new Superseded();
    Object.assign(this, { machine, error, traces: bootTraces, frame: BOOT });
    this.lastTones.clear();
    this.keep();
  }

  /** Takes a machine's snapshot. Any other bytes are an error that changes nothing. */
  load(snapshot: Uint8Array): void {
    if (!this.machine) throw this.error;
    this.machine.restore(snapshot);
    this.frame = this.machine.frame - 1;
    this.error = undefined;
    this.traces = [];
    this.lastTones.clear();
    this.keep();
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

  /** Runs the tape's next frame. Past its end, that records one with no button held. A crash is kept as `error`. */
  step(): void {
    const { tape, machine } = this;
    if (!this.isCurrent) throw new Superseded();
    if (!machine || this.error) throw this.error;
    this.frame++;
    if (this.frame > tape.end) tape.record(this.frame, tape.inputAt(this.frame));
    if (this.traces.length > 0) this.traces = [];
    try {
      machine.step(tape.inputAt(this.frame, this.#input));
    } catch (error) {
      if (!(error instanceof CartError)) {
        this.discard();
        throw error;
      }
      this.error = error;
    }
    this.lastTones.note(this.frame, machine.tones);
    if (this.frame > tape.played && !this.#probed) tape.note(this);
  }

  /** Goes to `frame`, or to a crash that comes before it. */
  async reach(frame: number, pace?: Pace): Promise<void> {
    const { keyframes } = this.tape;
    const isBehind = (): boolean => this.isCurrent && this.frame <= frame;
    if (!isBehind() && !(keyframes && this.machine)) {
      await this.boot();
      if (this.tape.state) this.discard();
    }
    const keyframe = keyframes?.before(Math.min(frame, this.tape.last));
    if (keyframes && keyframe && (!isBehind() || this.frame < keyframe.frame)) {
      const state = keyframes.stateOf(keyframe);
      this.load(state.subarray(LAST_TONES_SIZE));
      this.lastTones.bytes.set(state.subarray(0, LAST_TONES_SIZE));
    }
    const from = this.frame;
    await this.runTo(frame, pace && (() => pace((this.frame - from) / (frame - from))));
  }

  /** Runs forwards to `frame` or a crash, or until `afterFrame` gives true. That is also the place to pause. */
  async runTo(frame: number, afterFrame?: () => unknown): Promise<void> {
    const journey = ++this.#journeys;
    while (this.frame < frame && !this.error) {
      this.step();
      const verdict = afterFrame?.();
      if (verdict === true) return;
      if (!(verdict instanceof Promise)) continue;
      const paused = this.frame;
      await verdict;
      if (journey !== this.#journeys || this.frame !== paused || !this.isCurrent) throw new Superseded();
    }
  }
}
