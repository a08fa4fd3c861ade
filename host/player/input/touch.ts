// The on-screen gamepad: a d-pad and two buttons, each of which follows any number of fingers as they slide.
import { BUTTON_A, BUTTON_B, BUTTON_DOWN, BUTTON_LEFT, BUTTON_RIGHT, BUTTON_UP } from "../../../assembly/abi.js";
import type { InputLatch } from "../../shim/input-latch.js";
import { element, listen } from "../dom.js";

/** A position is from -1 to 1 across a zone. */
type HitTest = (x: number, y: number) => number;

const DEAD_ZONE = 0.15;
/** A direction counts within 60° of its axis, so the four straight ones are twice as wide as the diagonals. */
const SPREAD = 0.5;

const hitDpad: HitTest = (x, y) => {
  const reach = Math.max(Math.hypot(x, y) * SPREAD, DEAD_ZONE);
  return (
    (x < -reach ? BUTTON_LEFT : x > reach ? BUTTON_RIGHT : 0) | (y < -reach ? BUTTON_UP : y > reach ? BUTTON_DOWN : 0)
  );
};

/** The buttons lie on a diagonal, and a thumb between them presses both. */
const hitButtons: HitTest = (x, y) => (x - y > -DEAD_ZONE ? BUTTON_A : 0) | (x - y < DEAD_ZONE ? BUTTON_B : 0);

export interface TouchPad {
  element: HTMLElement;
  /** Lights the buttons that the player holds. */
  light(buttons: number): void;
}

export function createTouchPad(latch: InputLatch, signal: AbortSignal): TouchPad {
  const keys = new Map<number, HTMLElement>();

  function key(button: number, className: string, ariaLabel: string, text?: string): HTMLElement {
    const node = element("div", { className, role: "button", ariaLabel }, text);
    keys.set(button, node);
    return node;
  }

  function zone(className: string, hitTest: HitTest, ...children: HTMLElement[]): HTMLElement {
    const node = element("div", { className }, ...children);
    const fingers = new Set<number>();
    for (const type of ["pointerdown", "pointermove"] as const) {
      listen(node, type, ({ pointerId, clientX, clientY, isTrusted }) => {
        if (type === "pointerdown") {
          fingers.add(pointerId);
          if (isTrusted) node.setPointerCapture(pointerId);
        }
        if (!fingers.has(pointerId)) return;
        const { left, top, width, height } = node.getBoundingClientRect();
        latch.setButtons(pointerId, hitTest(((clientX - left) / width) * 2 - 1, ((clientY - top) / height) * 2 - 1));
      });
    }
    // A finger may lift after the cartridge has hidden the zone, so the window is the one to ask.
    const lift = ({ pointerId }: PointerEvent) => fingers.delete(pointerId) && latch.setButtons(pointerId, 0);
    listen(window, "pointerup", lift, signal);
    listen(window, "pointercancel", lift, signal);
    return node;
  }

  return {
    element: element(
      "div.touch",
      { role: "group", ariaLabel: "Touch controls", oncontextmenu: () => false },
      zone(
        "dpad",
        hitDpad,
        key(BUTTON_UP, "up", "Up"),
        key(BUTTON_LEFT, "left", "Left"),
        key(BUTTON_RIGHT, "right", "Right"),
        key(BUTTON_DOWN, "down", "Down"),
      ),
      zone("actions", hitButtons, key(BUTTON_B, "z", "Button Z", "Z"), key(BUTTON_A, "x", "Button X", "X")),
    ),
    light(buttons) {
      for (const [button, node] of keys) node.classList.toggle("lit", (buttons & button) !== 0);
    },
  };
}
