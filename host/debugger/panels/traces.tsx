// The lines that the game has traced, and those that log points print. Selecting one goes to its frame or its moment.
import { useMemo, useState } from "preact/hooks";
import { compareMoments, type Moment } from "../../timeline/moment.js";
import { asLongJob, type ShownState, useAnswer, useDebugger } from "../context.js";
import { goToMoment } from "../controller/selecting.js";
import { breakpointName, frameName, grouped } from "../format.js";
import { List } from "../parts/list.js";
import { Hint } from "../parts/panel.js";

interface Line extends Moment {
  text: string;
  /** The log point that printed it. */
  where?: string;
}

function useLog() {
  const { controller, recording } = useDebugger();
  const { logging } = controller.breakpoints;
  const ask = asLongJob(controller, "Running the log points", async (inspector, options) => {
    const { entries, complete } = await inspector.log(logging, options);
    const names = logging.map(breakpointName);
    const lines = entries.map(({ moment, text, breakpoint }): Line => ({ ...moment, text, where: names[breakpoint] }));
    return { lines, complete };
  });
  return useAnswer(controller, logging.length > 0 && ask, [JSON.stringify(logging), recording.last]);
}

export function Traces({ state: { frame, traces: own } }: { state: ShownState }) {
  const { controller, recording, step } = useDebugger();
  const { transport } = controller;
  const [chosen, choose] = useState<Line>();
  const log = useLog();
  const { lines: traced } = recording.traces;
  // The timeline keeps only the latest, so a frame before those brings its own.
  const forgotten = own.length > 0 && frame < (traced[0]?.frame ?? Infinity) && own;
  const lines = useMemo<Line[]>(
    () =>
      [...(forgotten || []).map((text) => ({ frame, text })), ...traced, ...(log.value?.lines ?? [])].sort(
        compareMoments,
      ),
    [forgotten, traced, traced.at(-1), log.value],
  );
  if (lines.length === 0) {
    return (
      <Hint>
        {!log.isBusy && (
          <>
            Nothing has been traced. Each line that the game gives to <code>trace</code>, or that a log point prints,
            shows here as a link to its frame.
          </>
        )}
      </Hint>
    );
  }

  const isPast = (line: Line) => compareMoments(line, { frame, step }) <= 0;
  const latest = lines.findLastIndex(isPast);
  const isStill = chosen && transport.mode === "paused" && chosen.frame === transport.target;
  const kept = isStill && chosen.step === step ? lines.indexOf(chosen) : -1;

  function select(line: Line): void {
    choose(line);
    if (line.where) void goToMoment(controller, { frame: line.frame, step: line.step }, `logged ${line.text}`);
    else void transport.seek(line.frame);
  }

  return (
    <>
      <List
        label="Traces"
        items={lines}
        selected={kept >= 0 ? kept : lines[latest]?.frame === frame ? latest : undefined}
        shown={Math.max(latest, 0)}
        onSelect={select}
        row={(line) => (
          <>
            <span class="link frame">{frameName(line.frame)}</span>
            <span class={isPast(line) ? "grow" : "grow dim"} title={line.text}>
              {line.text}
            </span>
            {line.where && <span class="where">{line.where}</span>}
          </>
        )}
      />
      {log.value?.complete === false && (
        <p class="row dim">The log points stop at {grouped(log.value.lines.length)} lines. Give them a condition.</p>
      )}
    </>
  );
}
