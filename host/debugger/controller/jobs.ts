// The long work that the user has asked for, each piece with its progress and a way to cancel it.
import { type Signal, signal } from "@preact/signals-core";
import type { WorkOptions } from "../../timeline/pace.js";
import type { Notices } from "./notices.js";

export interface RunningJob {
  label: string;
  /** From 0 to 1. */
  done: Signal<number>;
  stop: AbortController;
}

export class Jobs {
  readonly #running = signal<readonly RunningJob[]>([]);
  readonly #notices: Notices;

  constructor(notices: Notices) {
    this.#notices = notices;
  }

  /** Oldest first. */
  get running(): readonly RunningJob[] {
    return this.#running.value;
  }

  /** Resolves to whether `work` finished. If it fails, the user is told why. `stop` cancels this job alone. */
  async run(
    label: string,
    work: (options: WorkOptions) => Promise<unknown>,
    stop = new AbortController(),
  ): Promise<boolean> {
    const job = { label, done: signal(0), stop };
    this.#running.value = [...this.running, job];
    const onProgress = (done: number): void => {
      job.done.value = done;
    };
    try {
      await work({ signal: stop.signal, onProgress });
      return true;
    } catch (error) {
      if (!stop.signal.aborted) this.#notices.report(error);
      return false;
    } finally {
      this.#running.value = this.running.filter((other) => other !== job);
    }
  }

  cancel(): void {
    for (const { stop } of this.running) stop.abort();
  }
}
