// The frame's calls, in order, and the arguments of the selected one. Those that a loop repeats are one row, which opens.
import { useMemo, useState } from "preact/hooks";
import type { Call } from "../../inspect/answers.js";
import { type CallGroup, groupCalls } from "../../inspect/call-groups.js";
import { topPainter } from "../../inspect/painting.js";
import { compareMoments } from "../../timeline/moment.js";
import { useDebugger } from "../context.js";
import { selectCall } from "../controller/selecting.js";
import { grouped, hex, siteName, sitePath } from "../format.js";
import { CallText } from "../parts/call.js";
import { Hint } from "../parts/panel.js";
import { Tree, type TreeRow } from "../parts/tree.js";

interface CallRow extends TreeRow {
  /** One call, or those of a group. */
  calls: Call[];
}

function Arguments({ call }: { call: Call }) {
  const colors = call.draws && call.name !== "store" ? [{ name: "draw colours", text: hex(call.drawColors) }] : [];
  return (
    <dl class="arguments" aria-label="Arguments">
      {[...call.arguments, ...colors].map(({ name, text }) => (
        <div key={name}>
          <dt>{name}</dt> <dd>{text}</dd>
        </div>
      ))}
    </dl>
  );
}

/** Of a closed group, the calls that are `wanted` still show. */
function callRows(groups: CallGroup[], toggled: ReadonlySet<string>, wanted: Set<number | undefined>): CallRow[] {
  const rowOf = (call: Call, depth: number) => ({ key: `call ${call.index}`, depth, calls: [call] });
  return groups.flatMap(({ calls }) => {
    if (calls.length === 1) return rowOf(calls[0], 0);
    const key = `calls from ${calls[0].index}`;
    const isOpen = toggled.has(key);
    const members = isOpen ? calls : calls.filter(({ index }) => wanted.has(index));
    return [{ key, depth: 0, isOpen, calls }, ...members.map((call) => rowOf(call, 1))];
  });
}

function GroupText({ calls }: CallGroup) {
  const { draws, location } = calls[0];
  const names = [...new Set(calls.map(({ name }) => name))].join(", ");
  return (
    <>
      <span class="grow" title={names}>
        {grouped(calls.length)} × <b class={draws ? "draws" : "silent"}>{names}</b>
      </span>
      <span class="where" title={sitePath(location.site)}>
        {siteName(location.site)}
      </span>
    </>
  );
}

export function Calls() {
  const { controller, view, detail, painting, frame, step, call } = useDebugger();
  const [chosen, choose] = useState<string>();
  const calls = detail.value?.calls;
  const painters = painting.value?.painters.filter((painter) => painter.frame === frame) ?? [];
  const paints = new Set(painters.map((painter) => painter.call.index));
  const groups = useMemo(() => groupCalls(calls ?? []), [calls]);
  // A group stands for its last call, so the picture shows all that it drew.
  const isGroupChosen = groups.some(
    ({ calls }) => chosen === `calls from ${calls[0].index}` && calls.at(-1)?.index === call,
  );
  const rows = useMemo(
    () => callRows(groups, view.toggled, new Set([...paints, isGroupChosen ? undefined : call])),
    [groups, view.toggled, painting.value, call, isGroupChosen],
  );
  if (!calls) return <Hint>{!detail.isBusy && "Pause to see the frame’s calls."}</Hint>;
  if (calls.length === 0) return <Hint>Nothing was drawn, played or saved here.</Hint>;

  const rowWith = (key?: string) => {
    const index = rows.findIndex((row) => row.key === key);
    return index < 0 ? undefined : index;
  };
  const isMade = ({ calls }: CallRow) => compareMoments(calls[0].moment, { frame, step }) <= 0;
  const top = painting.value && topPainter(painting.value);
  const latest = step === undefined ? undefined : Math.max(rows.findLastIndex(isMade), 0);

  function select({ key, calls }: CallRow): void {
    const { moment } = calls[calls.length - 1];
    choose(key);
    void selectCall(controller, moment.frame, moment.step);
  }

  return (
    <>
      <Tree
        label="Calls"
        items={rows}
        selected={rowWith(isGroupChosen ? chosen : `call ${call}`)}
        shown={top?.frame === frame ? rowWith(`call ${top.call.index}`) : latest}
        onSelect={select}
        row={(row) => {
          const [first] = row.calls;
          const isPainter = row.calls.length === 1 && paints.has(first.index);
          return (
            <span class={isMade(row) ? "cells" : "cells later"}>
              <span
                class={isPainter ? "number painting" : "number"}
                style={{ minWidth: `${`${calls.length}`.length}ch` }}
                title={isPainter ? "It painted the picked pixel" : undefined}
              >
                {first.index}
              </span>
              {row.calls.length === 1 ? <CallText call={first} /> : <GroupText calls={row.calls} />}
            </span>
          );
        }}
      />
      {call !== undefined && !isGroupChosen && <Arguments call={calls[call]} />}
    </>
  );
}
