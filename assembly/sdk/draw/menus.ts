// The title, pause and game-over screens of flow.ts. Each list of rows is one string, with "\n" between them.
// All of them stay in place on the screen, wherever the camera is.
import { BLIT_1BPP, SCREEN_SIZE } from "../../abi";
import { Sprite } from "../art";
import { beginHud, endHud } from "../camera";
import { ACCENT, DARK, inks, LIGHT, MID } from "../colors";
import {
  clock,
  GAME_OVER_DELAY,
  mode,
  modeCount,
  NO_SCORE,
  pauseRow,
  pauseRowCount,
  score,
  scoreToBeat,
  screenAge,
} from "../flow";
import { saved } from "../save";
import { withNumber } from "../strings";
import { drawRect } from "./shapes";
import { drawSprite } from "./sprites";
import { Align, drawOutlined, drawText, GLYPH_SIZE, LINE_HEIGHT } from "./text";

const CENTER = SCREEN_SIZE / 2;
const PANEL_LEFT = 20;
const PANEL_WIDTH = SCREEN_SIZE - 2 * PANEL_LEFT;
const PADDING = 6;
/** The line under a title menu's or over a pause menu's rows. */
const CAPTION_HEIGHT = 15;
const TITLE_MENU_BOTTOM = 130;
const CONTROLS_TOP = 136;

// biome-ignore format: a picture
const trophy = changetype<Sprite>(memory.data<u8>([8, 0, 8, 0, u8(BLIT_1BPP),
  0b01111110,
  0b11111111,
  0b10111101,
  0b01111110,
  0b00111100,
  0b00011000,
  0b00011000,
  0b01111110,
]));

/** Raises a one-colour picture off the screen, with a lit top edge and a shadow. */
export function drawLogo(logo: Sprite, top: i32, color: i32): void {
  beginHud();
  const left = CENTER - 1 - i32(logo.width) / 2;
  for (let depth = 1; depth <= 2; depth++) drawSprite(logo, left + depth, top + depth, inks(ACCENT));
  drawSprite(logo, left, top - 1, inks(LIGHT));
  drawSprite(logo, left, top, inks(color));
  endHud();
}

/** Uses the screen from y = 59 down with four modes, and from y = 81 with two. `controls` has two lines. */
export function drawTitleMenu(modeNames: string, controls: string): void {
  beginHud();
  const height = modeCount * LINE_HEIGHT + CAPTION_HEIGHT + 2 * PADDING;
  const top = TITLE_MENU_BOTTOM - height;
  drawPanel(top, height, DARK);
  drawRows(modeNames, top + PADDING + 1, mode);
  drawBest(CENTER + 4, TITLE_MENU_BOTTOM - PADDING - GLYPH_SIZE, Align.Center);
  drawRect(0, CONTROLS_TOP - 3, SCREEN_SIZE, SCREEN_SIZE, DARK);
  drawText(controls, CENTER, CONTROLS_TOP, LIGHT, Align.Center);
  endHud();
}

/** `switchName` labels the row that `openFlow` was asked to add. */
export function drawPauseMenu(switchName: string = ""): void {
  beginHud();
  const height = pauseRowCount * LINE_HEIGHT + CAPTION_HEIGHT + 2 * PADDING;
  const top = CENTER - height / 2;
  const rowsTop = top + PADDING + CAPTION_HEIGHT + 2;
  drawPanel(top, height, DARK);
  drawText("PAUSED", CENTER, top + PADDING + 1, MID, Align.Center);
  drawRows("RESUME\nRESTART\nQUIT", rowsTop, pauseRow);
  drawText(switchName, CENTER, rowsTop + 3 * LINE_HEIGHT, LIGHT, Align.Center);
  endHud();
}

/** The box leaves the last moment of play in view, then rises in time for the buttons to work again. */
export function drawGameOver(headline: string): void {
  beginHud();
  const wait = i32(GAME_OVER_DELAY - min(screenAge, GAME_OVER_DELAY));
  const top = 42 + ((wait * wait) >> 1);
  drawPanel(top, 80, ACCENT);
  drawOutlined(headline, CENTER, top + 8, LIGHT, Align.Center);
  drawRect(PANEL_LEFT + 4, top + 21, PANEL_WIDTH - 8, 30, DARK);
  drawText(withNumber("SCORE ", score), CENTER, top + 26, LIGHT, Align.Center);
  if (saved(mode) > max(scoreToBeat, 0) && clock & 32) drawText("NEW BEST!", CENTER, top + 39, MID, Align.Center);
  else drawBest(CENTER + 4, top + 39, Align.Center);
  drawText("\x80 RETRY\n\x81 TITLE", CENTER, top + 55, LIGHT, Align.Center);
  endHud();
}

/** The mode's best score, with a trophy to its left. */
export function drawBest(x: i32, y: i32, align: Align): void {
  beginHud();
  const best = saved(mode);
  const text = best === NO_SCORE ? "--" : withNumber("", best);
  drawSprite(trophy, x - text.length * align * (GLYPH_SIZE / 2) - 12, y - 1, inks(LIGHT));
  drawText(text, x, y, MID, align);
  endHud();
}

function drawPanel(top: i32, height: i32, fill: i32): void {
  drawRect(PANEL_LEFT - 1, top - 1, PANEL_WIDTH + 2, height + 2, DARK);
  drawRect(PANEL_LEFT, top, PANEL_WIDTH, height, fill, LIGHT);
}

function drawRows(rows: string, top: i32, chosen: i32): void {
  const y = top + chosen * LINE_HEIGHT;
  drawRect(PANEL_LEFT + 4, y - 2, PANEL_WIDTH - 8, LINE_HEIGHT, ACCENT);
  drawText("\x80", PANEL_LEFT + 7 + ((clock >> 4) & 1), y, LIGHT);
  drawText(rows, CENTER, top, LIGHT, Align.Center);
}
