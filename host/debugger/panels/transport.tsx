// The buttons that move through time, and where the playhead is.
import { BOOT } from "../../inspect/answers.js";
import { COMMANDS, focusOn } from "../commands.js";
import { useDesk, useSignal } from "../desk.js";
import { byteSize, clock } from "../format.js";
import { Choice, CommandButton } from "../parts/controls.js";
import { NumberField } from "../parts/number-field.js";
import { stretchOf } from "../session/exports.js";
import { SPEEDS } from "../session/transport.js";

const speedName = (speed: number) => (speed < 1 ? `1/${1 / speed}×` : `${speed}×`);

function Position() {
  const { session } = useDesk();
  const { timeline, transport } = session;
  useSignal(session.ticked);
  return (
    <div class="position" data-landmark="frame">
      <NumberField
        label="Frame"
        value={transport.target}
        min={timeline.start}
        max={timeline.last}
        onChange={(frame) => transport.seek(frame)}
        onEnter={() => focusOn("screen")}
      />
      <span class="dim">of {timeline.last}</span>
      <code>{transport.target === BOOT ? "boot" : clock(transport.target)}</code>
    </div>
  );
}

export function Transport() {
  const { session } = useDesk();
  const { timeline, transport, view } = session;
  const { mode } = transport;
  const stretch = view.stretch && stretchOf(session);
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
        onChange={(speed) => transport.setSpeed(speed)}
      />
      <span class="record">
        <CommandButton command={COMMANDS.resume} icon="record" pressed={mode === "live"}>
          {mode === "live" ? "Recording" : "Play from here"}
        </CommandButton>
      </span>
      <Position />
      <span class="grow dim end">{stretch ? `Stretch: frames ${stretch.from}–${stretch.to}` : "Stretch"}</span>
      <div class="joined">
        <CommandButton command={COMMANDS.markFrom}>Begin</CommandButton>
        <CommandButton command={COMMANDS.markTo}>End</CommandButton>
      </div>
      <span class="dim size" title="The memory that the recording takes">
        {clock(timeline.last - timeline.start, 0)} in {byteSize(timeline.size)}
      </span>
    </div>
  );
}
