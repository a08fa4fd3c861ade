// `blit` and `blitSub`: clips a sprite once, then paints it a word at a time, or by the plain rule where it must.
import {
  BLIT_2BPP,
  BLIT_FLIP_X,
  BLIT_FLIP_Y,
  BLIT_ROTATE,
  FRAMEBUFFER,
  MEMORY_SIZE,
  PROGRAM_MEMORY,
  SCREEN_SIZE,
} from "../../abi";
import { CALL_BLIT, CALL_BLIT_SUB } from "./faults";
import { checkPointer, spend } from "./fuel";
import { paintPlainStrips } from "./plain-strips";
import { clipEnd, clipStart, drawColor, patternOf, plot } from "./screen";
import { paintWideStrips } from "./simd/strips";
import { paintTile, TILE } from "./simd/tiles";
import { paintStrips } from "./strips";

const CALL_PRICE = 40;
const ROW_PRICE = 20;
const WORD_PIXEL_PRICE = 2;
const ROTATED_PIXEL_PRICE = 5;
const PLAIN_PIXEL_PRICE = 30;

/** How many bytes past a sprite's last may be read, and ignored. */
const READ_AHEAD = 8;
/** Below this, no sum or product of a sprite's numbers overflows. */
const MODEST: u32 = 1 << 14;

export function blit(pointer: u32, x: i32, y: i32, width: i32, height: i32, flags: u32): void {
  if (ASC_FEATURE_SIMD && inline.always(drawTile(CALL_BLIT, pointer, x, y, width, height, 0, 0, width, flags))) return;
  draw(CALL_BLIT, pointer, x, y, width, height, 0, 0, width, flags);
}

export function blitSub(
  pointer: u32,
  x: i32,
  y: i32,
  width: i32,
  height: i32,
  sourceX: i32,
  sourceY: i32,
  stride: i32,
  flags: u32,
): void {
  if (
    ASC_FEATURE_SIMD &&
    inline.always(drawTile(CALL_BLIT_SUB, pointer, x, y, width, height, sourceX, sourceY, stride, flags))
  )
    return;
  draw(CALL_BLIT_SUB, pointer, x, y, width, height, sourceX, sourceY, stride, flags);
}

/** Does what `draw` would, with none of its setting up, if the sprite is a plain tile. Says whether it was. */
function drawTile(
  call: i32,
  pointer: u32,
  x: i32,
  y: i32,
  width: i32,
  height: i32,
  sourceX: i32,
  sourceY: i32,
  stride: i32,
  flags: u32,
): bool {
  if ((width ^ TILE) | (height ^ TILE) | (flags & (BLIT_FLIP_X | BLIT_FLIP_Y | BLIT_ROTATE))) return false;
  if (u32(x) > u32(SCREEN_SIZE - TILE) || u32(y) > u32(SCREEN_SIZE - TILE)) return false;
  const depth = flags & BLIT_2BPP;
  if (u32(sourceX | sourceY | stride) >= MODEST || ((sourceX | stride) << depth) & 7) return false;
  const pitch = u32(stride << depth) >> 3;
  const source = pointer + sourceY * pitch + (u32(sourceX << depth) >> 3);
  if (pointer - PROGRAM_MEMORY >= u32(MEMORY_SIZE) || source + TILE * pitch + 2 * READ_AHEAD >= u32(MEMORY_SIZE))
    return false;
  inline.always(spend(call, CALL_PRICE + TILE * (ROW_PRICE + TILE * WORD_PIXEL_PRICE)));
  inline.always(paintTile(source, pitch, depth, x, y));
  return true;
}

