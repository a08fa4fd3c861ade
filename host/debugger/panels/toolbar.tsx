// The game's name, what the debugger is doing or has to say, and the commands for replays.
import { COMMANDS } from "../commands.js";
import { useDebugger } from "../context.js";
import { openFiles } from "../controller/replays.js";
import { CommandButton, Key } from "../parts/controls.js";

const MODES = { paused: "Paused", forward: "Replaying", backward: "Rewinding", live: "Live" };

function Progress() {
  const { controller } = useDebugger();
  const [job] = controller.jobs.running;
  if (!job) return null;
  return (
    <div class="job">
      <span class="grow">{job.label}</span>
      <progress value={job.done.value} aria-label={job.label} />
      <button type="button" onClick={() => controller.transport.stop()}>
        Stop <Key name="Escape" />
      </button>
    </div>
  );
}

export function Toolbar() {
  const { controller } = useDebugger();
  const { timeline, transport } = controller;
  const { name } = timeline.cartridge;

  async function onFiles({ currentTarget }: Event): Promise<void> {
    const input = currentTarget as HTMLInputElement;
    const files = [...(input.files ?? [])];
    // Otherwise choosing the same file again, after a rebuild, would be no change.
    input.value = "";
    await openFiles(controller, files);
  }

  return (
    <header class="toolbar">
      <h1 title={name}>{name}</h1>
      <span class={`mode ${transport.mode}`}>{MODES[transport.mode]}</span>
      <div class="grow">
        <Progress />
      </div>
      <div class="joined">
        <CommandButton command={COMMANDS.undo} disabled={!timeline.canUndo}>
          Undo
        </CommandButton>
        <CommandButton command={COMMANDS.redo} disabled={!timeline.canRedo}>
          Redo
        </CommandButton>
      </div>
      <div class="joined">
        <CommandButton command={COMMANDS.open}>Open…</CommandButton>
        <CommandButton command={COMMANDS.save}>Save replay</CommandButton>
        <CommandButton command={COMMANDS.share}>Share…</CommandButton>
        <CommandButton command={COMMANDS.export}>Export…</CommandButton>
      </div>
      <CommandButton command={COMMANDS.compare}>Compare builds</CommandButton>
      <CommandButton command={COMMANDS.keys}>
        Keys <Key name="?" />
      </CommandButton>
      <CommandButton command={COMMANDS.close}>
        Back to the game <Key name="F8" />
      </CommandButton>
      <input type="file" multiple hidden data-landmark="files" onChange={onFiles} />
    </header>
  );
}
