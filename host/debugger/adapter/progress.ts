// Shows the controller's long jobs as the editor's progress bars, each of which can cancel its job.
import { effect } from "@preact/signals-core";
import type { Jobs, RunningJob } from "../controller/jobs.js";
import type { Editor } from "./editor.js";

/** A job that ends sooner than this is never shown. */
const INTERVAL_MS = 200;

let lastId = 0;

export class Progress {
  readonly #editor: Editor;
  readonly #shown = new Map<RunningJob, { progressId: string; timer: NodeJS.Timeout; hasStarted?: boolean }>();
  readonly #stopFollowing: () => void;

  constructor(editor: Editor, jobs: Jobs) {
    this.#editor = editor;
    this.#stopFollowing = effect(() => this.#follow(editor.traits.supportsProgressReporting ? jobs.running : []));
  }

  cancel(progressId: string): void {
    for (const [job, bar] of this.#shown) if (bar.progressId === progressId) job.stop.abort();
  }

  dispose(): void {
    this.#stopFollowing();
    this.#follow([]);
  }

  #follow(running: readonly RunningJob[]): void {
    for (const [job, { progressId, timer, hasStarted }] of this.#shown) {
      if (running.includes(job)) continue;
      clearInterval(timer);
      this.#shown.delete(job);
      if (hasStarted) this.#editor.send("progressEnd", { progressId });
    }
    for (const job of running.filter((each) => !this.#shown.has(each))) {
      const bar = { progressId: `job ${++lastId}`, hasStarted: false, timer: setInterval(() => show(), INTERVAL_MS) };
      const show = (): void => {
        const update = { progressId: bar.progressId, percentage: Math.floor(100 * job.done.value) };
        if (bar.hasStarted) this.#editor.send("progressUpdate", update);
        else this.#editor.send("progressStart", { ...update, title: job.label, cancellable: true });
        bar.hasStarted = true;
      };
      this.#shown.set(job, bar);
    }
  }
}
