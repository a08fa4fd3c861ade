// The lines that the game has traced. Selecting one goes to its frame.
import { useState } from "preact/hooks";
import type { FrameState } from "../../inspect/answers.js";
import type { Trace } from "../../timeline/trace-log.js";
import { useDebugger } from "../context.js";
import { frameName } from "../format.js";
import { List } from "../parts/list.js";
import { Hint } from "../parts/panel.js";

export function Traces({ state: { frame, traces: own } }: { state: FrameState }) {
  const { controller, recording } = useDebugger();
  const { transport } = controller;
  const [chosen, choose] = useState<Trace>();
  // The timeline keeps only the latest, so a frame before those brings its own.
  const isForgotten = own.length > 0 && frame < (recording.traces.lines[0]?.frame ?? Infinity);
  const traces = isForgotten
    ? [...own.map((text) => ({ frame, text })), ...recording.traces.lines]
    : recording.traces.lines;
  if (traces.length === 0) {
    return (
      <Hint>
        Nothing has been traced. Each line that the game gives to <code>trace</code> shows here, as a link to its frame.
      </Hint>
    );
  }

  const latest = traces.findLastIndex((trace) => trace.frame <= frame);
  const kept = chosen && transport.mode === "paused" && chosen.frame === transport.target ? traces.indexOf(chosen) : -1;
  return (
    <List
      label="Traces"
      items={traces}
      selected={kept >= 0 ? kept : traces[latest]?.frame === frame ? latest : undefined}
      shown={Math.max(latest, 0)}
      onSelect={(trace) => {
        choose(trace);
        transport.seek(trace.frame);
      }}
      row={(trace) => (
        <>
          <span class="link frame">{frameName(trace.frame)}</span>
          <span class={trace.frame > frame ? "grow dim" : "grow"} title={trace.text}>
            {trace.text}
          </span>
        </>
      )}
    />
  );
}
