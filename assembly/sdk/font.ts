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
const MOST_GLYPHS = 256;

/** The columns of a cell that have ink. A font's glyphs follow its fields, and each is measured when it is first used. */
@unmanaged
export class Glyph {
  cell: u8;
  left: u8;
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
  /** The address of a string, which the collector cannot see here. */
  characters: usize;

  /** A font of our own, whose capitals are five pixels tall. It has every character of the console's. */
  @lazy // Only a game that names it has it.
  static readonly SMALL: Font = cutSmallFont();

  /**
   * Cuts a sprite into letters of that size, along each row. `characters` lists them, as a literal, if they are not in
   * the order of ASCII from the space on. Each call in the source has one font, so keep it in a constant.
   */
  @inline // Inlining gives each call its own `memory.data`.
  static cut(sprite: Sprite, width: i32, height: i32, characters: string = ""): Font {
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
  assert(changetype<usize>(characters) < __heap_base, "a font's characters must be a literal");
  const font = changetype<Font>(address);
  font.sprite = sprite;
  font.width = width;
  font.height = height;
  font.lineHeight = height + 1;
  font.characters = changetype<usize>(characters);
  // A picture with no transparency may be light on dark or dark on light, and its space shows which.
  const space = cellOf(font, SPACE);
  if (space < MOST_GLYPHS) font.paper = valueAt(sprite, cellLeft(font, space), cellTop(font, space));
  return font;
}

function columnsOf(font: Font): i32 {
  return i32(font.sprite.width) / font.width;
}

export function cellLeft(font: Font, cell: i32): i32 {
  return (cell % columnsOf(font)) * font.width;
}

export function cellTop(font: Font, cell: i32): i32 {
  return (cell / columnsOf(font)) * font.height;
}

/** `MOST_GLYPHS` if the font has no such character. */
function cellOf(font: Font, code: i32): i32 {
  const characters = changetype<string>(font.characters);
  let cell = code - SPACE;
  if (characters.length > 0) {
    cell = characters.length - 1;
    while (cell >= 0 && characters.charCodeAt(cell) !== code) cell--;
  }
  const cells = columnsOf(font) * (i32(font.sprite.height) / font.height);
  return cell >= 0 && cell < cells ? min(cell, MOST_GLYPHS) : MOST_GLYPHS;
}

/** A font with no small letters gives its capitals, and any other character that it lacks is a space. */
export function glyphOf(font: Font, code: i32): Glyph {
  let cell = cellOf(font, code);
  if (cell === MOST_GLYPHS) cell = cellOf(font, code >= LOWER_A && code <= LOWER_Z ? code - SPACE : substitute(code));
  const glyph = changetype<Glyph>(changetype<usize>(font) + offsetof<Font>() + cell * offsetof<Glyph>());
  if (glyph.advance === 0) measure(font, glyph, cell);
  return glyph;
}

function measure(font: Font, glyph: Glyph, cell: i32): void {
  glyph.cell = u8(cell);
  glyph.advance = u8((font.width + 1) / 2);
  if (cell === MOST_GLYPHS) return;
  const left = cellLeft(font, cell);
  const top = cellTop(font, cell);
  for (let x = 0; x < font.width; x++) {
    for (let y = 0; y < font.height; y++) {
      if (valueAt(font.sprite, left + x, top + y) === font.paper) continue;
      if (!glyph.hasInk) glyph.left = u8(x);
      glyph.hasInk = true;
      glyph.advance = u8(x - glyph.left + 2);
    }
  }
}
