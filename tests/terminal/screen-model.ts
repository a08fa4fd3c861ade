// As much of a terminal as it takes to turn coloured text back into cells.
import { pixelAt } from "../support/core.js";

/** Writes `text` into `cells`, a Map from "column,row" (counted from 0) to `{ glyph, ink, paper }`. */
export function show(text, cells = new Map()) {
  const pen = {};
  let [column, row] = [0, 0];
  const put = (glyphs) => {
    for (const glyph of glyphs) {
      if (glyph === "\n") [column, row] = [0, row + 1];
      else cells.set(`${column++},${row}`, { glyph, ink: glyph === " " ? undefined : pen.ink, paper: pen.paper });
    }
  };
  const [first, ...parts] = text.split("\x1b[");
  put(first);
  for (const part of parts) {
    const [, parameters, command, glyphs] = /^([\d;]*)(.)(.*)$/s.exec(part);
    if (command === "H") [row, column] = parameters.split(";").map((number) => number - 1);
    else if (parameters.startsWith("38;")) pen.ink = parameters.slice(3);
    else if (parameters.startsWith("48;")) pen.paper = parameters.slice(3);
    put(glyphs);
  }
  return cells;
}

/** Where cells of two pixels each, from `left` and `top`, first differ from the picture in `memory`. */
export function firstWrongPixel(cells, left, top, memory) {
  const palette = new Uint32Array(memory.buffer, 4, 4);
  for (let y = 0; y < 160; y++) {
    for (let x = 0; x < 160; x++) {
      const { glyph, ink, paper } = cells.get(`${left + x},${top + (y >> 1)}`) ?? {};
      const color = palette[pixelAt(memory, x, y)];
      const shown = { " ": paper, "▄": y & 1 ? ink : paper }[glyph];
      if (shown !== `2;${color >> 16};${(color >> 8) & 255};${color & 255}`) return `(${x}, ${y}) is ${shown}`;
    }
  }
}
