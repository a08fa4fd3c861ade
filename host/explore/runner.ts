// A machine on the build with probes, which can go back to where it has been and keeps count of its work.
import { type Env, instantiate, readGlobals } from "../machine/instantiate.js";
import type { Machine } from "../machine/machine.js";
import { CartError, type FaultKind } from "../wasm/cart-error.js";
import type { Prepared, PreparedExports } from "../wasm/prepared.js";
import { type Chain, inputOf, type Move, movesOf, type Origin } from "./chain.js";
import { placeInStack, STACK_FRAMES } from "./crash-place.js";
import type { ProbedExports } from "./probes.js";

/** What a runner needs to know of a cartridge. */
export interface ProbedCartridge {
  prepared: Prepared;
  /** The blocks that are heads of loops. */
  loops: number[];
  libraryFunctions: Set<number>;
  functionCount: number;
}

/** The fuel after which a boot or a frame is taken for a hang. The console's own limit would cost a second each time. */
export interface FuelLimits {
  boot: number;
  frame: number;
}

export interface Stop {
  kind: FaultKind;
  /** The same for two crashes of one kind at one place. */
  key: string;
  /** For a hang, the block at the head of the loop that does not end. */
  loop?: number;
  /** The probes of the frame that stopped. */
  probes: Map<number, number>;
}

/** A place to come back to. A cartridge that can have no snapshot plays its chain again. */
export interface Checkpoint {
  chain: Chain;
  snapshot?: Uint8Array;
}

/** Work stands for time, so that a search is the same on any computer. Its unit is one of fuel. */
export const WORK = { frame: 2000, state: 20_000, crash: 300_000, boot: 3_000_000 };
/** A loop that turns fewer times than this for each entry is not the cause of a hang. */
const ENDLESS_TURNS = 16;

const ignore = (): void => {};

export class Runner {
  frames = 0;
  work = 0;
  /** The fuel of the last frame or boot. */
  cost = 0;
  fuelLimits: FuelLimits = { boot: 0, frame: 0 };
  machine!: Machine;
  readonly #cartridge: ProbedCartridge;
  #exports?: ProbedExports;
  #onProbe: (probe: number, value: number) => void = ignore;
  #fuelLeft = 0;
  #stack = "";
  #isBooted = false;

  constructor(cartridge: ProbedCartridge) {
    this.#cartridge = cartridge;
  }

  get globals(): Uint8Array {
    return readGlobals(this.machine);
  }

