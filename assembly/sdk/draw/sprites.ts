// Sprites, as `import hero from "./hero.png"` gives them. `colors` has a nibble for each value: see `inks`.
import { FRAMEBUFFER, ROW_SIZE } from "../../abi";
import { Sprite } from "../art";
import { blitPart } from "../blit";
import { viewX, viewY } from "../camera";

export const TILE_SIZE = 4;
/** As `colors`, this draws each value as that entry of the palette. */
const PALETTE_ORDER = 0x4321;

/** `flags` are any of BLIT_FLIP_X, BLIT_FLIP_Y and BLIT_ROTATE. */
export function drawSprite(sprite: Sprite, x: i32, y: i32, colors: i32 = sprite.colors, flags: i32 = 0): void {
  drawFrame(sprite, 0, 1, x, y, colors, flags);
}

/** Draws one of the `frames` equal pictures that stand side by side in `sheet`. */
export function drawFrame(
  sheet: Sprite,
  frame: i32,
  frames: i32,
  x: i32,
  y: i32,
  colors: i32 = sheet.colors,
  flags: i32 = 0,
): void {
  const width = i32(sheet.width) / frames;
  blitPart(sheet, frame * width, 0, width, sheet.height, x, y, colors, flags);
}

/**
 * Stores a 4×4 sprite of two bits a pixel into a 40×40 grid on the screen. Its values are palette entries, none clear,
 * and it is not clipped. That makes it cheap enough to fill the screen with on a handheld.
 */
export function drawTile(tile: Sprite, column: i32, row: i32): void {
  if (viewX | viewY) {
    // The grid has moved off the screen's bytes, so the console must place and clip the tile.
    drawSprite(tile, column * TILE_SIZE, row * TILE_SIZE, PALETTE_ORDER);
    return;
  }
  // A sprite has its leftmost pixel in a byte's highest bits, and the screen in the lowest.
  let rows = load<u32>(tile.pixels);
  rows = ((rows & 0x33333333) << 2) | ((rows >> 2) & 0x33333333);
  rows = ((rows & 0x0f0f0f0f) << 4) | ((rows >> 4) & 0x0f0f0f0f);
  const corner = FRAMEBUFFER + row * TILE_SIZE * ROW_SIZE + column;
  for (let y = 0; y < TILE_SIZE; y++) store<u8>(corner + y * ROW_SIZE, rows >> (8 * y));
}
