// The game's global variables, with those that this frame changed marked. Selecting one watches it.
import { useState } from "preact/hooks";
import type { FrameState } from "../../inspect/answers.js";
import { useDebugger } from "../context.js";
import { isSameWatch, watchVariable } from "../controller/watching.js";
import { List } from "../parts/list.js";
import { Hint } from "../parts/panel.js";

export function Globals({ state }: { state: FrameState }) {
  const { controller, view } = useDebugger();
  const { watch } = view;
  const [filter, setFilter] = useState("");
  if (state.globals.length === 0) return <Hint>This cartridge has no globals. All its state is in Memory.</Hint>;

  const globals = state.globals.filter(({ name, file }) =>
    `${name} ${file ?? ""}`.toLowerCase().includes(filter.trim().toLowerCase()),
  );
  const selected = globals.findIndex((global) => watch && isSameWatch(global.watch, watch.target));
  return (
    <>
      <div class="tools">
        <label class="field">
          Name
          <input
            value={filter}
            placeholder="any"
            spellcheck={false}
            onInput={(event) => setFilter(event.currentTarget.value)}
          />
        </label>
        <span class="grow dim end">
          <mark>{state.globals.filter(({ changed }) => changed).length}</mark> of {state.globals.length} changed
        </span>
      </div>
      <List
        label="Globals"
        items={globals}
        selected={selected < 0 ? undefined : selected}
        onSelect={(global) => watchVariable(controller, global)}
        row={({ name, file, type, value, changed }) => (
          <>
            <span class="grow" title={name}>
              {name} <span class="dim">{type}</span>
            </span>
            <span class="where" title={file}>
              {file}
            </span>
            {changed ? <mark class="value">{value}</mark> : <span class="value">{value}</span>}
          </>
        )}
      />
    </>
  );
}
