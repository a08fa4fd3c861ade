// An expression's number at the end of every frame, for a graph. Asked again after the recording has grown, it runs only
// the new frames. When its buckets are full it joins them in pairs, so it stays small however long the game is.
import { compileExpression, type Expression, ExpressionError } from "../symbols/expressions/expression.js";
import type { Cursor } from "../timeline/cursor.js";
import { heldAt, type Pace } from "../timeline/pace.js";
import type { Graph } from "./answers.js";
import type { Investigation } from "./investigation.js";
import { Turns } from "./turns.js";
import { stoppedOf, storeOf } from "./variables.js";

const MAX_BUCKETS = 1024;

/** NaN stands for no value, so it gives way to any other. */
const ignoringNaN = (choose: (a: number, b: number) => number) => (a: number, b: number) =>
  Number.isNaN(a) ? b : Number.isNaN(b) ? a : choose(a, b);
const [least, most] = [Math.min, Math.max].map(ignoringNaN);

const inPairs = (numbers: number[], join: (a: number, b: number) => number): number[] =>
  Array.from({ length: numbers.length / 2 }, (_, pair) => join(numbers[2 * pair], numbers[2 * pair + 1]));

export class Plot {
  readonly #investigation: Investigation;
  readonly #expression: Expression;
  readonly #turns = new Turns();
  readonly #graph: Graph;

  /** Throws an `ExpressionError` for an expression that makes no sense against the globals. */
  constructor(investigation: Investigation, expression: string) {
    const from = investigation.recording.start + 1;
    this.#investigation = investigation;
    this.#expression = compileExpression(expression, investigation.debugInfo);
    this.#graph = { from, to: from - 1, framesPerBucket: 1, min: [], max: [] };
  }

  read(pace?: Pace): Promise<Graph> {
    const { recording, replayer } = this.#investigation;
    const graph = this.#graph;
    return this.#turns.take(async () => {
      const [from, to] = [graph.to, recording.last];
      const extend = (cursor: Cursor): Promise<void> =>
        cursor.runTo(to, () => {
          this.#add(this.#numberAt(cursor));
          return pace?.((cursor.frame - from) / (to - from));
        });
      if (from < to) await replayer.after(from, extend, heldAt(pace, 0));
      return { ...graph, min: [...graph.min], max: [...graph.max] };
    });
  }

  #numberAt(cursor: Cursor): number {
    try {
      return this.#expression.number(stoppedOf(this.#investigation.cartridge, storeOf(cursor)));
    } catch (error) {
      // A pointer may be null for part of a game.
      if (error instanceof ExpressionError) return Number.NaN;
      throw error;
    }
  }

  #add(value: number): void {
    const graph = this.#graph;
    const index = ++graph.to - graph.from;
    if (index === MAX_BUCKETS * graph.framesPerBucket) {
      graph.framesPerBucket *= 2;
      [graph.min, graph.max] = [inPairs(graph.min, least), inPairs(graph.max, most)];
    }
    const bucket = Math.floor(index / graph.framesPerBucket);
    graph.min[bucket] = least(graph.min[bucket] ?? value, value);
    graph.max[bucket] = most(graph.max[bucket] ?? value, value);
  }
}
