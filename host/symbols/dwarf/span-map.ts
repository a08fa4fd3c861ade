// Finds what covers an offset, among spans that may nest.
import { lastWhere } from "../../arrays.js";
import type { Span } from "../../wasm/module.js";

export class SpanMap<Item> {
  /** In order. Each holds until the next. */
  readonly #changes: { offset: number; item?: Item }[] = [];

  /** Where spans overlap, the one that starts last counts. Of two that start together, the later in the list does. */
  constructor(spans: (Span & { item: Item })[]) {
    const open: typeof spans = [];
    const closeUpTo = (offset: number): void => {
      for (let last = open.at(-1); last && last.end <= offset; last = open.at(-1)) {
        while (open.length > 0 && open[open.length - 1].end <= last.end) open.pop();
        this.#changes.push({ offset: last.end, item: open.at(-1)?.item });
      }
    };
    for (const span of spans.toSorted((a, b) => a.start - b.start)) {
      closeUpTo(span.start);
      open.push(span);
      this.#changes.push({ offset: span.start, item: span.item });
    }
    closeUpTo(Number.POSITIVE_INFINITY);
  }

  at(offset: number): Item | undefined {
    return this.#changes[lastWhere(this.#changes, (change) => change.offset <= offset)]?.item;
  }
}
