// Wires a prepared cartridge to the video core and the host's imports, and runs it. It needs no wasm reader.
import { CartError } from "../wasm/cart-error.js";
import type { Prepared, PreparedExports } from "../wasm/prepared.js";
import { asBytes, asDisk, typeName } from "./arguments.js";
import { CallGuard } from "./call-guard.js";
import { Disk } from "./disk.js";
import { explain, faultOf, takeDrawingFault } from "./faults.js";
import { FRAME_FUEL, SEED_STEP } from "./limits.js";
import { compile, load } from "./loader.js";
import type { BootOptions, Input, Machine } from "./machine.js";
import { readSnapshot, writeSnapshot } from "./snapshot.js";
import { ToneList } from "./tones.js";
import { Traces } from "./traces.js";
import { loadVideo, type VideoCore } from "./video.js";

/** The console's imports by name, and its memory. */
export type Env = { memory: WebAssembly.Memory } & Record<string, unknown>;

export interface InstantiateOptions extends BootOptions {
  /** For probes: returns the `env` that the cartridge is given in place of the console's. */
  wrapImports?: (env: Env) => Env;
  /** For probes: sees the module's exports before the boot, and returns those that the console calls. */
  wrapExports?: (exports: PreparedExports) => PreparedExports;
}

/** Boots a prepared cartridge. Rejects with a `CartError` if its start-up code fails. */
export async function instantiate(prepared: Prepared, options: InstantiateOptions = {}): Promise<Machine> {
  const memory = new WebAssembly.Memory({ initial: 1, maximum: 1 });
  const machine = new Console(prepared, memory, await loadVideo(memory), options);
  await machine.boot(memory, options);
  return machine;
}

/** The bytes that `Prepared.globals` describes, even after a crash or where a snapshot is refused. */
export function readGlobals(machine: Machine): Uint8Array {
  return (machine as Console).readGlobals();
}

class Console implements Machine {
  readonly memory: Uint8Array;
  readonly tones: ToneList;
  readonly hash: string;
  readonly warnings: readonly string[];
  frame = 0;

  readonly #prepared: Prepared;
  readonly #video: VideoCore;
  readonly #guard = new CallGuard();
  readonly #disk: Disk;
  readonly #traces: Traces;
  #cart!: PreparedExports;
  #bootTones: Int32Array = new Int32Array(0);
  #seeds = 0;
  /** What `step` threw, until a `restore`. */
  #crash?: unknown;

  constructor(prepared: Prepared, memory: WebAssembly.Memory, video: VideoCore, { onTrace }: BootOptions) {
    if (onTrace && typeof onTrace !== "function")
      throw new TypeError(`onTrace is a function, and not ${typeName(onTrace)}`);
    this.memory = new Uint8Array(memory.buffer);
    this.tones = new ToneList(this.#guard);
    this.hash = prepared.hash;
    this.warnings = prepared.warnings;
    this.#prepared = prepared;
    this.#video = video;
    this.#disk = new Disk(this.memory, this.#guard);
    this.#traces = new Traces(this.memory, this.#guard, onTrace);
  }

  get disk(): Uint8Array {
    return this.#disk.content;
  }

  get cost(): Machine["cost"] {
    return { code: FRAME_FUEL - this.#cart.fuelLeft(), drawing: this.#video.spent() };
  }

  async boot(memory: WebAssembly.Memory, options: InstantiateOptions): Promise<void> {
    const { disk, wrapImports = (env) => env, wrapExports = (exports) => exports } = options;
    this.#disk.store(asDisk(disk));
    const env = wrapImports({
      ...this.#video,
      ...this.tones.imports,
      ...this.#disk.imports,
      ...this.#traces.imports,
      abort: (...numbers: number[]): never => this.#guard.fail(faultOf("ABORT", "abort", numbers, this.memory)),
      seed: (): number => Math.imul(++this.#seeds, SEED_STEP) >>> 0,
      memory,
    });
    this.#video.reset();
    const module = await compile(this.#prepared.bytes).catch((error: Error) => {
      throw new CartError("invalid", `the cartridge is past a limit of this engine (${error.message})`);
    });
    try {
      this.#cart = wrapExports(await load(module, { env }));
      this.#cart.boot(FRAME_FUEL);
      if (this.#guard.fault) throw this.#guard.fault;
    } catch (error) {
      throw this.#describe(error, true);
    }
    this.#bootTones = this.tones.copy();
  }

  step(input?: Input): void {
    if (this.#crash) throw this.#crash;
    const pads = input?.gamepads;
    const mouse = input?.mouse;
    // A missing element is `undefined`, which the mask turns into 0.
    const packed = pads ? (pads[0] & 255) | ((pads[1] & 255) << 8) | ((pads[2] & 255) << 16) | (pads[3] << 24) : 0;
    if (mouse) this.#video.beginFrame(packed, mouse.x, mouse.y, mouse.buttons);
    else this.#video.beginFrame(packed, 0, 0, 0);
    if (this.frame === 0) this.tones.resetTo(this.#bootTones);
    else this.tones.count = 0;
    this.#guard.beginFrame();
    this.#traces.beginFrame();
    try {
      this.#cart.update(FRAME_FUEL);
      if (this.#guard.fault) throw this.#guard.fault;
    } catch (error) {
      this.#crash = this.#describe(error, false);
      throw this.#crash;
    }
    this.frame++;
  }

  snapshot(): Uint8Array {
    const { memory, frame, disk } = this;
    const globals = this.readGlobals();
    return writeSnapshot(this.#snapshotLayout(), { frame, seeds: this.#seeds, memory, globals, disk });
  }

  readGlobals(): Uint8Array {
    const { ownMemory } = this.#cart;
    const memory = ownMemory ? new Uint8Array(ownMemory.buffer) : this.memory;
    const covered = memory.slice(0, this.#prepared.globalsSize);
    this.#cart.saveGlobals();
    const globals = memory.slice(0, covered.length);
    memory.set(covered);
    return globals;
  }

  restore(snapshot: Uint8Array): void {
    const state = readSnapshot(this.#snapshotLayout(), asBytes(snapshot, "restore takes a snapshot"));
    this.memory.set(state.globals);
    this.#cart.loadGlobals();
    this.memory.set(state.memory);
    this.#disk.store(state.disk);
    this.frame = state.frame;
    this.tones.count = 0;
    this.#seeds = state.seeds;
    this.#guard.fault = undefined;
    this.#crash = undefined;
  }

  #snapshotLayout(): Prepared {
    const { snapshotRefusal } = this.#prepared;
    if (snapshotRefusal) throw new CartError("invalid", `this cartridge cannot have a snapshot: ${snapshotRefusal}`);
    return this.#prepared;
  }

  /** Gives the `CartError` for what the cartridge threw. Any other error stays as it is. */
  #describe(error: unknown, booting: boolean): unknown {
    const drawingFault = takeDrawingFault(this.#video);
    const isOutOfFuel = this.#cart?.fuelLeft() < 0;
    const fault = this.#guard.fault ?? drawingFault ?? (isOutOfFuel ? faultOf("FUEL") : explain(error));
    if (!fault) return error;
    const call = fault.call ?? (booting ? "start" : "update");
    return new CartError(fault.kind, fault.cause, this.frame, call, booting, this.memory.slice());
  }
}
