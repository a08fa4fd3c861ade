// What the functions of draw/ share to draw a sprite. The compiler never inlines those, so that the debugger can tell
// which line of the game called them. It may inline this into them.
import { BLIT_2BPP, DRAW_COLORS } from "../abi";
import { fourthInkPixels, hasFourthInk, Sprite } from "./art";
import { viewX, viewY } from "./camera";
import { blitSub } from "./env";

/** Draws the rectangle of `sprite` that begins at `left`, `top`. */
export function blitPart(
  sprite: Sprite,
  left: i32,
  top: i32,
  width: i32,
  height: i32,
  x: i32,
  y: i32,
  colors: i32,
  flags: i32 = 0,
): void {
  store<u16>(DRAW_COLORS, colors);
  blitSub(sprite.pixels, x - viewX, y - viewY, width, height, left, top, sprite.width, flags | sprite.flags);
  if (!hasFourthInk(sprite)) return;
  store<u16>(DRAW_COLORS, (colors >> 16) << 4);
  blitSub(fourthInkPixels(sprite), x - viewX, y - viewY, width, height, left, top, sprite.width, flags & ~BLIT_2BPP);
}
