// A machine that runs frames with probes at a list of breakpoints. It works out their conditions, and counts their hits.
import { sameBytes } from "../../arrays.js";
import { ExpressionError } from "../../symbols/expressions/expression.js";
import type { Stopped } from "../../symbols/program.js";
import type { Cursor } from "../../timeline/cursor.js";
import type { Breakpoint, Hit } from "../answers.js";
import type { Investigation } from "../investigation.js";
import { type Clock, NEVER } from "../probes/clock.js";
import { ProbedCursor } from "../probes/probed-cursor.js";
import { LocalWords } from "../probes/words.js";
import { type Check, type Placed, placeBreakpoint } from "./place.js";
import { addSearchProbes, type SearchProbes } from "./probes.js";

/** A search may pass millions, so each is put into words only if it is kept. */
export interface Passed {
  breakpoint: number;
  step: number;
  error?: string;
  check: Check;
  /** A write's value before it and after it. */
  bytes?: Uint8Array[];
}

/** `stopped` is live, so it is of use only during the call. */
export type HitListener = (passed: Passed, stopped: Stopped) => void;

export class HitMachine {
  /** How many hits each breakpoint has had. Whoever moves the cursor sets them. */
  counts: number[];
  readonly placed: Placed[];
  readonly #investigation: Investigation;
  readonly #clock: Clock;
  readonly #probed: ProbedCursor;
  readonly #stopped: Stopped;
  #listener?: HitListener;
  #lastStep = Infinity;

  /** A gap in the list keeps the indices of those after it. */
  constructor(investigation: Investigation, breakpoints: (Breakpoint | undefined)[]) {
    const { analysis, recording } = investigation;
    const { clock } = analysis;
    this.#investigation = investigation;
    this.#clock = clock;
    this.placed = breakpoints.map((each) => (each ? placeBreakpoint(investigation, each) : { triggers: [] }));
    this.counts = breakpoints.map(() => 0);
    const triggers = this.placed
      .flatMap(({ triggers }, breakpoint) => triggers.map((trigger) => ({ ...trigger, breakpoint })))
      .sort((a, b) => a.offset - b.offset || a.phase - b.phase)
      .map((trigger) => ({ ...trigger, slot: clock.slot(trigger.offset, trigger.phase) }));
    const writes = this.placed.flatMap(({ write }, breakpoint) =>
      write ? { ...write, breakpoint, before: new Uint8Array() } : [],
    );
    const locals = new LocalWords();
    const probes: SearchProbes = {
      probeLocal: (index, word, value) => locals.take(index, word, value),
      probeTrigger: (index, tick) => {
        const trigger = triggers[index];
        this.#reach(trigger.breakpoint, trigger, clock.step(tick, trigger.slot));
      },
      probeWriting: () => {
        for (const write of writes) write.before = write.read(this.#stopped).slice();
      },
      probeWritten: (slot, tick) => {
        for (const write of writes) {
          if (sameBytes(write.before, write.read(this.#stopped))) continue;
          const { before } = write;
          write.before = write.read(this.#stopped).slice();
          this.#reach(write.breakpoint, write, clock.step(tick, slot), [before, write.before]);
        }
      },
    };
    const build = analysis.searchBuilds.get(JSON.stringify(breakpoints), () =>
      analysis.build((rewrite) => addSearchProbes(rewrite, clock, triggers, writes)),
    );
    this.#stopped = {
      memory: new Uint8Array(),
      global: (index) => this.#probed.global(index),
      local: (index) => locals.bytesOf(index),
    };
    this.#probed = new ProbedCursor(recording, build, (env) => {
      this.#stopped.memory = this.#probed.memory;
      return { ...env, ...probes };
    });
  }

  get cursor(): Cursor {
    return this.#probed.cursor;
  }

  /** Runs the frame that the cursor is just before. A frame that crashes is followed only up to the step `crash`. */
  run(frame: number, crash: number | undefined, listener: HitListener): Promise<void> | undefined {
    this.#listener = listener;
    this.#lastStep = crash ?? Infinity;
    const lastTick = crash === undefined ? NEVER : this.#clock.tickOf(crash);
    const booting = this.#probed.run(frame, (exports) => exports.probeStart(lastTick));
    if (booting) return booting.finally(() => this.#rest());
    this.#rest();
    return undefined;
  }

  describe(frame: number, { breakpoint, step, error, bytes }: Passed): Hit {
    const { write, triggers } = this.placed[breakpoint];
    const offset = this.#clock.offsetOf(step);
    const site = triggers.find((each) => each.offset === offset)?.node.site;
    const [before, after] = write && bytes ? bytes.map(write.format) : [];
    return {
      moment: { frame, step },
      breakpoint,
      site: site ?? this.#investigation.debugInfo.locate([offset]).site,
      ...(error !== undefined && { error }),
      ...(bytes && { change: { before, after } }),
    };
  }

  #rest(): void {
    this.#listener = undefined;
  }

  #reach(breakpoint: number, check: Check, step: number, bytes?: Uint8Array[]): void {
    if (!this.#listener || step > this.#lastStep) return;
    let { error } = check;
    try {
      if (check.condition && !check.condition.test(this.#stopped)) return;
    } catch (thrown) {
      if (!(thrown instanceof ExpressionError)) throw thrown;
      error = thrown.message;
    }
    const { count } = this.placed[breakpoint];
    if (error === undefined && count && !count(++this.counts[breakpoint])) return;
    this.#listener({ breakpoint, step, error, check, bytes }, this.#stopped);
  }
}
