// Reads a sprite as data, so that a level can be drawn in a paint program.
import { BLIT_2BPP } from "../abi";
import { fourthInkPixels, hasFourthInk, Sprite } from "./art";

/** The value of a pixel inside the sprite: from 0 to 3, or to 4 if it has four colours and transparency. */
export function valueAt(sprite: Sprite, x: i32, y: i32): i32 {
  const pixel = y * sprite.width + x;
  if (hasFourthInk(sprite) && (i32(load<u8>(fourthInkPixels(sprite) + (pixel >> 3))) << (pixel & 7)) & 128) return 4;
  const bits = sprite.flags & BLIT_2BPP ? 2 : 1;
  const bit = pixel * bits;
  return ((i32(load<u8>(sprite.pixels + (bit >> 3))) << (bit & 7)) & 255) >> (8 - bits);
}
