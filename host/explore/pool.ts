// Shares the jobs of a round among threads, and gives back their results in the order of the jobs.
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { Executor } from "./executor.js";
import type { Job, ResultOf, Setup } from "./job.js";

type Thread = <Kind extends Job>(job: Kind) => Promise<ResultOf<Kind>>;

/** A worker's stack is by default four times the main thread's, and a recursion must overflow as it does in play. */
const STACK_MEGABYTES = 1.2;

function threadOf(worker: Worker): Thread {
  const waiting: { resolve(result: never): void; reject(error: unknown): void }[] = [];
  let failure: unknown;
  worker.on("message", (result) => waiting.shift()?.resolve(result as never));
  worker.on("error", (error) => {
    failure = error;
    for (const { reject } of waiting.splice(0)) reject(error);
  });
  return (job) =>
    new Promise((resolve, reject) => {
      if (failure) return reject(failure);
      waiting.push({ resolve, reject });
      worker.postMessage(job);
    });
}

export class Pool {
  readonly #workers: Worker[];
  readonly #queues: Thread[];

  /** With one thread, the jobs run on this one. */
  constructor(setup: Setup, threads: number) {
    const options = { workerData: setup, resourceLimits: { stackSizeMb: STACK_MEGABYTES } };
    this.#workers = Array.from(
      { length: threads > 1 ? threads : 0 },
      () => new Worker(new URL("worker.js", import.meta.url), options),
    );
    this.#queues = this.#workers.map(threadOf);
    if (threads > 1) return;
    const executor = new Executor(setup);
    this.#queues.push((job) => setImmediate().then(() => executor.run(job)));
  }

  /** It begins no job once `isOver`, and so may give fewer results than there are jobs. */
  async run<Kind extends Job>(jobs: Kind[], isOver = (): boolean => false): Promise<ResultOf<Kind>[]> {
    const results: ResultOf<Kind>[] = [];
    let next = 0;
    const work = async (thread: Thread): Promise<void> => {
      while (next < jobs.length && !isOver()) {
        const index = next++;
        results[index] = await thread(jobs[index]);
      }
    };
    // A second job in each thread's queue keeps it busy while its answer travels. Long jobs must not wait in one.
    const isQueued = this.#workers.length > 0 && jobs[0]?.kind === "play";
    await Promise.all([...this.#queues, ...(isQueued ? this.#queues : [])].map(work));
    return results;
  }

  async close(): Promise<void> {
    await Promise.all(this.#workers.map((worker) => worker.terminate()));
  }
}
