// Keeps a few pictures that differ from each other as much as any that it has been shown.
import { FRAMEBUFFER, ROW_SIZE, SCREEN_SIZE } from "../../assembly/abi.js";
import { paletteOf } from "../machine/picture.js";

export interface Screen {
  /** Memory up to the end of the framebuffer. */
  memory: Uint8Array;
  /** How many frames into its game it was shown. */
  depth: number;
}

const MAX_SCREENS = 24;
/** Pictures are compared by how much of each colour they have in each square of this size. */
const SQUARE = 16;
const SQUARES = SCREEN_SIZE / SQUARE;
/** In pixels of another colour. A sprite that has moved makes less difference than this. */
const LEAST_DIFFERENCE = 400;

interface Entry extends Screen {
  amounts: Int16Array;
  palette: string;
  /** How much it differs from the one that is most like it. */
  nearest: number;
}

function amountsOf(memory: Uint8Array): Int16Array {
  const amounts = new Int16Array(4 * SQUARES * SQUARES);
  for (let y = 0; y < SCREEN_SIZE; y++) {
    for (let column = 0; column < ROW_SIZE; column++) {
      const square = 4 * (Math.floor(y / SQUARE) * SQUARES + Math.floor((4 * column) / SQUARE));
      const pixels = memory[FRAMEBUFFER + y * ROW_SIZE + column];
      for (let shift = 0; shift < 8; shift += 2) amounts[square + ((pixels >> shift) & 3)]++;
    }
  }
  return amounts;
}

function difference(a: Entry, b: Entry): number {
  let sum = 0;
  for (let at = 0; at < a.amounts.length; at++) sum += Math.abs(a.amounts[at] - b.amounts[at]);
  return sum / 2 + (a.palette === b.palette ? 0 : LEAST_DIFFERENCE);
}

export class ScreenSet {
  readonly #entries: Entry[] = [];

  /** In the order of how far into a game they come. */
  get screens(): Screen[] {
    return this.#entries.map(({ memory, depth }) => ({ memory, depth })).sort((a, b) => a.depth - b.depth);
  }

  offer(screen: Screen): void {
    const entries = this.#entries;
    const { memory } = screen;
    const entry = { ...screen, amounts: amountsOf(memory), palette: paletteOf(memory).join(), nearest: 0 };
    const isFull = entries.length === MAX_SCREENS;
    const least = isFull ? Math.min(...entries.map(({ nearest }) => nearest)) + 1 : LEAST_DIFFERENCE;
    if (entries.some((other) => difference(entry, other) < least)) return;
    if (isFull)
      entries.splice(
        entries.findLastIndex(({ nearest }) => nearest < least),
        1,
      );
    entries.push(entry);
    for (const each of entries) {
      each.nearest = Math.min(
        ...entries.map((other) => (other === each ? Number.POSITIVE_INFINITY : difference(each, other))),
      );
    }
  }
}
