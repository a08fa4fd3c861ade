// The buttons that move through time, and where the playhead is.
import { BOOT } from "../../timeline/moment.js";
import { COMMANDS } from "../commands.js";
import { useDebugger } from "../context.js";
import { stretchOf } from "../controller/exports.js";
import { SPEEDS } from "../controller/transport.js";
import { focusOn } from "../focus.js";
import { byteSize, clock } from "../format.js";
import { Choice, CommandButton } from "../parts/controls.js";
import { NumberField } from "../parts/number-field.js";

const speedName = (speed: number) => (speed < 1 ? `1/${1 / speed}×` : `${speed}×`);

function Position() {
  const { controller } = useDebugger();
  const { transport, shown } = controller;
  const { recording } = shown.live;
  return (
    <div class="position" data-landmark="frame">
      <NumberField
        label="Frame"
        value={transport.target}
        min={recording.start}
        max={recording.last}
        onChange={(frame) => transport.seek(frame)}
        onEnter={() => focusOn("screen")}
      />
      <span class="dim">of {recording.last}</span>
      <code>{transport.target === BOOT ? "boot" : clock(transport.target)}</code>
    </div>
  );
}

/** Those that go backwards mirror those that go forwards. */
const Steps = () => (
  <div class="steps">
    <div class="joined mirrored">
      <CommandButton command={COMMANDS.previousHit} icon="hit" />
      <CommandButton command={COMMANDS.stepBackOut} icon="out" />
      <CommandButton command={COMMANDS.stepBackIn} icon="in" />
      <CommandButton command={COMMANDS.stepBackOver} icon="over" />
    </div>
    <div class="joined">
      <CommandButton command={COMMANDS.stepOver} icon="over" />
      <CommandButton command={COMMANDS.stepIn} icon="in" />
      <CommandButton command={COMMANDS.stepOut} icon="out" />
      <CommandButton command={COMMANDS.nextHit} icon="hit" />
    </div>
  </div>
);

export function Transport() {
  const { controller, recording, view } = useDebugger();
  const { transport } = controller;
  const { mode } = transport;
  const stretch = view.stretch && stretchOf(controller);
  return (
    <div class="transport" role="toolbar" aria-label="Time">
      <div class="joined">
        <CommandButton command={COMMANDS.first} icon="first" />
        <CommandButton command={COMMANDS.back} icon="back" />
        <CommandButton command={COMMANDS.reverse} icon="reverse" pressed={mode === "backward"} />
        <CommandButton
          command={COMMANDS.play}
          icon={mode === "paused" ? "play" : "pause"}
          pressed={mode === "forward"}
        />
        <CommandButton command={COMMANDS.forward} icon="forward" />
        <CommandButton command={COMMANDS.last} icon="last" />
      </div>
      <Choice
        label="Speed"
        options={SPEEDS}
        value={transport.speed}
        name={speedName}
        onChange={(speed) => {
          transport.speed = speed;
        }}
      />
      <span class="record">
        <CommandButton command={COMMANDS.resume} icon="record" pressed={mode === "live"}>
          {mode === "live" ? "Recording" : "Play from here"}
        </CommandButton>
      </span>
      <Position />
      <Steps />
      <span class="grow dim end">{stretch ? `Frames ${stretch.from}–${stretch.to}` : "Stretch"}</span>
      <div class="joined">
        <CommandButton command={COMMANDS.markFrom}>Begin</CommandButton>
        <CommandButton command={COMMANDS.markTo}>End</CommandButton>
      </div>
      <span class="dim size" title="The memory that the recording takes">
        {clock(recording.last - recording.start, 0)} in {byteSize(recording.size)}
      </span>
    </div>
  );
}
