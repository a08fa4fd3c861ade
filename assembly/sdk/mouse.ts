// The mouse: where it points on the screen, which buttons are down, and which changed on this frame.
import { MOUSE_BUTTONS, MOUSE_LEFT, MOUSE_X, MOUSE_Y } from "../abi";

/** In the screen's pixels. The mouse can be outside the screen. */
export let mouseX = 0;
export let mouseY = 0;

let down = 0;
let wasDown = 0;

/** Call once at the top of each frame. */
export function readMouse(): void {
  mouseX = load<i16>(MOUSE_X);
  mouseY = load<i16>(MOUSE_Y);
  wasDown = down;
  down = load<u8>(MOUSE_BUTTONS);
}

/** Is any of `buttons` down? */
export function isMouseHeld(buttons: i32 = MOUSE_LEFT): bool {
  return (down & buttons) !== 0;
}

/** Did any of `buttons` go down on this frame? */
export function isMousePressed(buttons: i32 = MOUSE_LEFT): bool {
  return (down & ~wasDown & buttons) !== 0;
}

/** Did any of `buttons` come up on this frame? */
export function isMouseReleased(buttons: i32 = MOUSE_LEFT): bool {
  return (wasDown & ~down & buttons) !== 0;
}

/** Is the mouse on a pixel of this rectangle of the screen? */
export function isMouseOver(x: i32, y: i32, width: i32, height: i32): bool {
  return mouseX >= x && mouseX < x + width && mouseY >= y && mouseY < y + height;
}
