// The frame's calls, in order, and the arguments of the selected one.
import type { Call } from "../../inspect/answers.js";
import { topPainter } from "../../inspect/painting.js";
import { COMMANDS } from "../commands.js";
import { useDebugger } from "../context.js";
import { selectCall } from "../controller/selecting.js";
import { counted, frameName, hex } from "../format.js";
import { CallText } from "../parts/call.js";
import { List } from "../parts/list.js";
import { Hint, Panel } from "../parts/panel.js";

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

export function Calls() {
  const { controller, detail, painting, frame, call } = useDebugger();
  if (!detail.value) {
    return (
      <Panel title="Calls" isBusy={detail.isBusy}>
        <Hint>{!detail.isBusy && "Pause to see the frame’s calls."}</Hint>
      </Panel>
    );
  }

  const { calls, complete } = detail.value;
  const painters = painting.value?.painters.filter((painter) => painter.frame === frame) ?? [];
  const paints = new Set(painters.map((painter) => painter.call.index));
  const top = painting.value && topPainter(painting.value);
  const heading = (
    <span class="grow dim">
      {complete ? "" : "only the first "}
      {counted(calls.length, "call")} in {frameName(detail.value.frame)}
    </span>
  );
  return (
    <Panel title="Calls" heading={heading} command={COMMANDS.calls} isBusy={detail.isBusy}>
      {calls.length === 0 ? (
        <Hint>Nothing was drawn, played or saved here.</Hint>
      ) : (
        <List
          label="Calls"
          items={calls}
          selected={call}
          shown={top?.frame === frame ? top.call.index : undefined}
          onSelect={({ moment }) => selectCall(controller, moment.frame, moment.step)}
          row={(each) => (
            <>
              <span
                class={paints.has(each.index) ? "number painting" : "number"}
                style={{ minWidth: `${`${calls.length}`.length}ch` }}
                title={paints.has(each.index) ? "It painted the picked pixel" : undefined}
              >
                {each.index}
              </span>
              <CallText call={each} />
            </>
          )}
        />
      )}
      {call !== undefined && <Arguments call={calls[call]} />}
    </Panel>
  );
}
