// The functions that are running at this moment, innermost first, each with its arguments and locals.
import { useMemo, useState } from "preact/hooks";
import type { MomentState, StackFrame } from "../../inspect/answers.js";
import { isOwn } from "../../inspect/stepping/lines.js";
import { COMMANDS } from "../commands.js";
import { useDebugger } from "../context.js";
import { goToMoment } from "../controller/selecting.js";
import { AT_OWN_LINE } from "../controller/view.js";
import { watchValue } from "../controller/watching.js";
import { counted, siteName, sitePath } from "../format.js";
import { Key } from "../parts/controls.js";
import { Hint } from "../parts/panel.js";
import { Tree } from "../parts/tree.js";
import { type ValueRow, ValueText, valueRows } from "../parts/values.js";
import { shownPlace } from "../shown-place.js";

interface StackRow extends ValueRow {
  /** The index of its function in the stack. */
  index: number;
  frame?: StackFrame;
  /** For the row that stands for a run of library functions: how many they are. */
  folded?: number;
}

/** A shorter run of library functions is listed whole. */
const MIN_FOLD = 3;

function frameRows(stack: StackFrame[], index: number, toggled: ReadonlySet<string>, depth: number): StackRow[] {
  const frame = stack[index];
  const key = `stack ${stack.length - index} ${frame.site.function}`;
  const variables = frame.variables();
  // The game's own functions begin open.
  const isOpen = variables.length > 0 ? isOwn(frame) !== toggled.has(key) : undefined;
  const values = isOpen ? variables.flatMap((each) => valueRows(each, `${key} ${each.name}`, toggled, depth + 1)) : [];
  return [{ key, depth, isOpen, frame }, ...values].map((row) => ({ ...row, index }));
}

function stackRows({ stack }: MomentState, toggled: ReadonlySet<string>, selected: number): StackRow[] {
  const rows: StackRow[][] = [];
  for (let index = 0; index < stack.length; ) {
    const run = stack.slice(index).findIndex(isOwn);
    const [isFolded, key] = [run >= MIN_FOLD, `library under ${stack.length - index - run}`];
    const isOpen = !isFolded || toggled.has(key);
    if (isFolded) rows.push([{ key, depth: 0, isOpen, index, folded: run }]);
    for (const end = index + Math.max(run, 1); index < end; index++) {
      if (isOpen || index === selected) rows.push(frameRows(stack, index, toggled, Number(isFolded)));
    }
  }
  return rows.flat();
}

function StackText({ row }: { row: StackRow }) {
  if (row.folded) return <span class="grow dim">{counted(row.folded, "library function")}</span>;
  if (!row.frame) return <ValueText row={row} />;
  const { site, isInlined } = row.frame;
  return (
    <>
      <span class="grow" title={sitePath(site)}>
        <b class={isOwn(row.frame) ? "draws" : "dim"}>{site.function}</b>{" "}
        {isInlined && <span class="type">inlined</span>}
      </span>
      <span class="where" title={sitePath(site)}>
        {site.source && siteName(site)}
      </span>
    </>
  );
}

function NoStack() {
  const context = useDebugger();
  const { moment, reason = "" } = shownPlace(context) ?? {};
  return (
    <Hint>
      No function runs between frames.{" "}
      {moment ? (
        <button type="button" class="link" onClick={() => goToMoment(context.controller, moment, reason)}>
          Go to where the pixel was painted
        </button>
      ) : (
        <>
          <Key name={COMMANDS.stepIn.keys[0]} /> steps into the next frame, and{" "}
          <Key name={COMMANDS.stepBackIn.keys[0]} /> back into this one.
        </>
      )}
    </Hint>
  );
}

export function Stack() {
  const { controller, view, state } = useDebugger();
  const current = view.stackFrame ?? state.value?.shown ?? 0;
  const [chosen, choose] = useState<{ key: string; index: number; among: unknown }>();
  const rows = useMemo(
    () => (state.value ? stackRows(state.value, view.toggled, current) : []),
    [state.value, view.toggled, current],
  );
  if (rows.length === 0) return <NoStack />;

  function select({ key, index, value, folded }: StackRow): void {
    const stackFrame = folded ? current : index;
    choose({ key, index: stackFrame, among: state.value });
    controller.view.set({ ...AT_OWN_LINE, stackFrame });
    if (value) watchValue(controller, value);
  }

  const isKept = chosen?.among === state.value && chosen?.index === current;
  const kept = isKept ? rows.findIndex(({ key }) => key === chosen.key) : -1;
  return (
    <Tree
      label="Stack and locals"
      items={rows}
      selected={
        kept >= 0
          ? kept
          : Math.max(
              rows.findIndex(({ frame, index }) => frame && index === current),
              0,
            )
      }
      onSelect={select}
      opensOnClick={({ frame }) => !frame}
      row={(row) => <StackText row={row} />}
    />
  );
}
