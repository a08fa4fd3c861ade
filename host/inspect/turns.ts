// Lets jobs that share one machine overlap, by running them one at a time.

export class Turns {
  #last: Promise<unknown> = Promise.resolve();

  take<Result>(job: () => Promise<Result>): Promise<Result> {
    const result = this.#last.then(job);
    // The caller hears of a failure. The next job only waits for it.
    this.#last = result.catch(() => {});
    return result;
  }
}