  async boot({ disk, state }: Origin): Promise<Stop | undefined> {
    this.work += WORK.boot;
    this.#isBooted = false;
    this.#exports = undefined;
    try {
      this.machine = await instantiate(this.#cartridge.prepared, {
        disk,
        wrapImports: (env) => this.#wrapImports(env),
        wrapExports: (exports) => this.#wrapExports(exports as ProbedExports),
      });
    } catch (error) {
      return this.#stopOf(error, this.fuelLimits.boot);
    }
    this.#isBooted = true;
    this.work += this.fuelLimits.boot - this.#fuelLeft;
    if (state) this.machine.restore(state);
    return undefined;
  }

  /** Runs one frame. Probes add up until `report`. */
  step(input: ReturnType<typeof inputOf>): Stop | undefined {
    this.frames++;
    try {
      this.machine.step(input);
    } catch (error) {
      this.work += this.machine.cost.drawing;
      return this.#stopOf(error, this.fuelLimits.frame);
    }
    this.cost = this.fuelLimits.frame - this.#fuelLeft + this.machine.cost.drawing;
    this.work += WORK.frame + this.cost;
    return undefined;
  }

  /** Plays moves that have been played before. */
  replay(moves: Move[]): Stop | undefined {
    for (const move of moves) {
      const input = inputOf(move);
      for (let frame = 0; frame < move.frames; frame++) {
        const stop = this.step(input);
        if (stop) return stop;
      }
    }
    return undefined;
  }

  /** Tells of each probe that differs from what was last told, and starts them all again from 0. */
  report(onProbe: (probe: number, value: number) => void = ignore): void {
    this.#onProbe = onProbe;
    this.#exports?.reportProbes();
  }

  /** Drops what the probes hold, so that the next report depends on nothing before now. */
  forget(): void {
    this.report();
    this.#exports?.forgetProbes();
  }

  checkpoint(chain: Chain): Checkpoint {
    this.work += WORK.state;
    return { chain, snapshot: this.#cartridge.prepared.snapshotRefusal ? undefined : this.machine.snapshot() };
  }

  async resume({ chain, snapshot }: Checkpoint): Promise<void> {
    if (!snapshot || !this.#isBooted) {
      // Whether a machine is at hand depends on which jobs this thread had before, so that must not count as work.
      const { work } = this;
      await this.boot(chain.origin);
      if (snapshot) this.work = work;
    }
    if (snapshot) this.machine.restore(snapshot);
    else this.replay(movesOf(chain));
    this.work += WORK.state;
    this.forget();
  }

  /** The console's own imports throw no `Error`, so the stack is taken as their fault passes. */
  #wrapImports(env: Env): Env {
    const wrapped: Env = { ...env, probeValue: (probe: number, value: number) => this.#onProbe(probe, value >>> 0) };
    for (const name of Object.keys(env).filter((name) => /^(abort|disk|trace)/.test(name))) {
      const call = env[name] as (...args: number[]) => unknown;
      wrapped[name] = (...args: number[]): unknown => {
        try {
          return call(...args);
        } catch (fault) {
          this.#stack ||= new Error().stack ?? "";
          throw fault;
        }
      };
    }
    return wrapped;
  }

  #wrapExports(exports: ProbedExports): PreparedExports {
    this.#exports = exports;
    const within = (entry: (fuel: number) => number, part: keyof FuelLimits) => (): number => {
      const limit = Error.stackTraceLimit;
      Error.stackTraceLimit = STACK_FRAMES;
      this.#stack = "";
      try {
        this.#fuelLeft = entry(this.fuelLimits[part]);
        return this.#fuelLeft;
      } catch (error) {
        this.#stack ||= Object(error).stack ?? "";
        throw error;
      } finally {
        Error.stackTraceLimit = limit;
      }
    };
    return { ...exports, boot: within(exports.boot, "boot"), update: within(exports.update, "frame") };
  }

  #stopOf(error: unknown, fuel: number): Stop {
    if (!(error instanceof CartError) || error.kind === "invalid") throw error;
    const { kind } = error;
    const probes = new Map<number, number>();
    this.#exports?.forgetProbes();
    this.report((probe, value) => probes.set(probe, value));
    this.#exports?.forgetProbes();
    // How deep the engine's stack goes varies from run to run, and so do the place and the fuel of an overflow.
    if (kind === "stack") {
      this.work += 10 * WORK.crash;
      return { kind, key: kind, probes };
    }
    this.work += WORK.crash + fuel - (this.#exports?.fuelLeft() ?? fuel);
    if (kind === "hang") {
      const loop = this.#endlessLoop(probes);
      return { kind, key: `${kind} ${loop}`, loop, probes };
    }
    const { libraryFunctions, functionCount } = this.#cartridge;
    return { kind, key: `${kind} ${placeInStack(this.#stack, libraryFunctions, functionCount)}`, probes };
  }

  /** The loop with the most turns for each time that it was entered. */
  #endlessLoop(probes: Map<number, number>): number | undefined {
    let [found, most]: [number | undefined, number] = [undefined, ENDLESS_TURNS];
    for (const loop of this.#cartridge.loops) {
      const turns = (probes.get(loop) ?? 0) / (probes.get(loop - 1) ?? 1);
      if (turns > most) [found, most] = [loop, turns];
    }
    return found;
  }
}
