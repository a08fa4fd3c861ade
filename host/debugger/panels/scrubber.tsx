// The whole recording on one line, over a graph of its cost. Drag to seek, or with Shift to mark a stretch.
import { useRef } from "preact/hooks";
import { FRAME_RATE } from "../../../assembly/abi.js";
import { useDebugger } from "../context.js";
import { stretchOf } from "../controller/exports.js";
import { clock, frameName, range } from "../format.js";
import { onKeys } from "../keyboard.js";
import { CostGraph, useBars } from "../parts/cost-graph.js";
import { dragAcross } from "../parts/drag.js";
import { WatchGraph } from "./watch-graph.js";

const MAX_BARS = 800;
const MAX_TICKS = 14;
const TICK_SECONDS = [1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600];

export function Scrubber() {
  const { controller, recording, view, frame: shownFrame } = useDebugger();
  const { transport } = controller;
  const { start, last, crash } = recording;
  const stretch = view.stretch && stretchOf(controller);
  const length = Math.max(last - start, 1);
  const at = (frame: number) => `${((frame - start) / length) * 100}%`;

  const each = Math.ceil(length / MAX_BARS);
  const bars = useBars(recording, start + 1, Math.ceil(length / each), each);
  const tick = FRAME_RATE * (TICK_SECONDS.find((seconds) => length / (seconds * FRAME_RATE) <= MAX_TICKS) ?? 3600);
  const ticks = range(Math.ceil(start / tick), Math.ceil((last - length / 30) / tick)).map((index) => index * tick);
  const traced = new Set(recording.traces.lines.map(({ frame }) => Math.round(((frame - start) / length) * MAX_BARS)));

  const anchor = useRef(0);
  const drag = dragAcross((across, { type, shiftKey }) => {
    const frame = start + Math.round(across * (last - start));
    if (type === "pointerdown") anchor.current = frame;
    if (shiftKey)
      controller.view.set({ stretch: { from: Math.min(anchor.current, frame), to: Math.max(anchor.current, frame) } });
    if (frame !== transport.target || transport.mode !== "paused") transport.seek(frame);
  });
  const leap = (sign: number) => () => transport.step(sign * Math.ceil(length / 10));

  return (
    <div
      class="scrubber"
      role="slider"
      tabIndex={0}
      aria-label="Timeline"
      aria-valuemin={start}
      aria-valuemax={last}
      aria-valuenow={shownFrame}
      aria-valuetext={frameName(shownFrame)}
      onKeyDown={onKeys({ PageUp: leap(1), PageDown: leap(-1) })}
      {...drag}
    >
      <CostGraph bars={bars} span={length / each} />
      <WatchGraph />
      <svg class="traced" viewBox={`0 0 ${MAX_BARS} 1`} preserveAspectRatio="none" aria-hidden="true">
        <path d={[...traced].map((bar) => `M${bar - 0.75} 0h1.5v1h-1.5z`).join("")} />
      </svg>
      {ticks.map((frame) => (
        <span key={frame} class="tick" style={{ left: at(frame) }}>
          {clock(frame, 0)}
        </span>
      ))}
      {stretch && <div class="stretch" style={{ left: at(stretch.from), right: `calc(100% - ${at(stretch.to)})` }} />}
      {crash && <div class="crashed" style={{ left: at(crash.frame) }} title="The game crashed here" />}
      <Playhead />
    </div>
  );
}

function Playhead() {
  const { controller } = useDebugger();
  const { start, last } = controller.shown.live.recording;
  return (
    <div
      class="playhead"
      style={{ left: `${((controller.transport.target - start) / Math.max(last - start, 1)) * 100}%` }}
    />
  );
}
