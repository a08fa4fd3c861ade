// A machine that runs one frame point by point, and can stop it at any of them.
import type { Cursor } from "../../timeline/cursor.js";
import type { Recording } from "../../timeline/recording.js";
import type { Prepared } from "../../wasm/prepared.js";
import { AFTER, BEFORE, type Clock, NEVER, PHASES } from "../probes/clock.js";
import { ProbedCursor } from "../probes/probed-cursor.js";
import { LocalWords } from "../probes/words.js";
import { holds, type LineNode, type Lines } from "./lines.js";
import type { StepExports, StepProbes } from "./probes.js";

const MAX_STACK = 1000;

/**
 * Hears each moment in order, and returns true to stop there. `depth` is greater in a function that the game's code
 * called or inlined, and greater still in a library. `begun` is the game's line that begins there, if one does.
 */
export type Visitor = (step: number, depth: number, isOwn: boolean, begun?: LineNode) => boolean;

/** A wasm function that was running when the frame was stopped. */
export interface Activation {
  offset: number;
  locals: LocalWords;
}

export class Stepper {
  readonly probed: ProbedCursor<StepExports>;
  readonly #clock: Clock;
  readonly #lines: Lines;
  #visitor?: Visitor;
  /** Innermost first. It is there once the visitor has stopped the frame. */
  #stack?: Activation[];
  /** Where the locals that are being sent belong, until the stack has unwound or is too deep. */
  #unwinding?: Activation;

  constructor(recording: Recording, prepared: Prepared, clock: Clock, lines: Lines) {
    this.#clock = clock;
    this.#lines = lines;
    this.probed = new ProbedCursor(recording, prepared, (env) => ({ ...env, ...this.#probes }));
  }

  get cursor(): Cursor {
    return this.probed.cursor;
  }

  /** The last point that the frame passed, which after a crash is where it crashed. */
  get lastStep(): number | undefined {
    const slot = this.probed.exports?.probeSlot();
    return slot ? this.#clock.step(this.probed.tick, slot) : undefined;
  }

  get calls(): number {
    return this.probed.exports?.probeCalls() ?? 0;
  }

  /**
   * Runs the frame that the cursor is just before, for a visitor that hears of it from a tick on. If that stops it, this
   * returns the stack, and the cursor is left as the cartridge was at that moment.
   */
  async walk(frame: number, fromTick: number, visitor: Visitor): Promise<Activation[] | undefined> {
    this.#visitor = visitor;
    try {
      await this.probed.run(frame, (exports) => {
        exports.probeStart(NEVER);
        exports.probeAlarm(fromTick);
      });
      return this.#stack;
    } finally {
      if (this.#stack) this.cursor.isValid = false;
      this.#visitor = this.#stack = this.#unwinding = undefined;
    }
  }

  readonly #probes: StepProbes = {
    probePoint: (slot, previous, line, tick, depth) => {
      if (!this.#visitor) {
        this.probed.exports?.probeAlarm(NEVER);
        return false;
      }
      if (this.#stack) {
        // Any other point is the beginning of the boot's next function, which must not run either.
        const isCaller = this.#unwinding && slot % PHASES === AFTER && this.#stack.length < MAX_STACK;
        this.#unwinding = isCaller ? this.#push(this.#stack, slot) : undefined;
        return true;
      }
      if (!this.#visit(this.#visitor, this.#clock.step(tick, slot), depth * PHASES, previous, line)) return false;
      this.#stack = [];
      this.#unwinding = this.#push(this.#stack, slot);
      return true;
    },
    probeLocal: (index, word, value) => this.#unwinding?.locals.take(index, word, value),
  };

  #push(stack: Activation[], slot: number): Activation {
    stack.push({ offset: this.#clock.offsetOf(slot), locals: new LocalWords() });
    return stack[stack.length - 1];
  }

  #visit(visitor: Visitor, step: number, depth: number, previous: number, line: number): boolean {
    const node = this.#lines.nodes[line];
    if (!node) return visitor(step, depth + BEFORE, false);
    if (previous !== line && this.#begin(visitor, step - BEFORE, depth, previous, node)) return true;
    return visitor(step, depth + node.level, true);
  }

  /** Visits the lines that a statement begins, outermost first, after the line that they are inlined into. */
  #begin(visitor: Visitor, step: number, depth: number, previous: number, node: LineNode): boolean {
    const isNew = !holds(node, previous);
    if (isNew && node.parent && this.#begin(visitor, step, depth, previous, node.parent)) return true;
    return node.kind === "line" && visitor(step + node.level, depth + node.level, true, isNew ? node : undefined);
  }
}
