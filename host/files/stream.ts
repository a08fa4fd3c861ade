// Writes to a pipe, a device or standard output.
import { closeSync, openSync, writeSync } from "node:fs";
import type { Place } from "./place.js";
import { writing } from "./write-error.js";

const FULL_PIPE_WAIT_MS = 2;

/** Node may have set standard output not to block, and then a full pipe refuses a write until its reader catches up. */
function writeSome(descriptor: number, bytes: Uint8Array): number {
  try {
    return writeSync(descriptor, bytes);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, FULL_PIPE_WAIT_MS);
    return 0;
  }
}

export class Stream {
  readonly #place: Place;
  #opened?: number;

  constructor(place: Place) {
    this.#place = place;
  }

  write(bytes: Uint8Array): void {
    const { path, descriptor } = this.#place;
    writing(path, () => {
      if (descriptor === undefined) this.#opened ??= openSync(path, "w");
      for (let done = 0; done < bytes.length; ) {
        done += writeSome((descriptor ?? this.#opened) as number, bytes.subarray(done));
      }
    });
  }

  /** Writes `content` as the last of it. */
  end(content: string | Uint8Array | Iterable<Uint8Array> = []): void {
    const isWhole = typeof content === "string" || content instanceof Uint8Array;
    for (const piece of isWhole ? [Buffer.from(content)] : content) this.write(piece);
    if (this.#opened !== undefined) closeSync(this.#opened);
  }
}
