// When the selected value last changed and next will, and at which line.
import type { Change } from "../../inspect/answers.js";
import { COMMANDS } from "../commands.js";
import { type Answer, SETTLE_MS, useAnswer, useDebugger } from "../context.js";
import { toggleWriteBreakpoint, writeBreakpointOn } from "../controller/breaking.js";
import { changeAfter, changeBefore } from "../controller/nearest-change.js";
import type { Watched } from "../controller/view.js";
import { isFollowable, showChange } from "../controller/watching.js";
import { counted, frameName, siteName, sitePath } from "../format.js";
import { CommandButton } from "../parts/controls.js";

interface ChangeProps {
  title: string;
  watched: Watched;
  answer: Answer<Change | undefined>;
  /** What to say if there is no change. */
  none: string;
}

function ChangeView({ title, watched, answer: { value: change, isBusy }, none }: ChangeProps) {
  const { controller } = useDebugger();
  const write = change?.writes.at(-1);
  const site = write?.location?.site;

  function go(): void {
    controller.view.set({ watch: watched });
    if (change) void showChange(controller, change, watched.name);
  }

  return (
    <section class="change" aria-label={title} aria-busy={isBusy}>
      <h3>{title}</h3>
      {change ? (
        <>
          <button type="button" class="link" onClick={go}>
            {frameName(change.frame)}
          </button>
          <code class="grow" title={`${change.before} → ${change.after}, in ${counted(change.writes.length, "write")}`}>
            {change.before} → {change.after}
          </code>
          {site ? (
            <button type="button" class="link" title={sitePath(site)} onClick={go}>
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

export function Changes({ watched }: { watched: Watched }) {
  const { controller, recording, frame, step } = useDebugger();
  const { target, isLocal } = watched;
  const isFollowed = isFollowable(target) && !isLocal;
  const search = isFollowed &&
    controller.transport.mode === "paused" && { target, from: { frame, step }, start: recording.start };
  const about = [JSON.stringify(target), frame, step];
  const useChange = (find: typeof changeAfter) =>
    useAnswer(
      controller,
      search && ((inspector, options) => find({ ...search, inspector }, options)),
      about,
      SETTLE_MS,
    );
  const last = useChange(changeBefore);
  const next = useChange(changeAfter);
  if (!target || isLocal) return null;
  return (
    <>
      {isFollowed && (
        <>
          <ChangeView title="Last change" watched={watched} answer={last} none={search ? "never" : "pause to see"} />
          <ChangeView
            title="Next change"
            watched={watched}
            answer={next}
            none={search ? "none recorded" : "pause to see"}
          />
        </>
      )}
      <footer>
        {isFollowed && <CommandButton command={COMMANDS.runUntil}>Run to change</CommandButton>}
        <button
          type="button"
          title="A breakpoint on each write that changes it"
          aria-pressed={writeBreakpointOn(controller, target) !== undefined}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => toggleWriteBreakpoint(controller, watched)}
        >
          Stop on write
        </button>
      </footer>
    </>
  );
}
