// Builds a game again and again in one thread. So the compiler stays warm, a server stays responsive meanwhile,
// and a crash of the compiler is only a failed build.
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { Build } from "./compile.js";
import type { Problem } from "./problems.js";
import type { Stamps } from "./stamps.js";

export interface Job {
  folder: string;
  debug: boolean;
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

  /** One at a time. */
  async build(): Promise<Outcome> {
    // Setting `stderr` keeps the compiler's own stack traces off the terminal.
    this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { stderr: true });
    this.#worker.postMessage(this.#job);
    const [outcome] = (await once(this.#worker, "message")) as [Outcome];
    if (outcome.crashed) await this.close();
    return outcome;
  }

  async close(): Promise<void> {
    await this.#worker?.terminate();
    this.#worker = undefined;
  }
}
