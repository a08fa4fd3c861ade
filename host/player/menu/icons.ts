// The menu's icons, as rows of pixels.
import { element } from "../dom.js";

export const PLAY = ".#..... .###... .#####. .###### .#####. .###... .#.....";
export const MENU = "####### ....... ....... ####### ....... ....... #######";
export const RESTART = "..###.# .#...## #...### #...... #.....# .#...#. ..###..";
export const EXPAND = "###.### #.....# #.....# ....... #.....# #.....# ###.###";
export const PUT = "...#... ...#... .#####. ..###.. ...#... #.....# #######";
export const TAKE = "...#... ..###.. .#####. ...#... ...#... #.....# #######";
export const CAMERA = "..###.. ####### ###.### ##...## ###.### ####### .......";
export const FILM = "####### #.#.#.# ####### #.....# ####### #.#.#.# #######";
export const DPAD = "..###.. ..###.. ####### ###.### ####### ..###.. ..###..";
export const DISK = "######. #...### #...### ####### #.....# #.....# #######";
export const SPEAKER = "...#... ..##.#. ####..# ####..# ####..# ..##.#. ...#...";
export const SCALE = "####### #.....# #.....# ####..# ####..# ####..# #######";
export const BUG = ".#...#. ..###.. ####### .##.##. ###.### .##.##. #.###.#";
export const GRID = "###.### ###.### ###.### ....... ###.### ###.### ###.###";
export const PEOPLE = ".#...#. ###.### .#...#. ....... ###.### ###.### ###.###";
export const DOOR = "####... #...#.. #....#. #.##### #....#. #...#.. ####...";
export const COPY = "#####.. #...#.. #.##### #.#...# ###...# ..#...# ..#####";
export const BACK = "...#... ..##... .###### ####### .###### ..##... ...#...";

/** An icon is cut out of a block of colour, since a Content Security Policy may forbid an image from a data URL. */
export function icon(rows: string): HTMLElement {
  const path = [...rows].map((pixel, i) => (pixel === "#" ? `M${(i % 8) * 2} ${(i >> 3) * 2}h2v2h-2z` : "")).join("");
  const node = element("i");
  node.style.clipPath = `path("${path}")`;
  return node;
}
