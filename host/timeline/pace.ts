// How long work shares its thread, reports its progress and is cancelled.

export interface WorkOptions {
  /** Cancels the work, which then rejects with the signal's reason and has changed nothing. */
  signal?: AbortSignal;
  /** Hears the part that is done, from 0 to 1, about every 10 ms. */
  onProgress?: (done: number) => void;
}

/** Work calls this between frames with the part that is done. It returns a promise to pause, and throws to cancel. */
export type Pace = (done: number) => void | Promise<void>;

const SLICE_MS = 10;

/** A timer would wait at least 4 ms, and a whole second in a hidden tab. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(undefined);
  });
}

/** Work that nobody can cancel or watch needs no pace, and runs without a pause. */
export function paceOf({ signal, onProgress }: WorkOptions = {}): Pace | undefined {
  signal?.throwIfAborted();
  if (!signal && !onProgress) return undefined;
  let sliceEnd = Date.now() + SLICE_MS;
  return (done) => {
    signal?.throwIfAborted();
    if (Date.now() < sliceEnd) return;
    onProgress?.(done);
    return nextTask().then(() => {
      signal?.throwIfAborted();
      sliceEnd = Date.now() + SLICE_MS;
    });
  };
}

/** For a stage of some work that should hold the progress where it is. */
export const heldAt = (pace: Pace | undefined, done: number): Pace | undefined => pace && (() => pace(done));
