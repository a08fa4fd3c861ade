// What is worked out from a cartridge alone, and so outlasts an edit: its debug information and its probed builds.
// Each is made when it is first needed.
import { DebugInfo } from "../symbols/debug-info.js";
import type { Cartridge } from "../timeline/cartridge.js";
import { prepare } from "../wasm/prepare.js";
import type { Prepared } from "../wasm/prepared.js";
import type { Rewrite } from "../wasm/rewrite.js";
import { Clock } from "./probes/clock.js";
import { addWriteProbes } from "./probes/writes.js";
import { Recent } from "./recent.js";
import { Lines } from "./stepping/lines.js";
import { addStepProbes } from "./stepping/probes.js";

const analyses = new WeakMap<Cartridge, Analysis>();

export function analysisOf(cartridge: Cartridge): Analysis {
  const analysis = analyses.get(cartridge) ?? new Analysis(cartridge);
  analyses.set(cartridge, analysis);
  return analysis;
}

export class Analysis {
  readonly debugInfo: DebugInfo;
  readonly clock: Clock;
  /** The lines of libraries, for breakpoints there. Its trees grow as they are asked for. */
  readonly libraryLines: Lines;
  /** Those with probes at breakpoints, by the list. */
  readonly searchBuilds = new Recent<Prepared>(4);
  readonly #bytes: Uint8Array;
  #lines?: Lines;
  #writeBuild?: Prepared;
  #stepBuild?: Prepared;

  constructor(cartridge: Cartridge) {
    this.#bytes = cartridge.bytes;
    this.debugInfo = new DebugInfo(cartridge.bytes, cartridge.sourceMap, cartridge.sources);
    this.clock = new Clock(this.debugInfo.module);
    this.libraryLines = new Lines(this.debugInfo, "any");
  }

  get lines(): Lines {
    this.#lines ??= Lines.ofGame(this.debugInfo);
    return this.#lines;
  }

  get writeBuild(): Prepared {
    this.#writeBuild ??= this.build(addWriteProbes);
    return this.#writeBuild;
  }

  get stepBuild(): Prepared {
    this.#stepBuild ??= this.build((rewrite) => addStepProbes(rewrite, this.debugInfo, this.clock, this.lines));
    return this.#stepBuild;
  }

  build(instrument: (rewrite: Rewrite) => void): Prepared {
    return prepare(this.#bytes, { instrument });
  }
}
