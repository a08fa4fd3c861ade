// Text in the console's 8×8 font, aligned line by line.
import { DRAW_COLORS } from "../../abi";
import { viewX, viewY } from "../camera";
import { DARK } from "../colors";
import { textUtf16 } from "../env";

export const GLYPH_SIZE = 8;
export const LINE_HEIGHT = 11;
const NEWLINE = 10;

/** Which part of a line stands at `x`. The default is Left. */
export enum Align {
  Left,
  Center,
  Right,
}

export function drawText(text: string, x: i32, y: i32, color: i32, align: Align = 0): void {
  store<u16>(DRAW_COLORS, color);
  let start = 0;
  for (let end = 0; end <= text.length; end++) {
    if (end < text.length && text.charCodeAt(end) !== NEWLINE) continue;
    const length = end - start;
    textUtf16(
      changetype<usize>(text) + 2 * start,
      2 * length,
      x - viewX - length * align * (GLYPH_SIZE / 2),
      y - viewY,
    );
    start = end + 1;
    y += LINE_HEIGHT;
  }
}

/** Text with a dark edge, readable over anything. It costs nine times as much, so plain text suits a plain panel. */
export function drawOutlined(text: string, x: i32, y: i32, color: i32, align: Align = 0): void {
  for (let dy = -1; dy <= 1; dy++) {
    for (let dx = -1; dx <= 1; dx++) {
      if (dx | dy) drawText(text, x + dx, y + dy, DARK, align);
    }
  }
  drawText(text, x, y, color, align);
}
