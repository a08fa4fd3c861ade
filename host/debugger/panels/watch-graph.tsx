// The selected number at the end of every frame, drawn along the timeline.
import type { Graph } from "../../inspect/answers.js";
import { ExpressionError } from "../../symbols/expressions/expression.js";
import { asLongJob, SETTLE_MS, useAnswer, useDebugger } from "../context.js";
import type { Watched } from "../controller/view.js";

/** What reads the value between frames. An address, or a value that was reached through a local, is read by its place. */
function expressionOf({ expression, target, usesLocals, isLocal }: Watched): string | undefined {
  if (expression !== undefined && !usesLocals) return expression;
  if (isLocal || !target || "global" in target) return undefined;
  return `${target.type ?? `u${8 * (target.size ?? 1)}`}[${target.address}]`;
}

/** Each bucket is a level step, joined to the one before unless the value had none there. */
function outline({ min, max }: Graph, low: number, high: number): string {
  const y = (value: number) => (high === low ? 50 : (100 * (high - value)) / (high - low)).toFixed(1);
  const isKnown = (bucket: number) => Number.isFinite(min[bucket]) && Number.isFinite(max[bucket]);
  const draw = (least: number, bucket: number) =>
    isKnown(bucket) ? `${isKnown(bucket - 1) ? "L" : "M"}${bucket} ${y(least)}V${y(max[bucket])}h1` : "";
  return min.map(draw).join("");
}

const short = (value: number): number => (Number.isInteger(value) ? value : Number(value.toPrecision(4)));

export function WatchGraph() {
  const { controller, recording, watched } = useDebugger();
  const expression = watched && expressionOf(watched);
  const ask = asLongJob(controller, `Drawing ${watched?.name}`, async (inspector, options) => {
    try {
      return { expression, graph: await inspector.graph(expression as string, options) };
    } catch (error) {
      if (error instanceof ExpressionError) return undefined;
      throw error;
    }
  });
  const { value } = useAnswer(controller, expression !== undefined && ask, [expression, recording.last], SETTLE_MS);
  if (!value || value.expression !== expression) return null;
  const { graph } = value;
  const known = [...graph.min, ...graph.max].filter(Number.isFinite);
  if (known.length === 0) return null;

  const [low, high] = [Math.min(...known), Math.max(...known)];
  const caption = `${watched?.name}: ${low === high ? `always ${short(low)}` : `${short(low)} to ${short(high)}`}`;
  // A frame's value holds from its own place on the timeline, which is one after the recording's start.
  const [left, width] = [-1, Math.max(recording.last - recording.start, 1)].map(
    (frames) => frames / graph.framesPerBucket,
  );
  return (
    <>
      <svg class="values" viewBox={`${left} -4 ${width} 108`} preserveAspectRatio="none" aria-hidden="true">
        <path d={outline(graph, low, high)} />
      </svg>
      <span class="range">{caption}</span>
    </>
  );
}
