// A thread of the pool. It answers jobs in the order in which they come.
import { parentPort, workerData } from "node:worker_threads";
import { Executor } from "./executor.js";
import type { Job } from "./job.js";

const executor = new Executor(workerData);
let queue = Promise.resolve();
parentPort?.on("message", (job: Job) => {
  queue = queue.then(async () => parentPort?.postMessage(await executor.run(job)));
});
