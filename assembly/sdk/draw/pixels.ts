// Single pixels of the screen, at their places in the world.
import { FRAMEBUFFER, ROW_SIZE, SCREEN_SIZE } from "../../abi";
import { viewX, viewY } from "../camera";
import { CLEAR } from "../colors";

export function drawPixel(x: i32, y: i32, color: i32): void {
  x -= viewX;
  y -= viewY;
  if (color === CLEAR || !isOnScreen(x, y)) return;
  const address = FRAMEBUFFER + y * ROW_SIZE + (x >> 2);
  const shift = 2 * (x & 3);
  store<u8>(address, (i32(load<u8>(address)) & ~(3 << shift)) | (((color - 1) & 3) << shift));
}

/** The colour that has been drawn there so far in this frame, or `CLEAR` for a point off the screen. */
export function pixelAt(x: i32, y: i32): i32 {
  x -= viewX;
  y -= viewY;
  if (!isOnScreen(x, y)) return CLEAR;
  return 1 + ((i32(load<u8>(FRAMEBUFFER + y * ROW_SIZE + (x >> 2))) >> (2 * (x & 3))) & 3);
}

function isOnScreen(x: i32, y: i32): bool {
  return u32(x) < u32(SCREEN_SIZE) && u32(y) < u32(SCREEN_SIZE);
}
