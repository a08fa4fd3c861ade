// The list beside Source: the frame's calls, or the stack of the moment.
import { COMMANDS } from "../commands.js";
import { useDebugger } from "../context.js";
import { counted, frameName } from "../format.js";
import { Key } from "../parts/controls.js";
import { Calls } from "./calls.js";
import { Stack } from "./stack.js";

const SIDES = { Calls: COMMANDS.calls, Stack: COMMANDS.stack };

export function Side() {
  const { controller, view, state, detail, inspector, recording, frame } = useDebugger();
  const isStopped = view.stop || view.cause || recording.crash?.frame === frame;
  // With no debug information, Source has the stack.
  const side = view.side ?? (isStopped && inspector.files.length > 0 ? "Stack" : "Calls");
  const listed = side === "Calls" && detail.value;
  return (
    <section
      class="panel side"
      aria-label="Calls"
      aria-busy={(side === "Calls" ? detail : state).isBusy}
      data-landmark="Calls"
    >
      <header>
        <div class="tabs">
          {(["Calls", "Stack"] as const).map((each) => (
            <button
              key={each}
              type="button"
              title={`${each} (${SIDES[each].keys[0]})`}
              aria-pressed={each === side}
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => controller.view.set({ side: each })}
            >
              {each}
            </button>
          ))}
        </div>
        <span class="grow dim">
          {listed &&
            `${listed.complete ? "" : "only the first "}${counted(listed.calls.length, "call")} in ${frameName(listed.frame)}`}
        </span>
        <Key name={SIDES[side].keys[0]} />
      </header>
      {side === "Calls" ? <Calls /> : <Stack />}
    </section>
  );
}
