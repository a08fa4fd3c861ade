// The breakpoints, each with its condition, its hit count and, for a log point, its message.
import { useMemo } from "preact/hooks";
import type { Placement } from "../../inspect/answers.js";
import { useDebugger } from "../context.js";
import { addBreakpoint } from "../controller/breaking.js";
import type { ListedBreakpoint } from "../controller/breakpoints.js";
import { breakpointName, sentence, sitePath } from "../format.js";
import { Hint } from "../parts/panel.js";
import { TextField } from "../parts/text-field.js";

function Row({ breakpoint }: { breakpoint: ListedBreakpoint }) {
  const { controller, inspector, view } = useDebugger();
  const { breakpoints, notices } = controller;
  const { id, isOff, condition = "", count = "", log = "" } = breakpoint;
  const { site, problem } = useMemo<Placement>(
    () =>
      breakpoint.isLost ? { problem: "this build had no such global when it was loaded" } : inspector.place(breakpoint),
    [inspector, breakpoint],
  );
  const name = `${"write" in breakpoint ? "write to " : ""}${breakpointName(breakpoint)}`;
  const cursor = site?.source;

  function setLog(text: string): void {
    breakpoints.change(id, { log: text || undefined });
    const offer = { label: "Show Traces", run: () => controller.view.set({ tab: "Traces" }) };
    if (text && !log) notices.say("This is now a log point. It prints in Traces, and no longer stops.", offer);
  }

  return (
    <li aria-label={name} aria-current={view.stop?.breakpoint?.id === id}>
      <input
        type="checkbox"
        aria-label="On"
        checked={!isOff}
        onChange={() => breakpoints.change(id, { isOff: !isOff })}
      />
      {cursor ? (
        <button type="button" class="link" title={sitePath(site)} onClick={() => controller.view.set({ cursor })}>
          <span class="grow">{name}</span>
        </button>
      ) : (
        <span class="grow" title={name}>
          {name}
        </span>
      )}
      <span data-landmark={`condition ${id}`}>
        <TextField
          label="Condition"
          placeholder="always"
          value={condition}
          onChange={(text) => breakpoints.change(id, { condition: text })}
        />
      </span>
      <TextField
        label="Hit count, such as 5, >= 5 or % 5"
        placeholder="all"
        value={count}
        onChange={(text) => breakpoints.change(id, { count: text })}
      />
      <TextField label="Message to log in place of stopping" placeholder="x is {x}" value={log} onChange={setLog} />
      <button type="button" class="link remove" aria-label="Remove" onClick={() => breakpoints.remove(id)}>
        ×
      </button>
      {problem && <p class="problem">{sentence(problem)} It is passed over.</p>}
    </li>
  );
}

export function Breakpoints() {
  const { controller, openFile } = useDebugger();
  const { all } = controller.breakpoints;

  function add(text: string): boolean {
    const problem = addBreakpoint(controller, text, openFile.current);
    if (problem) controller.notices.say(problem);
    return !problem;
  }

  return (
    <>
      <div class="tools wide">
        <TextField label="Add a breakpoint" placeholder="Add one: a function, a line, or file:line" onChange={add} />
      </div>
      {all.length === 0 ? (
        <Hint>
          Click a line’s number in Source to stop there. A breakpoint applies to the whole recording, past and future.
        </Hint>
      ) : (
        <ul class="breakpoints">
          <li class="titles" aria-hidden="true">
            <span />
            <span>Where</span>
            <span>Condition</span>
            <span>Hits</span>
            <span>Log instead</span>
          </li>
          {all.map((breakpoint) => (
            <Row key={breakpoint.id} breakpoint={breakpoint} />
          ))}
        </ul>
      )}
    </>
  );
}
