// The cost of a run of frames, as bars: the game's code below, and drawing on top of it.
import { useMemo } from "preact/hooks";
import type { Cost } from "../../timeline/cost-log.js";
import type { Recording } from "../../timeline/recording.js";
import { range } from "../format.js";

const total = ({ code, drawing }: Cost): number => code + drawing;

/** `count` bars of `each` frames from `from` on. A bar is its dearest frame, so that no spike is lost. */
export function useBars(recording: Recording, from: number, count: number, each: number): Cost[] {
  return useMemo(
    () =>
      range(0, count).map((bar) => {
        let dearest = { code: 0, drawing: 0 };
        for (let frame = from + bar * each; frame < from + (bar + 1) * each; frame++) {
          const cost = recording.costAt(frame);
          if (total(cost) > total(dearest)) dearest = cost;
        }
        return dearest;
      }),
    [recording, recording.played, from, count, each],
  );
}

export const peakOf = (bars: Cost[]): number => Math.max(1, ...bars.map(total));

/** `span` is how many bars the whole width stands for. */
export function CostGraph({ bars, span = bars.length }: { bars: Cost[]; span?: number }) {
  const peak = peakOf(bars);
  const outline = (height: (cost: Cost) => number) =>
    `M0 100${bars.map((cost) => `V${(100 - (100 * height(cost)) / peak).toFixed(1)}h1`).join("")}V100z`;
  return (
    <svg class="graph" viewBox={`0 0 ${Math.max(span, 1)} 100`} preserveAspectRatio="none" aria-hidden="true">
      <path class="drawing" d={outline(total)} />
      <path class="code" d={outline(({ code }) => code)} />
    </svg>
  );
}
