// The game's global variables as trees, with what this frame has changed marked. Selecting one watches it.
import { useMemo, useState } from "preact/hooks";
import { type ShownState, useDebugger } from "../context.js";
import { watchValue } from "../controller/watching.js";
import { Hint } from "../parts/panel.js";
import { Tree } from "../parts/tree.js";
import { hasChanged, ValueText, valueRows } from "../parts/values.js";

export function Globals({ state }: { state: ShownState }) {
  const { controller, view } = useDebugger();
  const { watch, toggled } = view;
  const [filter, setFilter] = useState("");
  const globals = useMemo(() => state.globals(), [state]);
  const rows = useMemo(
    () =>
      globals
        .filter(({ name, file }) => `${name} ${file ?? ""}`.toLowerCase().includes(filter.trim().toLowerCase()))
        .flatMap((global) =>
          valueRows(global, `global ${global.name}`, toggled).map((row) => (row.depth > 0 ? row : { ...row, global })),
        ),
    [globals, filter, toggled],
  );
  if (globals.length === 0) return <Hint>This cartridge has no globals. All its state is in Memory.</Hint>;

  const selected = rows.findIndex(({ value }) => watch?.isGlobal && value?.expression === watch.expression);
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
          <mark>{globals.filter(({ changed }) => changed).length}</mark> of {globals.length} changed
        </span>
      </div>
      <Tree
        label="Globals"
        items={rows}
        selected={selected < 0 ? undefined : selected}
        onSelect={({ value }) => value && watchValue(controller, value, { isGlobal: true })}
        row={(row) => {
          const global = "global" in row ? row.global : undefined;
          return (
            <>
              <ValueText row={row} isChanged={global?.changed || (row.value && hasChanged(row.value, state))} />
              <span class="where file" title={global?.file}>
                {global?.file}
              </span>
            </>
          );
        }}
      />
    </>
  );
}
