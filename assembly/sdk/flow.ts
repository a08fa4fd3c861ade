// The way from title to play, pause and game over, with the score and each mode's saved best. It draws nothing:
// draw/menus.ts shows this state.
import { BUTTON_A, BUTTON_B, BUTTON_DOWN, BUTTON_UP } from "../abi";
import { isPressed, readButtons } from "./buttons";
import { seedRandom } from "./random";
import { openSave, saved, saveIfHigher } from "./save";
import { playTone } from "./sound";

export enum Screen {
  Title,
  Play,
  Paused,
  Over,
}

/** What the game should do on this frame. The first four are also the rows of the pause menu, in order. */
export enum Cue {
  /** Nothing: a menu has the buttons. */
  Wait,
  /** Set up a new round of `mode`. */
  Start,
  /** The player has left the round for the title. Call `endRound` to show the score first. */
  Quit,
  /** The player chose the game's own row of the pause menu. */
  Switch,
  /** Run the rules for one frame. */
  Step,
}

/** The best score of a mode that has never been played. */
export const NO_SCORE = i32.MIN_VALUE;
/** A score stops here, above or below zero, so it always fits its place on screen. */
export const SCORE_LIMIT = 999_999;
/** How long a finished round ignores the buttons, so that a busy thumb cannot skip the result. */
export const GAME_OVER_DELAY: u32 = 40;

export let screen = Screen.Title;
/** Frames since `screen` last changed. */
export let screenAge: u32 = 0;
/** Frames since power-on. */
export let clock: u32 = 0;
export let mode = 0;
export let modeCount = 0;
export let pauseRow = 0;
export let pauseRowCount = 0;
export let score = 0;
/** The mode's best as it stood when this round began. */
export let scoreToBeat = 0;

/** Call from `start`. The save has a slot for each mode. `hasSwitch` adds a row of the game's own to the pause menu. */
export function openFlow(saveFormat: u32, modes: i32, hasSwitch: bool = false): void {
  modeCount = modes;
  pauseRowCount = 3 + i32(hasSwitch);
  openSave(saveFormat, modes, NO_SCORE);
}

/** Call at the top of `update`. It reads the buttons and works the menus. */
export function updateFlow(): Cue {
  readButtons();
  clock++;
  screenAge++;
  if (screen === Screen.Title) return updateTitle();
  // A game may have set `score` itself.
  keepRecord();
  if (screen === Screen.Paused) return updatePause();
  if (screen === Screen.Over) return updateGameOver();
  if (!isPressed(BUTTON_B)) return Cue.Step;
  pauseRow = 0;
  choose(Screen.Paused);
  return Cue.Wait;
}

/** A score that beats the mode's best is saved at once, so the best is the highest that any round has reached. */
export function addScore(points: i32): void {
  score = max(-SCORE_LIMIT, min(score + points, SCORE_LIMIT));
  if (screen !== Screen.Title) keepRecord();
}

/** Shows the game-over screen, and saves the score if it is the mode's best. */
export function endRound(): void {
  saveIfHigher(mode, score);
  show(Screen.Over);
}

/** A record stands however the player leaves the round. A round that has not scored yet is no record. */
function keepRecord(): void {
  if (score > 0) saveIfHigher(mode, score);
}

function updateTitle(): Cue {
  mode = moveCursor(mode, modeCount);
  return isPressed(BUTTON_A) ? startRound() : Cue.Wait;
}

function updatePause(): Cue {
  pauseRow = moveCursor(pauseRow, pauseRowCount);
  if (!isPressed(BUTTON_A | BUTTON_B)) return Cue.Wait;
  const cue = isPressed(BUTTON_B) ? Cue.Wait : pauseRow;
  if (cue === Cue.Start) return startRound();
  choose(cue === Cue.Wait ? Screen.Play : cue === Cue.Quit ? Screen.Title : Screen.Paused);
  return cue;
}

function updateGameOver(): Cue {
  if (screenAge < GAME_OVER_DELAY) return Cue.Wait;
  if (isPressed(BUTTON_A)) return startRound();
  if (isPressed(BUTTON_B)) choose(Screen.Title);
  return Cue.Wait;
}

function startRound(): Cue {
  seedRandom(clock);
  score = 0;
  scoreToBeat = saved(mode);
  choose(Screen.Play);
  return Cue.Start;
}

function moveCursor(row: i32, rows: i32): i32 {
  const move = i32(isPressed(BUTTON_DOWN)) - i32(isPressed(BUTTON_UP));
  if (move !== 0) playTone(660, 660, 4, 25);
  return (row + rows + move) % rows;
}

/** Changes screen at the player's wish. */
function choose(next: Screen): void {
  playTone(520, 1040, 8, 30);
  show(next);
}

function show(next: Screen): void {
  screen = next;
  screenAge = 0;
}
