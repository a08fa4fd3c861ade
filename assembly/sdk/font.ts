// Fonts that are pictures. Wherever a font may be given, null means the console's own, of 8×8 pixels.
import { Sprite } from "./art";
import { valueAt } from "./pixels";
import { smallGlyphs } from "./small-font";
import { substitute } from "./typography";

export const GLYPH_SIZE = 8;
export const LINE_HEIGHT = 11;

export const SPACE = 32;
const LOWER_A = 97;
const LOWER_Z = 122;
const TO_CAPITAL = 32;
const MOST_GLYPHS = 256;

/** A font's glyphs follow its fields, and a blank one follows them. Each is measured when it is first used. */
@unmanaged
export class Glyph {
  code: u16;
  /** Where it begins in the sprite. */
  left: u16;
  top: u16;
  /** How far the next letter stands to the right, which includes a gap of one pixel. */
  advance: u8;
  hasInk: bool;
}

@unmanaged
export class Font {
  sprite: Sprite;
  /** The size of a cell. */
  width: i32;
  height: i32;
  /** From the top of one line to the top of the next. A game may change it. */
  lineHeight: i32;
  /** How many rows of a cell stand above the line, as room for accents. */
  overhang: i32;
  /** The sprite's value that is no ink. */
  paper: i32;
  glyphCount: i32;

  /** A font of our own, whose capitals are five pixels tall. It has every character of the console's. */
  @lazy // Only a game that names it has it.
  static readonly SMALL: Font = cutSmallFont();

  /**
   * Cuts a sprite into letters of that size, along each row. `characters` lists them all, or else gives the first of
   * them in the order of their codes. Each call in the source has one font, so keep it in a constant.
   */
  @inline // Inlining gives each call its own `memory.data`.
  static cut(sprite: Sprite, width: i32, height: i32, characters: string = " "): Font {
    const address = memory.data(offsetof<Font>() + (MOST_GLYPHS + 1) * offsetof<Glyph>(), 4);
    return setFont(address, sprite, width, height, characters);
  }
}

function cutSmallFont(): Font {
  const font = Font.cut(changetype<Sprite>(smallGlyphs()), 5, 8);
  font.overhang = 2;
  font.lineHeight = 8;
  return font;
}

function setFont(address: usize, sprite: Sprite, width: i32, height: i32, characters: string): Font {
  assert(
    width > 0 && width <= i32(sprite.width) && height > 0 && height <= i32(sprite.height),
    "no such cell fits the sprite",
  );
  const font = changetype<Font>(address);
  font.sprite = sprite;
  font.width = width;
  font.height = height;
  font.lineHeight = height + 1;
  const columns = i32(sprite.width) / width;
  const cells = min(columns * (i32(sprite.height) / height), MOST_GLYPHS);
  const isListed = characters.length > 1;
  font.glyphCount = isListed ? min(cells, characters.length) : cells;
  for (let cell = 0; cell < font.glyphCount; cell++) {
    const glyph = glyphAt(font, cell);
    glyph.code = u16(isListed ? characters.charCodeAt(cell) : characters.charCodeAt(0) + cell);
    glyph.left = u16((cell % columns) * width);
    glyph.top = u16((cell / columns) * height);
    glyph.advance = 0;
    // A picture with no transparency may be light on dark or dark on light, and its space shows which.
    if (glyph.code === SPACE) font.paper = valueAt(sprite, glyph.left, glyph.top);
  }
  return font;
}

function glyphAt(font: Font, cell: i32): Glyph {
  return changetype<Glyph>(changetype<usize>(font) + offsetof<Font>() + cell * offsetof<Glyph>());
}

/** A font with no small letters gives its capitals, and any other character that it lacks is a space. */
export function glyphOf(font: Font, code: i32): Glyph {
  const glyph = findGlyph(font, code);
  if (glyph.hasInk) return glyph;
  return findGlyph(font, code >= LOWER_A && code <= LOWER_Z ? code - TO_CAPITAL : substitute(code));
}

function findGlyph(font: Font, code: i32): Glyph {
  // Most fonts are in the order of their codes, and need no search.
  let cell = code - glyphAt(font, 0).code;
  if (u32(cell) >= u32(font.glyphCount) || glyphAt(font, cell).code !== code) {
    cell = 0;
    while (cell < font.glyphCount && glyphAt(font, cell).code !== code) cell++;
  }
  const glyph = glyphAt(font, cell);
  if (glyph.advance === 0) {
    glyph.advance = u8((font.width + 1) / 2);
    if (cell < font.glyphCount) trim(font, glyph);
  }
  return glyph;
}

/** Narrows a glyph from its cell to the columns that have ink. */
function trim(font: Font, glyph: Glyph): void {
  const right = i32(glyph.left) + font.width;
  glyph.hasInk = false;
  for (let x = i32(glyph.left); x < right; x++) {
    for (let y = 0; y < font.height; y++) {
      if (valueAt(font.sprite, x, i32(glyph.top) + y) === font.paper) continue;
      if (!glyph.hasInk) glyph.left = u16(x);
      glyph.hasInk = true;
      glyph.advance = u8(x - glyph.left + 2);
    }
  }
}
