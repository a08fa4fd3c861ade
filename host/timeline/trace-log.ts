// The latest lines that a cartridge traced. Older ones are still found by running their frame again.

export interface Trace {
  frame: number;
  text: string;
}

const MAX_SIZE = 2 ** 20;
const LINE_OVERHEAD = 64;

const sizeOf = ({ text }: Trace): number => LINE_OVERHEAD + 2 * text.length;

export class TraceLog {
  /** Oldest first. */
  readonly lines: Trace[] = [];
  /** The bytes that it holds. */
  size = 0;

  add(trace: Trace): void {
    this.lines.push(trace);
    this.size += sizeOf(trace);
    if (this.size <= MAX_SIZE) return;
    // Dropping many at once keeps a cartridge that traces on every frame from shifting the list on every frame.
    let dropped = 0;
    while (this.size > MAX_SIZE * 0.75) this.size -= sizeOf(this.lines[dropped++]);
    this.lines.splice(0, dropped);
  }

  /** A copy without the lines of later frames. */
  upTo(frame: number): TraceLog {
    const copy = new TraceLog();
    for (const trace of this.lines) if (trace.frame <= frame) copy.add(trace);
    return copy;
  }
}
