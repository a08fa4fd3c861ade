// Shapes and dithered backgrounds. Each call names its colours, so none depends on the call before it.
import { DRAW_COLORS, FRAMEBUFFER, ROW_SIZE, SCREEN_SIZE } from "../../abi";
import { viewX, viewY } from "../camera";
import { line, oval, rect } from "../env";

/** Sixteen thresholds, a nibble each, in the order that spreads dots most evenly over 4×4 pixels. */
const DITHER_LOW: u32 = 0x6e4ca280;
const DITHER_HIGH: u32 = 0x5d7f91b3;

export function drawRect(x: i32, y: i32, width: i32, height: i32, fill: i32, outline: i32 = 0): void {
  store<u16>(DRAW_COLORS, fill | (outline << 4));
  rect(x - viewX, y - viewY, width, height);
}

/** An oval always has an outline: the console cannot leave it clear. */
export function drawOval(x: i32, y: i32, width: i32, height: i32, fill: i32, outline: i32): void {
  store<u16>(DRAW_COLORS, fill | (outline << 4));
  oval(x - viewX, y - viewY, width, height);
}

export function drawLine(x1: i32, y1: i32, x2: i32, y2: i32, color: i32): void {
  store<u16>(DRAW_COLORS, color);
  line(x1 - viewX, y1 - viewY, x2 - viewX, y2 - viewY);
}

/** Fills whole rows of the screen with `paper`, dotted with `ink` on `density` pixels of every 16. */
export function drawDither(top: i32, height: i32, paper: i32, ink: i32, density: i32): void {
  for (let y = max(top - viewY, 0); y < min(top - viewY + height, SCREEN_SIZE); y++) {
    const thresholds = ((y + viewY) & 2 ? DITHER_HIGH : DITHER_LOW) >> (16 * ((y + viewY) & 1));
    let pixels = 0;
    for (let x = 0; x < 4; x++) {
      const color = i32((thresholds >> (4 * (viewX ? (x + viewX) & 3 : x))) & 15) < density ? ink : paper;
      pixels |= (color - 1) << (2 * x);
    }
    memory.fill(FRAMEBUFFER + y * ROW_SIZE, u8(pixels), ROW_SIZE);
  }
}
