// A token bucket: an allowance that refills at a steady rate, and holds at most a burst.

export class RateLimit {
  readonly #perSecond: number;
  readonly #burst: number;
  #left: number;
  #time = -Infinity;

  constructor(perSecond: number, burst: number) {
    this.#perSecond = perSecond;
    this.#burst = this.#left = burst;
  }

  /** Spends `amount` at `now`, in milliseconds, and returns whether that was within the allowance. */
  spend(now: number, amount: number): boolean {
    this.#left = Math.min(this.#left + ((now - this.#time) * this.#perSecond) / 1000, this.#burst) - amount;
    this.#time = now;
    return this.#left >= 0;
  }

  /** Spends one, but only if there is one to spend. */
  take(now: number): boolean {
    this.spend(now, 0);
    return this.#left >= 1 && this.spend(now, 1);
  }
}
