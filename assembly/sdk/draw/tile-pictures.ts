// Stores a tile's picture straight into the screen. Two layers of `blit` would take a handheld's frame twice over.
import { FRAMEBUFFER, ROW_SIZE, SCREEN_SIZE } from "../../abi";
import { STRIP_WIDTH, TilePicture } from "../maps/tile";

const OPAQUE_ROW_SIZE = 2;
const MASKED_ROW_SIZE = 4;
const WHOLE_STRIP: u32 = 0xffff;

/** `x`, `y` is the bottom left corner of the tile's cell on the screen. */
export function paintPicture(picture: TilePicture, x: i32, y: i32): void {
  x += picture.left;
  y += picture.top;
  const height = i32(picture.height);
  const rowSize = picture.rowSize;
  const top = max(y, 0);
  const rows = min(y + height, SCREEN_SIZE) - top;
  if (rows <= 0) return;

  let strip = changetype<usize>(picture) + offsetof<TilePicture>() + (top - y) * rowSize;
  for (const right = min(x + picture.width, SCREEN_SIZE); x < right; x += STRIP_WIDTH, strip += height * rowSize) {
    if (x <= -STRIP_WIDTH) continue;
    // A word that straddles the screen's side is stored whole, with the bits beyond the side as they were.
    let onScreen = WHOLE_STRIP;
    if (x < 0) onScreen &= WHOLE_STRIP << (-2 * x);
    if (x > SCREEN_SIZE - STRIP_WIDTH) onScreen >>= 2 * (x + STRIP_WIDTH - SCREEN_SIZE);
    const shift = 2 * (x & 3);
    let source = strip;
    let target = FRAMEBUFFER + top * ROW_SIZE + (x >> 2);
    const end = target + rows * ROW_SIZE;
    if (rowSize === OPAQUE_ROW_SIZE) {
      do {
        inline.always(merge(target, u32(load<u16>(source)) << shift, onScreen << shift));
        source += OPAQUE_ROW_SIZE;
        target += ROW_SIZE;
      } while (target !== end);
    } else {
      do {
        const row = load<u32>(source);
        inline.always(merge(target, row << shift, ((row >> 16) & onScreen) << shift));
        source += MASKED_ROW_SIZE;
        target += ROW_SIZE;
      } while (target !== end);
    }
  }
}

function merge(target: usize, pixels: u32, mask: u32): void {
  const old = load<u32>(target);
  store<u32>(target, old ^ ((old ^ pixels) & mask));
}
