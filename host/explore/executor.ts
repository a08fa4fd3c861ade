// Does jobs, one at a time, on the thread that it is in.
import { instantiate } from "../machine/instantiate.js";
import { CartError } from "../wasm/cart-error.js";
import type { Prepared } from "../wasm/prepared.js";
import type { Job, ResultOf, Setup } from "./job.js";
import { Runner } from "./runner.js";
import { Shrinker } from "./shrink.js";
import { Play } from "./tactics.js";

/** The state before any of the cartridge's code has run. It is the same on every thread, and most of it stays. */
async function unbootedSnapshot(prepared: Prepared): Promise<Uint8Array> {
  try {
    const machine = await instantiate(prepared, {
      wrapImports: (env) => ({ ...env, probeValue() {} }),
      wrapExports: (exports) => ({ ...exports, boot: (fuel) => fuel }),
    });
    return machine.snapshot();
  } catch (error) {
    // A cartridge that cannot be loaded, or can have no snapshot, will need none.
    if (error instanceof CartError) return new Uint8Array();
    throw error;
  }
}

export class Executor {
  readonly #setup: Setup;
  readonly #runner: Runner;
  readonly #scout: Runner;
  readonly #base: Promise<Uint8Array>;

  constructor(setup: Setup) {
    this.#setup = setup;
    this.#runner = new Runner(setup.cartridge);
    this.#scout = new Runner({ ...setup.cartridge, prepared: setup.marked });
    this.#base = unbootedSnapshot(setup.cartridge.prepared);
  }

  async run<Kind extends Job>(job: Kind): Promise<ResultOf<Kind>> {
    const [runner, scout] = [this.#runner, this.#scout];
    for (const each of [runner, scout]) Object.assign(each, { frames: 0, work: 0, fuelLimits: job.fuelLimits });
    if (job.kind === "play")
      return (await new Play(this.#setup, runner, scout, await this.#base, job).run()) as ResultOf<Kind>;
    // Only the probes can tell one hang from another. All else shrinks on the faster build.
    const isHang = "hang" in job.outcome;
    return (await new Shrinker(isHang ? runner : scout, this.#setup.tables.skipShrinking, job).run()) as ResultOf<Kind>;
  }
}
