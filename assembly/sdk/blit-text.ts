// Draws part of one line of text. Like blit.ts, it is outside draw/ so that it can be inlined into the functions there.
import { DRAW_COLORS } from "../abi";
import { blitPart } from "./blit";
import { viewX, viewY } from "./camera";
import { textUtf16 } from "./env";
import { Font, GLYPH_SIZE, glyphOf } from "./font";
import { hasTypography, substitute } from "./typography";

export function blitSpan(text: string, start: i32, end: i32, x: i32, y: i32, color: i32, font: Font | null): void {
  if (font) blitGlyphs(text, start, end, x, y, color, font);
  else {
    store<u16>(DRAW_COLORS, color);
    textUtf16(changetype<usize>(text) + 2 * start, 2 * (end - start), x - viewX, y - viewY);
    if (hasTypography()) blitSubstitutes(text, start, end, x - viewX, y - viewY);
  }
}

/** The console leaves a gap for each character past Latin-1. This fills those that have a substitute. */
function blitSubstitutes(text: string, start: i32, end: i32, x: i32, y: i32): void {
  const unit = memory.data(2, 2);
  for (let at = start; at < end; at++) {
    const code = text.charCodeAt(at);
    store<u16>(unit, substitute(code));
    if (i32(load<u16>(unit)) !== code) textUtf16(unit, 2, x + (at - start) * GLYPH_SIZE, y);
  }
}

function blitGlyphs(text: string, start: i32, end: i32, x: i32, y: i32, color: i32, font: Font): void {
  // The first value that is not paper takes `color`. Any others, such as an outline, keep their own.
  const inkShift = font.paper === 0 ? 4 : 0;
  const colors = (font.sprite.colors & ~(15 << (4 * font.paper)) & ~(15 << inkShift)) | (color << inkShift);
  for (let at = start; at < end; at++) {
    const glyph = glyphOf(font, text.charCodeAt(at));
    if (glyph.hasInk)
      blitPart(font.sprite, glyph.left, glyph.top, glyph.advance - 1, font.height, x, y - font.overhang, colors, 0);
    x += glyph.advance;
  }
}
