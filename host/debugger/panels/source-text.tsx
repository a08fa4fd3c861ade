// One file in Source, with its breakpoints and the lines that ran in this frame.
import { useMemo } from "preact/hooks";
import { SETTLE_MS, useAnswer, useDebugger } from "../context.js";
import { breakpointAt, lineOf, toggleBreakpoint } from "../controller/breaking.js";
import type { ListedBreakpoint } from "../controller/breakpoints.js";
import { focusOn } from "../focus.js";
import { Code } from "../parts/code.js";
import { SourceHover } from "./source-hover.js";

function markOf({ isOff, log, condition, count }: ListedBreakpoint): string {
  const kind = log !== undefined ? "logs" : condition || count ? "tests" : "";
  return `breaks ${kind} ${isOff ? "off" : ""}`;
}

export function SourceText({ file, text, line }: { file: string; text: string; line?: number }) {
  const { controller, inspector, view, frame } = useDebugger();
  const { all } = controller.breakpoints;
  const runs = useAnswer(
    controller,
    controller.transport.mode === "paused" && ((asked, options) => asked.linesRun(frame, options)),
    [frame],
    SETTLE_MS,
  );
  const marks = useMemo(() => {
    const placed = all.map((breakpoint) => [lineOf(inspector, breakpoint), markOf(breakpoint)] as const);
    return new Map(placed.flatMap(([at, mark]) => (at?.file === file ? [[at.line, mark]] : [])));
  }, [inspector, all, file]);

  function onGutter(clicked: number, isEditing: boolean): void {
    const at = { file, line: clicked };
    if (!isEditing) toggleBreakpoint(controller, at);
    const breakpoint = isEditing && breakpointAt(controller, at);
    if (!breakpoint) return;
    controller.view.set({ tab: "Breakpoints" });
    focusOn(`condition ${breakpoint.id}`);
  }

  return (
    <SourceHover file={file}>
      <Code
        key={file}
        text={text}
        line={line}
        cursor={view.cursor?.line}
        runs={runs.value?.get(file)}
        marks={marks}
        onCursor={(to) => controller.view.set({ cursor: { file, line: to } })}
        onGutter={onGutter}
      />
    </SourceHover>
  );
}
