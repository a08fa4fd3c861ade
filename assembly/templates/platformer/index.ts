// Homeward: lead the fox to its door, with as many coins as you can find. All that stands in the level is in level.tmx.
// biome-ignore format: a line for each name would fill the screen
import {
  ACCENT, Align, addEffect, BLIT_FLIP_X, BLIT_FLIP_Y, Box, BUTTON_A, BUTTON_DOWN, BUTTON_LEFT, BUTTON_RIGHT, beginHud,
  DARK, drawAnimation, drawObjects, drawParallax, drawRect, drawSparks, drawSprite, drawText, drawWrapped, endHud,
  followBox, inks, isHeld, isPressed, LIGHT, moveBody, openSave, playNoise, playTone, readButtons, SCREEN_SIZE, Side,
  saved, saveIfHigher, startTune, updateEffects, updateTune, withNumber, wrappedHeight,
} from "cartwheel/sdk";
import fanfare from "./fanfare.tune";
import fox from "./hero.aseprite";
import level from "./level.tmx";
import logo from "./logo.png";
import theme from "./theme.tune";

/** Change this whenever the save's slots change their meaning. */
const SAVE_FORMAT = 0x464f5801;
const BEST_SLOT = 0;

// Speeds are in pixels a second. Grip and gravity change them on each frame.
const RUN_SPEED = 84;
const GRIP = 12;
const JUMP_SPEED = 220;
const FALL_SPEED = 240;
const GRAVITY = 12;
/** A jump still works this many frames after leaving a ledge, or before landing. */
const GRACE_FRAMES = 6;
const HURT_FRAMES = 40;

// biome-ignore format: short enough for a line
enum Scene { Title, Play, Hurt, Home }

const ground = level.layers.ground;
const hero = level.objects.hero.first;
const beetles = level.objects.beetle;

let scene = Scene.Title;
/** Frames since the scene began. */
let time = 0;
let coins = 0;
let checkpoint: Box = level.objects.sign.first;
/** Which way the player steers: -1, 0 or 1. */
let direction = 0;
let facesLeft = false;
let ledgeGrace = 0;
let jumpGrace = 0;

export function start(): void {
  openSave(SAVE_FORMAT, 1);
  startTune(theme);
}

export function update(): void {
  readButtons();
  time++;
  if (scene === Scene.Play) play();
  else if (scene === Scene.Hurt) tumble();
  else if (isPressed(BUTTON_A) && (scene === Scene.Title || time > 60)) startGame();
  updateEffects();
  updateTune();
  drawWorld();
  drawHud();
}

function show(next: Scene): void {
  scene = next;
  time = 0;
}

function startGame(): void {
  if (scene === Scene.Home) startTune(theme);
  level.reset();
  coins = 0;
  checkpoint = level.objects.sign.first;
  show(Scene.Play);
}

function play(): void {
  moveHero();
  moveBeetles();
  const found = ground.replace(level.tiles.coin, level.tiles.none, hero);
  if (found > 0) {
    coins += found;
    addEffect(hero.centerX, hero.y, ACCENT, 6);
    playTone(990, 1980, 8, 30);
  }
  const sign = level.objects.sign.touching(hero);
  if (sign) checkpoint = sign;
  // Thorns hurt only under the middle of the fox, so that a near miss is a miss.
  if (ground.tileAtPoint(hero.centerX, hero.bottom - 3).is(level.tiles.thorns) || hero.y > level.height) hurt();
  if (level.objects.home.touching(hero)) {
    saveIfHigher(BEST_SLOT, coins);
    startTune(fanfare, false);
    show(Scene.Home);
  }
}

function moveHero(): void {
  direction = i32(isHeld(BUTTON_RIGHT)) - i32(isHeld(BUTTON_LEFT));
  if (direction !== 0) facesLeft = direction < 0;
  hero.speedX += max(-GRIP, min(direction * RUN_SPEED - hero.speedX, GRIP));

  ledgeGrace = hero.isOnGround ? GRACE_FRAMES : ledgeGrace - 1;
  jumpGrace = isPressed(BUTTON_A) ? GRACE_FRAMES : jumpGrace - 1;
  if (ledgeGrace > 0 && jumpGrace > 0) jump();
  // Letting go of the button cuts a jump short.
  const pull = hero.speedY < 0 && !isHeld(BUTTON_A) ? 2 * GRAVITY : GRAVITY;
  hero.speedY = min(hero.speedY + pull, FALL_SPEED);
  moveBody(level, hero, isHeld(BUTTON_DOWN));
}

function jump(): void {
  hero.speedY = -JUMP_SPEED;
  ledgeGrace = 0;
  jumpGrace = 0;
  playTone(260, 620, 9, 25);
}

function moveBeetles(): void {
  for (let i = 0; i < beetles.count; i++) {
    const beetle = beetles.at(i);
    beetle.speedX = beetle.speed;
    const isAtWall = moveBody(level, beetle) & (Side.Left | Side.Right);
    const ahead = ground.tileAtPoint(beetle.speed < 0 ? beetle.x : beetle.x + beetle.width, beetle.bottom);
    if (isAtWall || !(ahead.solid || ahead.oneWay)) beetle.speed = -beetle.speed;
  }
  const met = beetles.touching(hero, -1);
  if (met && hero.speedY > 0) {
    beetles.remove(met);
    addEffect(met.centerX, met.centerY, DARK, 12);
    playNoise(700, 200, 8, 40);
    jump();
  } else if (met) hurt();
}

function hurt(): void {
  hero.speedY = -JUMP_SPEED;
  playTone(520, 70, 30, 40);
  show(Scene.Hurt);
}

/** The fox is thrown up and off the screen, through everything, and comes back at the last sign that it touched. */
function tumble(): void {
  hero.speedY += 2 * GRAVITY;
  hero.y += hero.speedY / 60;
  if (time < HURT_FRAMES) return;
  hero.standAt(checkpoint);
  show(Scene.Play);
}

function drawWorld(): void {
  followBox(level, hero);
  drawRect(0, 0, level.width, level.height, LIGHT);
  drawParallax(level);
  drawObjects(level.objects.sign);
  drawObjects(beetles);
  const pose = hero.speedY !== 0 ? fox.jump : direction !== 0 ? fox.run : fox.idle;
  const flips = (facesLeft ? BLIT_FLIP_X : 0) | (scene === Scene.Hurt ? BLIT_FLIP_Y : 0);
  if (scene !== Scene.Home)
    drawAnimation(pose, time, hero.centerX - fox.width / 2, hero.bottom - fox.height, fox.colors, flips);
  drawSparks();
}

function drawHud(): void {
  beginHud();
  const sign = level.objects.sign.touching(hero, 8);
  if (scene === Scene.Title) {
    drawSprite(logo, 26, 32, inks(ACCENT));
    drawSprite(logo, 24, 30);
  } else drawText(withNumber("COINS ", coins), 4, 4, DARK);
  if (scene === Scene.Home) drawPanel(withNumber("Home at last!\nCoins missed: ", ground.count(level.tiles.coin)));
  else if (sign) drawPanel(sign.text);
  if (scene === Scene.Title || scene === Scene.Home) {
    // The font draws \x80 as the A button.
    drawText(withNumber("\x80 PLAY   BEST ", saved(BEST_SLOT)), SCREEN_SIZE / 2, 146, LIGHT, Align.Center);
  }
  endHud();
}

function drawPanel(text: string): void {
  drawRect(4, 18, 152, wrappedHeight(text, 140) + 10, DARK, ACCENT);
  drawWrapped(text, 10, 25, 140, LIGHT, Align.Center);
}
