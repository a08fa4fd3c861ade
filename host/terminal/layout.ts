// Where the picture goes in a window. A cell is taken to be twice as tall as it is wide.
import { SCREEN_SIZE } from "../../assembly/abi.js";

/** Heights of the picture, in rows: the least that is playable, that shows text, and that shows every pixel. */
export const PLAYABLE_ROWS = 20;
export const LEGIBLE_ROWS = 40;
export const EXACT_ROWS = SCREEN_SIZE / 2;

export interface TerminalLayout {
  /** The picture is this many rows, and twice as many columns. */
  rows: number;
  /** The cells to the left of it and above it. */
  left: number;
  top: number;
}

/** The largest picture that fits above the status line, if a playable one does. */
export function layoutFor(columns: number, windowRows: number): TerminalLayout | undefined {
  const room = Math.min(columns >> 1, windowRows - 1);
  if (room < PLAYABLE_ROWS) return undefined;
  // Sharp pixels are worth more than a few more rows.
  const rows = room < EXACT_ROWS ? room : room < 2 * EXACT_ROWS ? EXACT_ROWS : 2 * EXACT_ROWS;
  return { rows, left: (columns - 2 * rows) >> 1, top: (windowRows - 1 - rows) >> 1 };
}

/** The window that a picture of this height needs, as people write it. */
export function windowFor(rows: number): string {
  return `${2 * rows}x${rows + 1}`;
}

/** The console's pixel in the middle of a cell, whose column and row count from 1. */
export function pixelUnder({ rows, left, top }: TerminalLayout, column: number, row: number): [x: number, y: number] {
  return [((column - left - 0.5) * SCREEN_SIZE) / (2 * rows), ((row - top - 0.5) * SCREEN_SIZE) / rows];
}
