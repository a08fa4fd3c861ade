// The picture at the playhead, with the pixels of the selected call marked. Any pixel can be picked.
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { SCREEN_SIZE } from "../../../assembly/abi.js";
import { framebufferOf } from "../../machine/picture.js";
import { createScreen } from "../../player/screen.js";
import { placeCursor } from "../commands.js";
import { useDebugger } from "../context.js";
import { selectPixel } from "../controller/selecting.js";
import type { Point } from "../controller/view.js";
import { clamp } from "../format.js";
import { onKeys } from "../keyboard.js";
import { Marks, Picture } from "../parts/bitmap.js";

const LEAP = 8;

const onScreen = (value: number) => clamp(Math.floor(value), 0, SCREEN_SIZE - 1);
const percent = (value: number) => `${(value / SCREEN_SIZE) * 100}%`;

const isBlank = (memory: Uint8Array) => framebufferOf(memory).every((byte) => byte === 0);

function pointOf({ clientX, clientY, currentTarget }: MouseEvent): Point {
  const { left, top, width } = (currentTarget as HTMLElement).getBoundingClientRect();
  const scale = SCREEN_SIZE / width;
  return { x: onScreen((clientX - left) * scale), y: onScreen((clientY - top) * scale) };
}

/** Most games think before they draw, so a stop in their rules would show an empty screen and no sign of the scene. */
function FrameBefore() {
  const { state } = useDebugger();
  const { stack = [], memory, before } = state.value ?? {};
  if (stack.length === 0 || !memory || !before || !isBlank(memory) || isBlank(before)) return null;
  return (
    <div class="before">
      <Picture label="The frame before" memory={before} />
      <span>Nothing is drawn yet. This is the frame before.</span>
    </div>
  );
}

export function Screen() {
  const { controller, view, picture, state, watchMouse } = useDebugger();
  const { timeline, transport } = controller;
  const { pixel } = view;
  const isLive = transport.mode === "live";
  const box = useRef<HTMLDivElement>(null);
  const screen = useMemo(() => createScreen("The game’s picture"), []);
  const [hover, setHover] = useState<Point>();

  useLayoutEffect(() => {
    box.current?.prepend(screen.canvas);
    watchMouse(screen.canvas);
  }, []);

  useLayoutEffect(() => {
    // The timeline has only the end of each frame. Until a moment's memory arrives, the picture before it stays.
    const draw = () =>
      screen.draw(timeline.moment.step === undefined || !state.value ? timeline.memory : state.value.memory);
    draw();
    return timeline.listen(draw);
  }, [state.value]);

  const pick = (point: Point) => selectPixel(controller, point);
  const move = (right: number, down: number) =>
    pixel && !isLive && (() => pick({ x: onScreen(pixel.x + right), y: onScreen(pixel.y + down) }));
  const keys = onKeys({
    Enter: !isLive && (() => placeCursor(controller)),
    ArrowLeft: move(-1, 0),
    ArrowRight: move(1, 0),
    ArrowUp: move(0, -1),
    ArrowDown: move(0, 1),
    "Shift+ArrowLeft": move(-LEAP, 0),
    "Shift+ArrowRight": move(LEAP, 0),
    "Shift+ArrowUp": move(0, -LEAP),
    "Shift+ArrowDown": move(0, LEAP),
  });

  // In live play the mouse is the game's.
  function onPointer(event: PointerEvent): void {
    if (isLive) return;
    const point = pointOf(event);
    setHover(point);
    if (event.buttons !== 1) return;
    pick(point);
  }

  return (
    <div data-landmark="screen">
      <div
        ref={box}
        class={`glass ${transport.mode}`}
        role="application"
        aria-label="Screen"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the arrow keys
        tabIndex={0}
        onKeyDown={keys}
        onPointerDown={onPointer}
        onPointerMove={onPointer}
        onPointerLeave={() => setHover(undefined)}
      >
        <div class="overlays">
          {transport.mode === "paused" && <FrameBefore />}
          {picture.value?.painted.includes(1) && <Marks label="The call’s pixels" marked={picture.value.painted} />}
          {pixel && !isLive && <div class="cursor" style={{ left: percent(pixel.x), top: percent(pixel.y) }} />}
          {hover && !isLive && (
            <span class={hover.y < SCREEN_SIZE / 2 ? "hover low" : "hover"}>
              {hover.x}, {hover.y}
            </span>
          )}
        </div>
      </div>
    </div>
  );
}
