// A progress bar on standard error. It appears only on a terminal, and only once the work has proved to be long.

/** Hears the part of some work that is done, from 0 to 1. */
type OnProgress = (done: number) => void;

const FIRST_MS = 400;
const EVERY_MS = 100;
const WIDTH = 24;
const ERASE_LINE = "\r\x1b[K";

let isShown = false;

/** Call it before printing anything while work is under way. */
export function clearProgress(): void {
  if (isShown) process.stderr.write(ERASE_LINE);
  isShown = false;
}

/** Replaces the line of progress on a terminal. */
export function showProgress(line: string): void {
  process.stderr.write(ERASE_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
  isShown = true;
}

function barFor(label: string): OnProgress {
  let due = performance.now() + FIRST_MS;
  return (done) => {
    const now = performance.now();
    if (now < due) return;
    due = now + EVERY_MS;
    const bar = "#".repeat(Math.floor(done * WIDTH)).padEnd(WIDTH, "-");
    showProgress(`${label} [${bar}] ${Math.floor(done * 100)}%`);
  };
}

export async function withProgress<Result>(
  label: string,
  work: (onProgress?: OnProgress) => Promise<Result>,
): Promise<Result> {
  try {
    return await work(process.stderr.isTTY ? barFor(label) : undefined);
  } finally {
    clearProgress();
  }
}
