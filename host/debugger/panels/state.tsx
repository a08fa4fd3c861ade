// The tabs that each show one part of the machine's state.
import { useDebugger } from "../context.js";
import { TABS } from "../controller/view.js";
import { onKeys } from "../keyboard.js";
import { Breakpoints } from "./breakpoints.js";
import { Buttons } from "./buttons.js";
import { Cost } from "./cost.js";
import { Disk } from "./disk.js";
import { Globals } from "./globals.js";
import { Graphics } from "./graphics.js";
import { Memory } from "./memory.js";
import { Sound } from "./sound.js";
import { Traces } from "./traces.js";

const PANELS = { Memory, Globals, Graphics, Sound, Disk, Traces, Cost, Buttons, Breakpoints };

export function State() {
  const { controller, view, state } = useDebugger();
  const { tab } = view;
  const Shown = PANELS[tab];

  function onKeyDown(event: KeyboardEvent): void {
    const move = (by: number) => () => {
      const index = (TABS.indexOf(tab) + by + TABS.length) % TABS.length;
      controller.view.set({ tab: TABS[index] });
      ((event.currentTarget as HTMLElement).children[index] as HTMLElement).focus();
    };
    onKeys({ ArrowLeft: move(-1), ArrowRight: move(1) })(event);
  }

  return (
    <section class="panel state" aria-label="State">
      <div role="tablist" aria-label="State" onKeyDown={onKeyDown}>
        {TABS.map((each, index) => (
          <button
            key={each}
            type="button"
            role="tab"
            title={`${each} (${index + 1})`}
            aria-selected={each === tab}
            tabIndex={each === tab ? 0 : -1}
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => controller.view.set({ tab: each })}
          >
            {each}
          </button>
        ))}
      </div>
      <div role="tabpanel" aria-label={tab} aria-busy={state.isBusy} data-landmark="tab" tabIndex={-1}>
        {state.value && <Shown state={state.value} />}
      </div>
    </section>
  );
}
