// What the window shows: the picture with a status line under it, or why there is no room for them.
import { hasTruecolor } from "./colors.js";
import { LEGIBLE_ROWS, layoutFor, PLAYABLE_ROWS, type TerminalLayout, windowFor } from "./layout.js";
import { CellPainter } from "./painter.js";

const KEYS = ["Q quit", "Arrows X Z", "P pause", "R restart", "M pointer", "Shift+arrow holds"];
const CLEAR = "\x1b[m\x1b[2J";

/** One is made for each size of the window. */
export class TerminalWindow {
  readonly #columns: number;
  readonly #rows: number;
  readonly layout?: TerminalLayout;
  readonly #painter?: CellPainter;
  #isCleared = false;
  #status = "";

  constructor(columns: number, rows: number) {
    this.#columns = columns;
    this.#rows = rows;
    this.layout = layoutFor(columns, rows);
    this.#painter = this.layout && new CellPainter(this.layout, hasTruecolor(process.env));
  }

  /** The text that brings the window up to date. `notices` go before the list of keys. */
  update(memory: Uint8Array | undefined, notices: string[]): string {
    const start = this.#isCleared ? "" : CLEAR + (this.layout ? "" : this.#tooSmall());
    this.#isCleared = true;
    if (!this.layout || !this.#painter) return start;
    return start + (memory ? this.#painter.paint(memory) : "") + this.#statusLine(this.layout, notices);
  }

  #tooSmall(): string {
    const lines = [
      "Window too small",
      `Needs ${windowFor(PLAYABLE_ROWS)}`,
      `Has ${this.#columns}x${this.#rows}`,
      "Q quits",
    ];
    const top = Math.max(0, (this.#rows - lines.length) >> 1);
    const shown = lines.slice(0, this.#rows);
    return shown.map((line, i) => this.#centered(line, top + i + 1)).join("");
  }

  #statusLine({ rows, top }: TerminalLayout, notices: string[]): string {
    const advice = rows < LEGIBLE_ROWS ? [`Too small for text: try ${windowFor(LEGIBLE_ROWS)}`] : [];
    const parts = [...notices, ...advice, ...KEYS];
    while (parts.length > 1 && parts.join(" | ").length > this.#columns) parts.pop();
    const status = parts.join(" | ");
    if (status === this.#status) return "";
    this.#status = status;
    const row = top + rows + 1;
    return `\x1b[${row}H\x1b[2K${this.#centered(status, row)}`;
  }

  #centered(line: string, row: number): string {
    return `\x1b[${row};${Math.max(0, (this.#columns - line.length) >> 1) + 1}H${line.slice(0, this.#columns)}`;
  }
}
