// One value: when it last changed, when it next will, and at which line.
import type { Change, FrameState, Watch as Target } from "../../inspect/answers.js";
import { readValue } from "../../inspect/values.js";
import { COMMANDS } from "../commands.js";
import { type Answer, SETTLE_MS, useAnswer, useDebugger } from "../context.js";
import { goToPlace, isSameWatch, placeOfChange, watchAddress } from "../controller/watching.js";
import { counted, hex, siteName, sitePath } from "../format.js";
import { Choice, CommandButton, FrameLink, Key } from "../parts/controls.js";
import { Hint, Panel } from "../parts/panel.js";

const SIZES = [1, 2, 3, 4];

function Value({ target, state }: { target: Target; state: FrameState }) {
  const variable = state.globals.find(({ watch }) => isSameWatch(watch, target));
  if (variable || "global" in target) return <output class="grow">{variable?.value}</output>;
  const { address, size = 1 } = target;
  const value = Number(readValue(state.memory, address, `u${8 * size}`));
  const signed = Number(BigInt.asIntN(8 * size, BigInt(value)));
  return (
    <span class="grow">
      <output>{value}</output> <code class="dim">{signed < 0 ? signed : hex(value, 2 * size)}</code>
    </span>
  );
}

interface ChangeProps {
  title: string;
  name: string;
  answer: Answer<Change | undefined>;
  /** What to say if there is no change. */
  none: string;
}

function ChangeView({ title, name, answer: { value: change, isBusy }, none }: ChangeProps) {
  const { controller } = useDebugger();
  const write = change?.writes.at(-1);
  const site = write?.location?.site;
  const place = change && placeOfChange(change, name);
  return (
    <section class="change" aria-label={title} aria-busy={isBusy}>
      <h3>{title}</h3>
      {change ? (
        <>
          <FrameLink frame={change.frame} place={place} />
          <code class="grow" title={`${change.before} → ${change.after}, in ${counted(change.writes.length, "write")}`}>
            {change.before} → {change.after}
          </code>
          {site ? (
            <button
              type="button"
              class="link"
              title={sitePath(site)}
              onClick={() => goToPlace(controller, change.frame, place)}
            >
              {siteName(site)}
            </button>
          ) : (
            <span class="dim">{write && `by the ${write.by}`}</span>
          )}
        </>
      ) : (
        <span class="dim">{isBusy ? "looking…" : none}</span>
      )}
    </section>
  );
}

export function Watch() {
  const { controller, view, frame, state } = useDebugger();
  const { transport } = controller;
  const { watch } = view;
  const target = transport.mode === "paused" && watch?.target;
  const last = useAnswer(
    controller,
    target && ((inspector, options) => inspector.lastChange(target, frame, options)),
    [target, frame],
    SETTLE_MS,
  );
  const next = useAnswer(
    controller,
    target && ((inspector, options) => inspector.nextChange(target, frame, options)),
    [target, frame],
    SETTLE_MS,
  );
  if (!watch || !state.value) {
    return (
      <Panel title="Watch">
        <Hint>Select a byte in Memory or a variable in Globals, to see when it changes and which line does it.</Hint>
      </Panel>
    );
  }

  const { name, target: watched } = watch;
  const heading = (
    <b class="grow" title={name}>
      {name}
    </b>
  );
  if (!watched) {
    return (
      <Panel title="Watch" heading={heading}>
        <Hint>{controller.jobs.running.length === 0 && "This build has no such variable at this frame."}</Hint>
      </Panel>
    );
  }
  return (
    <Panel title="Watch" heading={heading}>
      <div class="tools">
        <Value target={watched} state={state.value} />
        {"address" in watched && (
          <Choice
            label="Size"
            options={SIZES}
            value={watched.size ?? 1}
            name={(size) => counted(size, "byte")}
            onChange={(size) => watchAddress(controller, watched.address, size)}
          />
        )}
      </div>
      <div class="changes">
        <ChangeView title="Last change" name={name} answer={last} none={target ? "never" : "pause to see"} />
        <ChangeView title="Next change" name={name} answer={next} none={target ? "none recorded" : "pause to see"} />
      </div>
      <footer>
        <CommandButton command={COMMANDS.runUntil}>
          Run until it changes <Key name={COMMANDS.runUntil.keys[0]} />
        </CommandButton>
      </footer>
    </Panel>
  );
}
