// The way out to the terminal, which may be a slow network. Writing never blocks, and says when to hold back.
import type { Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";

/** A terminal answers this once it has drawn all that came before. SSH alone would buffer megabytes of old frames. */
const STATUS_REQUEST = "\x1b[5n";
/** How much may be on its way before pictures are dropped, in characters. */
const WINDOW = 8192;
/** An answer that takes longer, in milliseconds, is taken as lost. */
const PATIENCE = 3000;
/** How long to wait for a terminal that has yet to answer anything. */
const FIRST_PATIENCE = 300;

export class Link {
  readonly #stream: Writable;
  /** The length of each write that the terminal has not answered. */
  readonly #unanswered: number[] = [];
  #hasAnswered = false;
  /** When the terminal last answered, or had nothing to answer. */
  #heardAt = 0;

  constructor(stream: Writable) {
    this.#stream = stream;
  }

  get isBusy(): boolean {
    if (performance.now() - this.#heardAt > PATIENCE) this.#unanswered.length = 0;
    const onItsWay = this.#hasAnswered ? this.#unanswered.reduce((sum, length) => sum + length, 0) : 0;
    return this.#stream.writableLength > 0 || onItsWay > WINDOW;
  }

  write(text: string): void {
    if (this.#unanswered.length === 0) this.#heardAt = performance.now();
    this.#unanswered.push(text.length);
    this.#stream.write(text + STATUS_REQUEST);
  }

  onAnswer(): void {
    this.#hasAnswered = true;
    this.#heardAt = performance.now();
    this.#unanswered.shift();
  }

  /** Waits until the terminal has caught up, so that none of its reports is left for the shell to read. */
  async drain(): Promise<void> {
    const start = performance.now();
    while (!this.#stream.errored && (this.#unanswered.length > 0 || this.#stream.writableLength > 0)) {
      const isAlive = this.#hasAnswered || this.#stream.writableLength > 0;
      if (performance.now() - Math.max(start, this.#heardAt) > (isAlive ? PATIENCE : FIRST_PATIENCE)) return;
      await sleep(5);
    }
  }
}
