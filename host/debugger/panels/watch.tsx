// The watched expressions as trees, with whatever value is selected in another panel below them.
import { useMemo } from "preact/hooks";
import type { MomentState } from "../../inspect/answers.js";
import { readValue } from "../../inspect/values.js";
import { ExpressionError, syntaxErrorIn } from "../../symbols/expressions/expression.js";
import { COMMANDS } from "../commands.js";
import { useDebugger } from "../context.js";
import type { Choices } from "../controller/view.js";
import {
  globalScope,
  keepWatching,
  scopeOf,
  stopWatching,
  tryEvaluating,
  watchAddress,
  watchValue,
} from "../controller/watching.js";
import { counted, hex, sentence } from "../format.js";
import { Choice } from "../parts/controls.js";
import { Hint, Panel } from "../parts/panel.js";
import { TextField } from "../parts/text-field.js";
import { Tree } from "../parts/tree.js";
import { type ValueRow, ValueText, valueRows } from "../parts/values.js";
import { Changes } from "./changes.js";

const SIZES = [1, 2, 3, 4];

interface WatchRow extends ValueRow {
  expression?: string;
  /** Why it has no value at this moment. */
  problem?: string;
  isGlobal?: boolean;
}

function watchRows(state: MomentState, view: Choices, passing?: string, isPassingGlobal?: boolean): WatchRow[] {
  const rowsOf = (expression: string, isGlobal?: boolean): WatchRow[] => {
    const key = `watch ${expression}`;
    const value = tryEvaluating(isGlobal ? globalScope(state) : scopeOf(state, view), expression);
    if (value instanceof ExpressionError) return [{ key, depth: 0, expression, problem: value.message, isGlobal }];
    return valueRows(value, key, view.toggled).map((row) => ({ ...row, expression: row.value?.expression, isGlobal }));
  };
  const kept = view.watches.flatMap((expression) => rowsOf(expression));
  const isListed = passing === undefined || kept.some(({ expression }) => expression === passing);
  return isListed ? kept : [...kept, ...rowsOf(passing, isPassingGlobal)];
}

function WatchText({ row }: { row: WatchRow }) {
  const { controller, view } = useDebugger();
  const { expression = "", problem, depth } = row;
  const isKept = view.watches.includes(expression);
  const label = isKept ? "Stop watching" : "Keep watching";

  function onClick(event: Event): void {
    event.stopPropagation();
    (isKept ? stopWatching : keepWatching)(controller, expression);
  }

  return (
    <>
      {problem ? (
        <>
          <span class="name">{expression}</span>
          <span class="summary missing" title={sentence(problem)}>
            {problem}
          </span>
        </>
      ) : (
        <ValueText row={row} />
      )}
      {depth === 0 && (
        <button type="button" class="link remove" tabIndex={-1} aria-label={label} title={label} onClick={onClick}>
          {isKept ? "×" : "+"}
        </button>
      )}
    </>
  );
}

function Expressions({ state }: { state: MomentState }) {
  const { controller, view } = useDebugger();
  const { watch } = view;
  // A part of the passing value that is selected here does not take its place.
  const root = watch?.within ?? watch?.expression;
  const rows = useMemo(() => watchRows(state, view, root, watch?.isGlobal), [state, view]);
  if (rows.length === 0) {
    return (
      <Hint>
        {!watch && "Type an expression, or select a variable or a byte, to see when it changes and which line does it."}
      </Hint>
    );
  }

  function select({ value, expression, isGlobal }: WatchRow, index: number): void {
    const within = rows.findLast(({ depth }, at) => at <= index && depth === 0)?.expression;
    if (value) watchValue(controller, value, { isGlobal, within });
    else if (expression) controller.view.set({ watch: { name: expression, expression, isGlobal } });
  }

  const selected = rows.findIndex(({ expression }) => expression !== undefined && expression === watch?.expression);
  return (
    <Tree
      label="Watched"
      items={rows}
      selected={selected < 0 ? undefined : selected}
      onSelect={select}
      keys={{ Delete: watch && (() => stopWatching(controller, watch.name)) }}
      row={(row) => <WatchText row={row} />}
    />
  );
}

function Bytes({
  name,
  address,
  size = 1,
  memory,
}: {
  name: string;
  address: number;
  size?: number;
  memory: Uint8Array;
}) {
  const { controller } = useDebugger();
  const value = Number(readValue(memory, address, `u${8 * size}`));
  const signed = Number(BigInt.asIntN(8 * size, BigInt(value)));
  return (
    <div class="bytes">
      <b class="grow" title={name}>
        {name}
      </b>
      <span class="grow">
        <output>{value}</output> <code class="dim">{signed < 0 ? signed : hex(value, 2 * size)}</code>
      </span>
      <Choice
        label="Size"
        options={SIZES}
        value={size}
        name={(each) => counted(each, "byte")}
        onChange={(each) => watchAddress(controller, address, each)}
      />
    </div>
  );
}

export function Watch() {
  const { controller, state, watched } = useDebugger();
  const { target, expression, name = "" } = watched ?? {};

  function add(text: string): boolean {
    const mistake = syntaxErrorIn(text);
    if (mistake) controller.notices.say(mistake);
    else keepWatching(controller, text);
    return !mistake;
  }

  const heading = (
    <span class="wide" data-landmark="expression">
      <TextField label="Expression to watch" placeholder="hero.x" onChange={add} />
    </span>
  );
  return (
    <Panel title="Watch" heading={heading} command={COMMANDS.expression}>
      {state.value && <Expressions state={state.value} />}
      {state.value && expression === undefined && target && "address" in target && (
        <Bytes name={name} {...target} memory={state.value.memory} />
      )}
      {watched && <Changes watched={watched} />}
    </Panel>
  );
}
