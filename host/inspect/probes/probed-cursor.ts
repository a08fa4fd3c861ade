// What every kind of probed build shares: a cursor that runs it, its clock, and its memory and globals as it runs.
import type { Env } from "../../machine/instantiate.js";
import { Cursor } from "../../timeline/cursor.js";
import { BOOT } from "../../timeline/moment.js";
import type { Recording } from "../../timeline/recording.js";
import { type Code, op } from "../../wasm/encode.js";
import { Op, Type } from "../../wasm/format.js";
import type { Prepared } from "../../wasm/prepared.js";
import type { Rewrite } from "../../wasm/rewrite.js";
import { type ClockExports, NEVER } from "./clock.js";
import { globalReader } from "./words.js";

/** Imports a probe that takes `count` whole numbers, and returns the instruction that calls it. */
export function importProbe(rewrite: Rewrite, name: string, count: number, results: number[] = []): Code {
  return op(Op.call, rewrite.addImport("env", name, { params: Array(count).fill(Type.i32), results }));
}

export class ProbedCursor<Exports = unknown> {
  readonly cursor: Cursor;
  /** The cartridge's memory, also while it boots. */
  memory = new Uint8Array();
  /** None until it has been loaded, which fails if its data does not fit. */
  exports?: Exports & ClockExports;
  /** It reads only a build that has had `exportGlobalWords`. */
  global: (index: number) => Uint8Array | undefined = () => undefined;
  #start: (exports: Exports & ClockExports) => void = idle;

  constructor(recording: Recording, prepared: Prepared, wrapImports: (env: Env) => Env) {
    this.cursor = new Cursor(recording, {
      prepared,
      wrapImports: (env) => {
        this.memory = new Uint8Array(env.memory.buffer);
        return wrapImports(env);
      },
      wrapExports: (exports) => {
        this.exports = exports as typeof exports & Exports & ClockExports;
        this.global = globalReader(exports);
        this.#start(this.exports);
        return exports;
      },
    });
  }

  get tick(): number {
    return this.exports?.probeTick() ?? 0;
  }

  /**
   * Boots, or else runs the frame that the cursor is just before, with the clock at 0. Only a boot returns a promise,
   * so that a search need not wait a turn for each frame.
   */
  run(frame: number, start: (exports: Exports & ClockExports) => void = idle): Promise<void> | undefined {
    if (frame === BOOT) {
      this.#start = start;
      return this.cursor.boot().finally(() => {
        this.#start = idle;
      });
    }
    if (this.exports) start(this.exports);
    this.cursor.step();
    return undefined;
  }
}

function idle(exports: ClockExports): void {
  exports.probeStart(NEVER);
}
