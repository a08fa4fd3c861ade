// The browser's clock, controls and speaker: the part of a Board that the player and the debugger share.
import type { Board } from "../shim/board.js";
import { InputLatch } from "../shim/input-latch.js";
import { listen } from "./dom.js";
import { buttonsOf } from "./input/bindings.js";
import { readPads } from "./input/gamepads.js";
import { watchKeyboard } from "./input/keyboard.js";
import { watchMouse } from "./input/mouse.js";
import { createSpeaker } from "./sound/speaker.js";

export interface BrowserDevices extends Required<Pick<Board, "now" | "readInput" | "play">> {
  readonly latch: InputLatch;
  /** While inactive, as they are at first, nothing is held, no key is taken and there is no sound. */
  setActive(active: boolean): void;
  /** Makes `canvas` the screen that the mouse points at, followed over `area`. */
  watchMouse(canvas: HTMLElement, area?: HTMLElement): void;
  /** Gamepads have no events. `readInput` polls them, and polling between frames too catches shorter presses. */
  pollPads(): void;
}

/** Keys and gestures count within `scope`. All listeners end when `signal` aborts. */
export function createDevices(scope: EventTarget, signal?: AbortSignal): BrowserDevices {
  const latch = new InputLatch();
  const speaker = createSpeaker(scope, signal);
  /** By player: pad buttons that have been down since before now counted, such as the one that closed the menu. */
  const stale = [0, 0, 0, 0];
  let isActive = false;

  function pollPads(): void {
    const pads = readPads();
    for (const player of stale.keys()) {
      const pad = pads.find((each) => each.player === player);
      const buttons = pad ? buttonsOf(pad.device, pad.controls) : 0;
      stale[player] = isActive ? stale[player] & buttons : buttons;
      latch.setButtons(pollPads, buttons & ~stale[player], player);
    }
  }

  watchKeyboard(scope, latch, () => isActive, signal);
  // After any of these, the release of a key may go to someone else.
  const release = () => latch.releaseAll();
  listen(window, "blur", release, signal);
  listen(document, "visibilitychange", release, signal);
  window.addEventListener("contextmenu", (event) => event.defaultPrevented || release(), { signal });

  return {
    latch,
    pollPads,
    now: () => performance.now(),
    readInput(input) {
      pollPads();
      latch.read(input);
    },
    play: speaker.play,
    setActive(active) {
      if (active === isActive) return;
      isActive = active;
      speaker.setActive(active);
      if (!active) release();
    },
    watchMouse: (canvas, area = canvas) => watchMouse(canvas, area, latch, () => isActive),
  };
}
