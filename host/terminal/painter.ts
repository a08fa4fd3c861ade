// Turns pictures into the text that updates a terminal: only the cells that changed.
import { FRAMEBUFFER, FRAMEBUFFER_SIZE, PALETTE, ROW_SIZE, SCREEN_SIZE } from "../../assembly/abi.js";
import { chooseCell, type TerminalCell } from "./cells.js";
import { type ColorCode, colorCodes } from "./colors.js";
import type { TerminalLayout } from "./layout.js";

/** It remembers what the terminal shows, so make a new one whenever the window has been cleared. */
export class CellPainter {
  readonly #layout: TerminalLayout;
  readonly #truecolor: boolean;
  readonly #framebuffer = new Uint8Array(FRAMEBUFFER_SIZE);
  readonly #cells: TerminalCell[] = [];
  #palette: number[] = [];
  #codeOf: ColorCode = String;

  constructor(layout: TerminalLayout, truecolor: boolean) {
    this.#layout = layout;
    this.#truecolor = truecolor;
  }

  paint(memory: Uint8Array): string {
    const { rows, left, top } = this.#layout;
    const framebuffer = memory.subarray(FRAMEBUFFER, FRAMEBUFFER + FRAMEBUFFER_SIZE);
    const isRecolored = this.#takePalette(memory);
    let text = "";
    let ink = -1;
    let paper = -1;
    for (let row = 0; row < rows; row++) {
      let cursor = -1;
      for (let column = 0; column < 2 * rows; column++) {
        if (!isRecolored && !this.#hasChanged(framebuffer, column, row)) continue;
        const cell = chooseCell(framebuffer, this.#palette, rows, column, row);
        const shown = this.#cells[row * 2 * rows + column];
        if (shown?.glyph === cell.glyph && shown.ink === cell.ink && shown.paper === cell.paper) continue;
        this.#cells[row * 2 * rows + column] = cell;

        if (cursor !== column) text += `\x1b[${top + row + 1};${left + column + 1}H`;
        cursor = column + 1;
        if (cell.paper !== paper) {
          paper = cell.paper;
          text += `\x1b[48;${this.#codeOf(paper)}m`;
        }
        if (cell.ink !== ink && cell.glyph !== " ") {
          ink = cell.ink;
          text += `\x1b[38;${this.#codeOf(ink)}m`;
        }
        text += cell.glyph;
      }
    }
    this.#framebuffer.set(framebuffer);
    return text && `${text}\x1b[m`;
  }

  /** Returns whether it is a new one. */
  #takePalette(memory: Uint8Array): boolean {
    const view = new DataView(memory.buffer, memory.byteOffset + PALETTE);
    const palette = [0, 4, 8, 12].map((offset) => view.getUint32(offset, true) & 0xffffff);
    if (palette.every((color, i) => color === this.#palette[i])) return false;
    this.#palette = palette;
    this.#codeOf = colorCodes(palette, this.#truecolor);
    // Among 256, a colour's code depends on the rest of the palette.
    if (!this.#truecolor) this.#cells.length = 0;
    return true;
  }

  /** Whether any byte under a cell differs from the last picture's. */
  #hasChanged(framebuffer: Uint8Array, column: number, row: number): boolean {
    const { rows } = this.#layout;
    const firstByte = Math.floor((column * ROW_SIZE) / (2 * rows));
    for (let y = Math.floor((row * SCREEN_SIZE) / rows); y * rows < (row + 1) * SCREEN_SIZE; y++) {
      for (let byte = firstByte; byte * 2 * rows < (column + 1) * ROW_SIZE; byte++) {
        if (framebuffer[y * ROW_SIZE + byte] !== this.#framebuffer[y * ROW_SIZE + byte]) return true;
      }
    }
    return false;
  }
}
