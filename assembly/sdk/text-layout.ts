// Measures text, and finds where its lines break. A span is the characters from `start` up to `end`.
import { Font, GLYPH_SIZE, glyphOf, LINE_HEIGHT, SPACE } from "./font";

export const NEWLINE = 10;
const HYPHEN = 45;

export function lineHeightOf(font: Font | null): i32 {
  return font ? font.lineHeight : LINE_HEIGHT;
}

export function spanWidth(text: string, start: i32, end: i32, font: Font | null): i32 {
  if (!font) return (end - start) * GLYPH_SIZE;
  let width = 0;
  for (let at = start; at < end; at++) width += glyphOf(font, text.charCodeAt(at)).advance;
  return width;
}

/** The width in pixels of the widest line, with the gap after its last letter. */
export function textWidth(text: string, font: Font | null = null): i32 {
  let widest = 0;
  let width = 0;
  for (let at = 0; at < text.length; at++) {
    width = text.charCodeAt(at) === NEWLINE ? 0 : width + spanWidth(text, at, at + 1, font);
    widest = max(widest, width);
  }
  return widest;
}

/** Where the line from `start` ends: after its last whole word that fits, or inside a word that is wider than a line. */
export function lineEnd(text: string, start: i32, width: i32, font: Font | null): i32 {
  let wordEnd = start;
  let previous = SPACE;
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === NEWLINE) return at;
    if (code === SPACE && previous !== SPACE) wordEnd = at;
    width -= spanWidth(text, at, at + 1, font);
    if (width < 0) return wordEnd > start ? wordEnd : max(at, start + 1);
    // After a space it is a minus sign, which stays with its number.
    if (code === HYPHEN && previous !== SPACE) wordEnd = at + 1;
    previous = code;
  }
  return text.length;
}

/** Where the line after one that ends at `end` starts. The spaces at a break belong to neither. */
export function nextLine(text: string, end: i32): i32 {
  while (text.charCodeAt(end) === SPACE) end++;
  return text.charCodeAt(end) === NEWLINE ? end + 1 : end;
}

/** The height in pixels of what `drawWrapped` draws: its lines times the height of one. */
export function wrappedHeight(text: string, width: i32, font: Font | null = null): i32 {
  let lines = 0;
  for (let start = 0; start < text.length; start = nextLine(text, lineEnd(text, start, width, font))) lines++;
  return lines * lineHeightOf(font);
}
