// What the frames around this one cost, and the functions that spent this one's fuel.
import type { FunctionCost } from "../../inspect/answers.js";
import { type ShownState, useDebugger } from "../context.js";
import { grouped, sitePath } from "../format.js";
import { CostGraph, peakOf, useBars } from "../parts/cost-graph.js";
import { dragAcross } from "../parts/drag.js";
import { List } from "../parts/list.js";
import { Hint } from "../parts/panel.js";

/** The graph turns by pages, so that it stands still under the pointer. */
const PAGE_FRAMES = 240;

function Functions({ functions, total }: { functions: FunctionCost[]; total: number }) {
  const { controller, view } = useDebugger();
  const selected = functions.findIndex(({ site }) => site === view.place?.location.site);
  const select = ({ site, code, drawing }: FunctionCost) =>
    controller.view.set({
      place: { location: { site, stack: [site] }, reason: `spent ${grouped(code + drawing)} fuel` },
    });
  return (
    <>
      <div class="row titles">
        <span class="grow">Function</span>
        {["Calls", "Code", "Drawing", "With callees"].map((title) => (
          <span key={title} class="figure">
            {title}
          </span>
        ))}
      </div>
      <List
        label="Functions, dearest first"
        items={functions}
        selected={selected < 0 ? undefined : selected}
        onSelect={select}
        row={(each) => (
          <>
            <span class="bar" style={{ "--part": (each.code + each.drawing) / total }} />
            <span class="grow" title={sitePath(each.site)}>
              {each.site.function}
            </span>
            {[each.calls, each.code, each.drawing, each.total].map((figure, column) => (
              <span key={column} class={figure === 0 ? "figure dim" : "figure"}>
                {grouped(figure)}
              </span>
            ))}
          </>
        )}
      />
    </>
  );
}

export function Cost({ state: { frame, cost } }: { state: ShownState }) {
  const { controller, recording, detail } = useDebugger();
  const from = Math.floor(Math.max(frame, 0) / PAGE_FRAMES) * PAGE_FRAMES;
  const bars = useBars(recording, from, PAGE_FRAMES, 1);
  const seek = (across: number) =>
    controller.transport.seek(from + Math.min(Math.floor(across * PAGE_FRAMES), PAGE_FRAMES - 1));
  return (
    <>
      <div class="costs">
        <dl aria-label="Fuel spent in this frame">
          <dt>Fuel</dt>
          <dd>{grouped(cost.code + cost.drawing)}</dd>
          <dt class="drawing">drawing</dt>
          <dd>{grouped(cost.drawing)}</dd>
          <dt class="code">code</dt>
          <dd>{grouped(cost.code)}</dd>
        </dl>
        <div class="plot" {...dragAcross(seek)}>
          <CostGraph bars={bars} />
          <div class="playhead" style={{ left: `${((frame - from + 0.5) / PAGE_FRAMES) * 100}%` }} />
          <span class="caption">
            frames {from}–{from + PAGE_FRAMES - 1}, peak about {grouped(Number(peakOf(bars).toPrecision(2)))}
          </span>
        </div>
      </div>
      {detail.value ? (
        <Functions functions={detail.value.functions} total={Math.max(cost.code + cost.drawing, 1)} />
      ) : (
        <Hint>{!detail.isBusy && "Pause to see which functions spent it."}</Hint>
      )}
    </>
  );
}
