// Collect as many gems as you can before the time runs out. The console calls `start` once, then `update` on each frame.
import {
  ACCENT,
  BUTTON_A,
  BUTTON_DOWN,
  BUTTON_LEFT,
  BUTTON_RIGHT,
  BUTTON_UP,
  DARK,
  drawRect,
  drawSprite,
  drawText,
  FRAME_RATE,
  inks,
  isHeld,
  isPressed,
  LIGHT,
  MID,
  openSave,
  playTone,
  randomBetween,
  readButtons,
  SCREEN_SIZE,
  saved,
  saveIfHigher,
  setPalette,
  withNumber,
} from "cartwheel/sdk";
import gem from "./gem.png";
import hero from "./hero.png";

/** Change this whenever the save's slots change their meaning. */
const SAVE_FORMAT = 0x47414d01;
const BEST_SLOT = 0;
const ROUND_FRAMES = 20 * FRAME_RATE;
const SPEED = 2;
const FIELD_TOP = 16;

let heroX = 0;
let heroY = 0;
let gemX = 0;
let gemY = 0;
let score = 0;
let framesLeft = 0;

export function start(): void {
  setPalette(0x181830, 0x3860a8, 0xffa838, 0xfff4e0);
  openSave(SAVE_FORMAT, 1);
  startRound();
}

export function update(): void {
  readButtons();
  if (framesLeft > 0) play();
  else if (isPressed(BUTTON_A)) startRound();
  draw();
}

function startRound(): void {
  heroX = 40;
  heroY = 80;
  gemX = 110;
  gemY = 82;
  score = 0;
  framesLeft = ROUND_FRAMES;
}

function play(): void {
  if (isHeld(BUTTON_LEFT)) heroX -= SPEED;
  if (isHeld(BUTTON_RIGHT)) heroX += SPEED;
  if (isHeld(BUTTON_UP)) heroY -= SPEED;
  if (isHeld(BUTTON_DOWN)) heroY += SPEED;
  heroX = max(0, min(heroX, SCREEN_SIZE - hero.width));
  heroY = max(FIELD_TOP, min(heroY, SCREEN_SIZE - hero.height));

  if (touchesHero(gemX, gemY, gem.width, gem.height)) collectGem();
  if (--framesLeft === 0) playTone(440, 110, 40, 50);
}

function touchesHero(x: i32, y: i32, width: i32, height: i32): bool {
  return x < heroX + hero.width && heroX < x + width && y < heroY + hero.height && heroY < y + height;
}

function collectGem(): void {
  score++;
  saveIfHigher(BEST_SLOT, score);
  playTone(660, 1320, 10, 50);
  gemX = randomBetween(0, SCREEN_SIZE - gem.width);
  gemY = randomBetween(FIELD_TOP, SCREEN_SIZE - gem.height);
}

function draw(): void {
  drawSprite(gem, gemX, gemY, inks(LIGHT, ACCENT));
  drawSprite(hero, heroX, heroY, inks(LIGHT, ACCENT, MID));

  drawRect(0, 0, SCREEN_SIZE, FIELD_TOP - 2, MID);
  drawRect(0, FIELD_TOP - 2, (framesLeft * SCREEN_SIZE) / ROUND_FRAMES, 2, ACCENT);
  drawText(withNumber("GEMS ", score), 3, 3, LIGHT);
  drawText(withNumber("BEST ", saved(BEST_SLOT)), 100, 3, LIGHT);

  if (framesLeft > 0) return;
  drawRect(28, 64, 104, 36, DARK, LIGHT);
  // The font draws \x80 as the A button.
  drawText(" TIME UP!\n\x80 TO RETRY", 40, 72, LIGHT);
}
