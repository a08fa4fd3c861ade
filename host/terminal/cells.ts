// Chooses the block character and the two colours that best show a cell's share of the picture. A cell is sampled
// as 2 by 4 patches. With 80 rows it covers just two pixels and shows them exactly; with fewer, colours blend.
import { ROW_SIZE, SCREEN_SIZE } from "../../assembly/abi.js";

export interface TerminalCell {
  glyph: string;
  /** 0xRRGGBB. */
  ink: number;
  paper: number;
}

const PATCHES = 8;

/** Blocks that every terminal font has, with the patches that each inks: 2 * row + column. */
const BLOCKS: [glyph: string, patches: number[]][] = [
  ["▄", [4, 5, 6, 7]],
  ["▌", [0, 2, 4, 6]],
  ["▂", [6, 7]],
  ["▆", [2, 3, 4, 5, 6, 7]],
  ["▘", [0, 2]],
  ["▝", [1, 3]],
  ["▖", [4, 6]],
  ["▗", [5, 7]],
  ["▚", [0, 2, 5, 7]],
];

/** Lengths are in units of which a patch has this many each way, and a pixel as many as the picture has rows. */
const PATCH = SCREEN_SIZE / 4;

/** Red, green and blue times area: of each patch, of the whole cell, and of a block's ink. */
const patches = new Int32Array(3 * PATCHES);
const whole = new Int32Array(3);
const inked = new Int32Array(3);

function sample(framebuffer: Uint8Array, palette: number[], rows: number, column: number, row: number): void {
  patches.fill(0);
  whole.fill(0);
  for (let patch = 0; patch < PATCHES; patch++) {
    const left = (2 * column + (patch & 1)) * PATCH;
    const top = (4 * row + (patch >> 1)) * PATCH;
    for (let y = Math.floor(top / rows); y * rows < top + PATCH; y++) {
      const height = Math.min((y + 1) * rows, top + PATCH) - Math.max(y * rows, top);
      for (let x = Math.floor(left / rows); x * rows < left + PATCH; x++) {
        const area = height * (Math.min((x + 1) * rows, left + PATCH) - Math.max(x * rows, left));
        const color = palette[(framebuffer[y * ROW_SIZE + (x >> 2)] >> ((x & 3) * 2)) & 3];
        for (let channel = 0; channel < 3; channel++) {
          const light = area * ((color >> (16 - 8 * channel)) & 255);
          patches[3 * patch + channel] += light;
          whole[channel] += light;
        }
      }
    }
  }
}

function sumInk(block: number[]): void {
  for (let channel = 0; channel < 3; channel++) {
    let sum = 0;
    for (let i = 0; i < block.length; i++) sum += patches[3 * block[i] + channel];
    inked[channel] = sum;
  }
}

function meanColor(red: number, green: number, blue: number, count: number): number {
  const area = count * PATCH * PATCH;
  return (Math.round(red / area) << 16) | (Math.round(green / area) << 8) | Math.round(blue / area);
}

/** The cell at `column` and `row` of a picture that is `rows` tall. */
export function chooseCell(
  framebuffer: Uint8Array,
  palette: number[],
  rows: number,
  column: number,
  row: number,
): TerminalCell {
  sample(framebuffer, palette, rows, column, row);

  // The block that leaves the least squared error is the one that puts the most variance between ink and paper.
  let best = BLOCKS[0];
  let mostVariance = 0;
  for (const block of BLOCKS) {
    const count = block[1].length;
    sumInk(block[1]);
    let variance = 0;
    for (let channel = 0; channel < 3; channel++) {
      const excess = inked[channel] * PATCHES - whole[channel] * count;
      variance += (excess * excess) / (count * (PATCHES - count));
    }
    if (variance <= mostVariance) continue;
    mostVariance = variance;
    best = block;
  }

  const count = best[1].length;
  sumInk(best[1]);
  const ink = meanColor(inked[0], inked[1], inked[2], count);
  const paper = meanColor(whole[0] - inked[0], whole[1] - inked[1], whole[2] - inked[2], PATCHES - count);
  return { glyph: ink === paper ? " " : best[0], ink, paper };
}
