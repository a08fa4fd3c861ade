// Text, aligned line by line, in the console's 8×8 font or in a `Font`.
import { blitSpan } from "../blit-text";
import { DARK } from "../colors";
import { Font } from "../font";
import { lineEnd, lineHeightOf, NEWLINE, nextLine, spanWidth } from "../text-layout";

export { GLYPH_SIZE, LINE_HEIGHT } from "../font";

/** Which part of a line stands at `x`. The default is Left. */
export enum Align {
  Left,
  Center,
  Right,
}

export function drawText(text: string, x: i32, y: i32, color: i32, align: Align = 0, font: Font | null = null): void {
  let start = 0;
  for (let end = 0; end <= text.length; end++) {
    if (end < text.length && text.charCodeAt(end) !== NEWLINE) continue;
    blitSpan(text, start, end, x - ((spanWidth(text, start, end, font) * align) >> 1), y, color, font);
    start = end + 1;
    y += lineHeightOf(font);
  }
}

/** Text with a dark edge, readable over anything. It costs nine times as much, so plain text suits a plain panel. */
export function drawOutlined(
  text: string,
  x: i32,
  y: i32,
  color: i32,
  align: Align = 0,
  font: Font | null = null,
): void {
  for (let dy = -1; dy <= 1; dy++) {
    for (let dx = -1; dx <= 1; dx++) {
      if (dx | dy) drawText(text, x + dx, y + dy, DARK, align, font);
    }
  }
  drawText(text, x, y, color, align, font);
}

/**
 * Breaks text between words to fit a column whose left edge is `x`, and aligns each line within it. Only the first
 * `letters` characters show, in the places that they will keep, so a growing count types the text out.
 */
export function drawWrapped(
  text: string,
  x: i32,
  y: i32,
  width: i32,
  color: i32,
  align: Align = 0,
  font: Font | null = null,
  letters: i32 = 0x7fffffff,
): void {
  for (let start = 0; start < min(text.length, letters); y += lineHeightOf(font)) {
    const end = lineEnd(text, start, width, font);
    const room = width - spanWidth(text, start, end, font);
    blitSpan(text, start, min(end, letters), x + ((room * align) >> 1), y, color, font);
    start = nextLine(text, end);
  }
}
