// Cells of a sheet, by their number or by the time.
import { Animation } from "../animation";
import { blitPart } from "../blit";

/** Draws the cell that shows `time` frames after the animation began. */
export function drawAnimation(
  animation: Animation,
  time: i32,
  x: i32,
  y: i32,
  colors: i32 = animation.colors,
  flags: i32 = 0,
): void {
  drawCell(animation, animation.cellAt(time), x, y, colors, flags);
}

/** Cells count from 0, along each row. One that the sheet does not have draws nothing. */
export function drawCell(
  sheet: Animation,
  cell: i32,
  x: i32,
  y: i32,
  colors: i32 = sheet.colors,
  flags: i32 = 0,
): void {
  if (u32(cell) >= u32(sheet.cellCount)) return;
  const width = sheet.width;
  const height = sheet.height;
  const columns = i32(sheet.sprite.width) / width;
  blitPart(sheet.sprite, (cell % columns) * width, (cell / columns) * height, width, height, x, y, colors, flags);
}
