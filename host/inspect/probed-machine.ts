// A machine that runs a cartridge with probes on its calls and writes. It keeps the cartridge's call stack, and tells
// an observer what one frame does.
import type { Env } from "../machine/instantiate.js";
import type { Cost } from "../timeline/cost-log.js";
import type { Cursor } from "../timeline/cursor.js";
import type { Moment } from "../timeline/moment.js";
import type { Recording } from "../timeline/recording.js";
import { IMPORTS } from "../wasm/import-table.js";
import type { Prepared } from "../wasm/prepared.js";
import { AFTER, type Clock } from "./probes/clock.js";
import { ProbedCursor } from "./probes/probed-cursor.js";
import { GLOBAL_TYPES, type WriteProbes } from "./probes/writes.js";

/** Deeper than any engine's stack. Only a chain of tail calls gets here, and then each replaces the one before. */
const MAX_DEPTH = 2 ** 17;
/** How much of a stack a `Location` holds. */
export const MAX_SHOWN_DEPTH = 64;
/** About a second of following. */
const MAX_EVENTS = 20_000_000;

export interface Observer {
  /** The console has done its part of the frame, and the cartridge's code is about to run. */
  begin?(): void;
  /** A function begins, at a depth of 1 or more. Any that were as deep have ended. */
  enter?(index: number, depth: number): void;
  /** Any functions deeper than this have ended. */
  back?(depth: number): void;
  /** An import is about to run. */
  calling?(name: string, values: number[]): void;
  /** It has returned. */
  called?(name: string, values: number[], result: unknown): void;
  stored?(address: number, size: number): void;
  set?(global: number, value: number | bigint): void;
  /** The frame has finished, crashed or been given up. */
  end?(complete: boolean): void;
}

/** Unwinds the cartridge. It may catch this, but then meets it again at the next probe. */
const STOP = Symbol("stop");
const NOBODY: Observer = {};

export class ProbedMachine {
  readonly #entries: number[];
  readonly #clock: Clock;
  readonly #probed: ProbedCursor;

  #observer = NOBODY;
  #eventsLeft = Number.POSITIVE_INFINITY;
  #hasBegun = false;
  /** The site that each running function is at, from depth 1. */
  readonly #sites = new Int32Array(MAX_DEPTH + 1);
  #depth = 0;
  /** Whether the next function to begin was called by the cartridge, not by the console. */
  #isCalling = false;
  #isInImport = false;

  /** `entries` has the first site of each function, by index. */
  constructor(recording: Recording, prepared: Prepared, clock: Clock, entries: number[]) {
    this.#clock = clock;
    this.#entries = entries;
    this.#probed = new ProbedCursor(recording, prepared, (env) => this.#wrap(env));
  }

  get cursor(): Cursor {
    return this.#probed.cursor;
  }

  get memory(): Uint8Array {
    return this.#probed.memory;
  }

  /** Just after the write or the call of an import that the observer is being told of. */
  get moment(): Moment {
    // The clock ticks when a call returns.
    const tick = this.#probed.tick + Number(this.#isInImport);
    const step = this.#clock.step(tick, this.#clock.slot(this.#sites[this.#depth], AFTER));
    return { frame: this.cursor.frame, step: this.#depth > 0 ? step : undefined };
  }

  /** Innermost first. After a frame it is where the cartridge stopped. */
  get stack(): number[] {
    const stack: number[] = [];
    for (let depth = this.#depth; depth > 0 && stack.length < MAX_SHOWN_DEPTH; depth--) stack.push(this.#sites[depth]);
    return stack;
  }

  /** What the frame has spent so far. */
  get cost(): Cost {
    return this.cursor.cost;
  }

  /** For an observer that has seen enough. */
  stop(): never {
    this.#eventsLeft = 0;
    throw STOP;
  }

  /** Boots, or else runs the frame that the cursor is just before. Returns whether it was followed to its end. */
  async follow(frame: number, observer: Observer): Promise<boolean> {
    this.#observer = observer;
    this.#eventsLeft = MAX_EVENTS;
    this.#hasBegun = this.#isCalling = this.#isInImport = false;
    this.#depth = 0;
    let complete = true;
    try {
      await this.#probed.run(frame);
      this.#begin();
    } catch (thrown) {
      if (thrown !== STOP) throw thrown;
      this.cursor.isValid = false;
      complete = false;
    } finally {
      this.#observer = NOBODY;
      this.#eventsLeft = Number.POSITIVE_INFINITY;
    }
    observer.end?.(complete);
    return complete;
  }

  #begin(): void {
    if (!this.#hasBegun) this.#observer.begin?.();
    this.#hasBegun = true;
  }

  #pass(site: number): void {
    if (--this.#eventsLeft < 0) this.stop();
    this.#sites[this.#depth] = site;
  }

  readonly #probes: WriteProbes = {
    probeEnter: (index) => {
      this.#begin();
      this.#depth = this.#isCalling ? Math.min(this.#depth + 1, MAX_DEPTH) : 1;
      this.#isCalling = false;
      this.#sites[this.#depth] = this.#entries[index];
      this.#observer.enter?.(index, this.#depth);
      return this.#depth;
    },
    probeCall: (site) => {
      this.#pass(site);
      this.#isCalling = true;
    },
    probeBack: (depth) => {
      if (--this.#eventsLeft < 0) this.stop();
      this.#depth = depth;
      this.#isCalling = this.#isInImport = false;
      this.#observer.back?.(depth);
    },
    probeStored: (site, address, size) => {
      this.#pass(site);
      this.#observer.stored?.(address, size);
    },
    probeSet: (site, index, value) => {
      this.#pass(site);
      this.#observer.set?.(index, value);
    },
  };

  #wrap(env: Env): Env {
    const wrapped: Env = { ...env, ...this.#probes };
    for (const type of GLOBAL_TYPES) wrapped[`probeSet${type}`] = this.#probes.probeSet;
    for (const name of Object.keys(IMPORTS)) {
      const real = env[name] as (...values: number[]) => unknown;
      wrapped[name] = (...values: number[]): unknown => {
        this.#begin();
        this.#isCalling = false;
        this.#isInImport = true;
        this.#observer.calling?.(name, values);
        const result = real(...values);
        this.#observer.called?.(name, values, result);
        return result;
      };
    }
    return wrapped;
  }
}
