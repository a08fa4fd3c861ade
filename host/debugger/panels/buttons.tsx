// The buttons held on the frames around this one. Change any of them, and all that follows runs again.
import { useState } from "preact/hooks";
import * as abi from "../../../assembly/abi.js";
import type { FrameState } from "../../inspect/answers.js";
import { useDesk } from "../desk.js";
import { clamp, range } from "../format.js";
import { onKeys } from "../keyboard.js";
import { Choice, Key } from "../parts/controls.js";
import { dragAcross } from "../parts/drag.js";
import { Hint } from "../parts/panel.js";
import { stretchOf } from "../session/exports.js";
import { editButton } from "../session/replays.js";
import type { Stretch } from "../session/view.js";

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

export function Buttons({ state: { input } }: { state: FrameState }) {
  const { session } = useDesk();
  const { timeline, view } = session;
  const [player, setPlayer] = useState(0);
  const [cursor, setCursor] = useState(0);
  const [stroke, setStroke] = useState<Stroke>();
  if (timeline.last === timeline.start) return <Hint>No frame has been recorded yet.</Hint>;

  const first = timeline.start + 1;
  const from = clamp(view.frame - COLUMNS / 2, first, timeline.last - COLUMNS + 1);
  const frames = range(from, from + COLUMNS);
  const isHeld = (row: number, frame: number) =>
    frame <= timeline.last && (timeline.inputAt(frame).gamepads[player] & BUTTONS[row][1]) !== 0;
  /** The whole stretch takes the opposite of what `anchor` has. */
  const toggle = (row: number, stretch: Stretch, anchor = stretch.from) =>
    editButton(session, stretch, { player, button: BUTTONS[row][1], isHeld: !isHeld(row, anchor) });

  function isShownHeld(row: number, frame: number): boolean {
    const drawn = stroke?.row === row && stretchAlong(stroke);
    return drawn && frame >= drawn.from && frame <= drawn.to ? !isHeld(row, stroke.anchor) : isHeld(row, frame);
  }

  const draw = (row: number) =>
    dragAcross((across) => {
      const frame = Math.min(frames[Math.min(Math.floor(across * COLUMNS), COLUMNS - 1)], timeline.last);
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
    Enter: view.frame >= first && (() => toggle(cursor, { from: view.frame, to: view.frame })),
    "Shift+Enter": () =>
      view.stretch ? toggle(cursor, stretchOf(session)) : session.say("Mark a stretch first, with I and O."),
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
            <span key={frame} aria-current={frame === view.frame}>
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
                  class={frame > timeline.last ? "absent" : isShownHeld(row, frame) ? "held" : ""}
                  title={`${name}, frame ${frame}`}
                  aria-current={frame === view.frame}
                />
              ))}
            </div>
          </div>
        ))}
      </div>
    </>
  );
}
