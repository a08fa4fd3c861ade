// The buttons held on the frames around this one. Change any of them, and all that follows runs again.
import { useState } from "preact/hooks";
import * as abi from "../../../assembly/abi.js";
import { type ShownState, useDebugger } from "../context.js";
import { stretchOf } from "../controller/exports.js";
import { editButton } from "../controller/replays.js";
import type { Stretch } from "../controller/view.js";
import { clamp, range } from "../format.js";
import { onKeys } from "../keyboard.js";
import { Choice, Key } from "../parts/controls.js";
import { dragAcross } from "../parts/drag.js";
import { Hint } from "../parts/panel.js";

const BUTTONS = Object.entries({
  left: abi.BUTTON_LEFT,
  right: abi.BUTTON_RIGHT,
  up: abi.BUTTON_UP,
  down: abi.BUTTON_DOWN,
  a: abi.BUTTON_A,
  b: abi.BUTTON_B,
});
const COLUMNS = 40;
const PLAYERS = [0, 1, 2, 3];

/** A drag along one row, from its first frame to where the pointer is. */
interface Stroke {
  row: number;
  anchor: number;
  frame: number;
}

const stretchAlong = ({ anchor, frame }: Stroke): Stretch => ({
  from: Math.min(anchor, frame),
  to: Math.max(anchor, frame),
});

export function Buttons({ state: { input } }: { state: ShownState }) {
  const { controller, recording, view, frame: shownFrame } = useDebugger();
  const [player, setPlayer] = useState(0);
  const [cursor, setCursor] = useState(0);
  const [stroke, setStroke] = useState<Stroke>();
  if (recording.last === recording.start) return <Hint>No frame has been recorded yet.</Hint>;

  const first = recording.start + 1;
  const from = clamp(shownFrame - COLUMNS / 2, first, recording.last - COLUMNS + 1);
  const frames = range(from, from + COLUMNS);
  const isHeld = (row: number, frame: number) =>
    frame <= recording.last && (recording.inputAt(frame).gamepads[player] & BUTTONS[row][1]) !== 0;
  /** The whole stretch takes the opposite of what `anchor` has. */
  const toggle = (row: number, stretch: Stretch, anchor = stretch.from) =>
    editButton(controller, stretch, { player, button: BUTTONS[row][1], isHeld: !isHeld(row, anchor) });

  function isShownHeld(row: number, frame: number): boolean {
    const drawn = stroke?.row === row && stretchAlong(stroke);
    return drawn && frame >= drawn.from && frame <= drawn.to ? !isHeld(row, stroke.anchor) : isHeld(row, frame);
  }

  const draw = (row: number) =>
    dragAcross((across) => {
      const frame = Math.min(frames[Math.min(Math.floor(across * COLUMNS), COLUMNS - 1)], recording.last);
      setCursor(row);
      setStroke((before) => ({ row, anchor: before?.anchor ?? frame, frame }));
    });

  function finishStroke(): void {
    if (stroke) toggle(stroke.row, stretchAlong(stroke), stroke.anchor);
    setStroke(undefined);
  }

  const keys = onKeys({
    ArrowUp: () => setCursor(Math.max(cursor - 1, 0)),
    ArrowDown: () => setCursor(Math.min(cursor + 1, BUTTONS.length - 1)),
    Enter: shownFrame >= first && (() => toggle(cursor, { from: shownFrame, to: shownFrame })),
    "Shift+Enter": () =>
      view.stretch
        ? toggle(cursor, stretchOf(controller))
        : controller.notices.say("Mark a stretch first, with I and O."),
  });

  return (
    <>
      <div class="tools">
        <Choice
          label="Player"
          options={PLAYERS}
          value={player}
          name={(each) => `Player ${each + 1}`}
          onChange={(each) => setPlayer(each)}
        />
        <span class="grow dim">
          Click, drag or <Key name="Enter" /> to change the past.
        </span>
        <code class="dim">
          mouse {input.mouse.x}, {input.mouse.y}
          {input.mouse.buttons !== 0 && " down"}
        </code>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the arrow keys */}
      <div class="roll" role="application" aria-label="Buttons by frame" tabIndex={0} onKeyDown={keys}>
        <div class="cells ruler">
          {frames.map((frame) => (
            <span key={frame} aria-current={frame === shownFrame}>
              {frame % 10 === 0 && frame}
            </span>
          ))}
        </div>
        {BUTTONS.map(([name], row) => (
          <div key={name} class={row === cursor ? "track chosen" : "track"}>
            <span>{name}</span>
            <div class="cells" {...draw(row)} onPointerUp={finishStroke} onPointerCancel={() => setStroke(undefined)}>
              {frames.map((frame) => (
                <span
                  key={frame}
                  class={frame > recording.last ? "absent" : isShownHeld(row, frame) ? "held" : ""}
                  title={`${name}, frame ${frame}`}
                  aria-current={frame === shownFrame}
                />
              ))}
            </div>
          </div>
        ))}
      </div>
    </>
  );
}
