// Builds a game again and again in one thread. So the compiler stays warm, a server stays responsive meanwhile,
// and a crash of the compiler is only a failed build.
import { Worker } from "node:worker_threads";
import type { Build } from "./asc.js";
import type { Problem } from "./problems.js";
import type { Stamps } from "./stamps.js";

export interface Job {
  folder: string;
  /** A `live` build is the debug build of `dev`. That of a WASM-4 project plays exactly as its release does. */
  mode: "release" | "smallest" | "debug" | "live";
}

export interface Outcome {
  build?: Build;
  /** Warnings if there is a build, and errors if not. */
  problems: Problem[];
  stamps: Stamps;
  crashed?: boolean;
}

export class Builder {
  readonly #job: Job;
  #worker?: Worker;

  constructor(job: Job) {
    this.#job = job;
  }

  /** One at a time. `onProgress` hears how far the search for the smallest build has got, from 0 to 1. */
  async build(onProgress?: (done: number) => void): Promise<Outcome> {
    // Setting `stderr` keeps the compiler's own stack traces off the terminal.
    this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { stderr: true });
    this.#worker.postMessage(this.#job);
    const worker = this.#worker;
    const outcome = await new Promise<Outcome>((resolve, reject) => {
      worker.on("error", reject).on("message", (message: Outcome | number) => {
        if (typeof message === "number") onProgress?.(message);
        else resolve(message);
      });
    }).finally(() => worker.removeAllListeners("error").removeAllListeners("message"));
    if (outcome.crashed) await this.close();
    return outcome;
  }

  async close(): Promise<void> {
    await this.#worker?.terminate();
    this.#worker = undefined;
  }
}