function draw(
  call: i32,
  pointer: u32,
  x: i32,
  y: i32,
  width: i32,
  height: i32,
  sourceX: i32,
  sourceY: i32,
  stride: i32,
  flags: u32,
): void {
  inline.always(checkPointer(call, pointer));
  inline.always(spend(call, CALL_PRICE));
  const depth: i32 = flags & BLIT_2BPP;
  // No flip or turn changes a single pixel.
  if (width === 1 && height === 1 && u32(sourceX | sourceY | stride) < MODEST) {
    const color = drawColor(1 + inline.always(sourceValue(pointer, sourceY * stride + sourceX, depth)));
    if (color) inline.always(plot(x, y, patternOf(color)));
    return;
  }

  const isRotated = (flags & BLIT_ROTATE) !== 0;
  const left = clipStart(x);
  const top = clipStart(y);
  const right = inline.always(clipEnd(x, isRotated ? height : width));
  const bottom = inline.always(clipEnd(y, isRotated ? width : height));
  if (left >= right || top >= bottom) return;

  // The part that shows, in the sprite's own columns and rows before flipping. A quarter turn reverses the columns.
  const firstColumn = isRotated ? top - y : left - x;
  const firstRow = isRotated ? left - x : top - y;
  const columns = isRotated ? bottom - top : right - left;
  const rows = isRotated ? right - left : bottom - top;
  const flipsColumns = ((flags & BLIT_FLIP_X) !== 0) !== isRotated;
  const flipsRows = (flags & BLIT_FLIP_Y) !== 0;
  const u = flipsColumns ? width - 1 - firstColumn : firstColumn;
  const v = flipsRows ? height - 1 - firstRow : firstRow;

  if (u32(width | height | sourceX | sourceY | stride) < MODEST) {
    const start = (pointer << 3) + ((sourceY * stride + sourceX) << depth);
    const lowest = start >> 3;
    const highest = ((start + (((height - 1) * stride + width) << depth)) >> 3) + READ_AHEAD;
    if (highest < u32(MEMORY_SIZE) && (lowest >= u32(PROGRAM_MEMORY) || highest < u32(FRAMEBUFFER))) {
      const columnStep = (flipsColumns ? -1 : 1) << depth;
      const rowStep = (flipsRows ? -stride : stride) << depth;
      inline.always(spend(call, rows * (ROW_PRICE + columns * (isRotated ? ROTATED_PIXEL_PRICE : WORD_PIXEL_PRICE))));
      const bit = start + ((v * stride + u) << depth);
      const stepX = isRotated ? rowStep : columnStep;
      const stepY = isRotated ? columnStep : rowStep;
      if (ASC_FEATURE_SIMD && !isRotated) paintWideStrips(left, top, right, bottom, bit, stepX, stepY, depth);
      else if (!isRotated && !flipsColumns) paintPlainStrips(left, top, right, bottom, bit, stepY, depth);
      else paintStrips(left, top, right, bottom, bit, stepX, stepY, depth, isRotated);
      return;
    }
  }

  // The plain rule, for a sprite that wraps around, passes the end of memory, or paints over its own source.
  spend(call, rows * columns * PLAIN_PIXEL_PRICE);
  for (let j = 0; j < rows; j++) {
    const rowStart = asDouble((i64(sourceY) + (flipsRows ? v - j : v + j)) * stride);
    for (let i = 0; i < columns; i++) {
      const pixel = u32(asDouble(rowStart + sourceX + (flipsColumns ? u - i : u + i)));
      const color = drawColor(1 + sourceValue(pointer, pixel, depth));
      if (color) plot(left + (isRotated ? j : i), top + (isRotated ? i : j), patternOf(color));
    }
  }
}

/** The first pixel of a byte is in its highest bits, and bytes past the end of memory are 0. */
function sourceValue(pointer: u32, pixel: u32, depth: u32): u32 {
  const address = pointer + (pixel >> (3 - depth));
  if (address >= u32(MEMORY_SIZE)) return 0;
  return ((u32(load<u8>(address)) << ((pixel << depth) & 7)) & 0xff) >> (7 - depth);
}

/** Rounds to 53 bits, ties to even, as the reference's arithmetic does. Real doubles would cost a chip a library. */
function asDouble(value: i64): i64 {
  const excess = 11 - clz(abs(value));
  if (excess <= 0) return value;
  return (value + (i64(1) << (excess - 1)) - 1 + ((value >> excess) & 1)) & (i64(-1) << excess);
}
