// The camera, which turns the world's pixels into the screen's for every drawing function.
// In a game that never moves it these variables stay 0, and the compiler leaves out all that reads them.
import { SCREEN_SIZE } from "../abi";
import { noise } from "./random";

const NEAR = 16;

/** The world's point at the top left of the screen, without any shake. */
export let cameraX = 0;
export let cameraY = 0;

/** What drawing subtracts from a point: the camera with its shake, or 0 in the HUD. */
export let viewX = 0;
export let viewY = 0;

let hasMoved = false;
/** How many calls of `beginHud` are open. A menu makes one, and may itself be drawn in the HUD. */
let hudDepth = 0;

let shakeX = 0;
let shakeY = 0;
let shakePixels = 0;
let shakeFrames = 0;
let shakeFramesLeft = 0;

/** Puts the world's point `x`, `y` at the top left of the screen, and ends any HUD. */
export function setCamera(x: i32, y: i32): void {
  cameraX = x;
  cameraY = y;
  hasMoved = true;
  hudDepth = 0;
  placeView();
}

/**
 * Moves the camera just enough to keep `x`, `y` within `slack` pixels of the screen's centre, and never past the edge of
 * a world of that size. A world smaller than the screen is centred.
 */
export function followCamera(x: i32, y: i32, worldWidth: i32, worldHeight: i32, slack: i32 = 12): void {
  setCamera(follow(cameraX, x, worldWidth, slack), follow(cameraY, y, worldHeight, slack));
}

function follow(camera: i32, target: i32, worldSize: i32, slack: i32): i32 {
  const room = worldSize - SCREEN_SIZE;
  if (room < 0) return room / 2;
  const centered = target - SCREEN_SIZE / 2;
  return max(0, min(max(centered - slack, min(camera, centered + slack)), room));
}

/** Shakes the world by up to `pixels`, fading over `frames` calls of `updateCamera`. */
export function shakeCamera(pixels: i32, frames: i32): void {
  shakePixels = pixels;
  shakeFrames = max(frames, 1);
  shakeFramesLeft = frames;
}

/** Call once a frame, before drawing, in a game that shakes the camera. */
export function updateCamera(): void {
  shakeX = 0;
  shakeY = 0;
  if (shakeFramesLeft > 0) {
    const reach = (shakePixels * shakeFramesLeft + shakeFrames - 1) / shakeFrames;
    // It swings from side to side, since two random places in a row can be the same.
    shakeX = shakeFramesLeft & 2 ? reach : -reach;
    shakeY = noise(shakeFramesLeft--, 2 * reach + 1) - reach;
  }
  setCamera(cameraX, cameraY);
}

/** Until `endHud`, drawing is in the screen's pixels, with no camera and no shake. */
export function beginHud(): void {
  if (!hasMoved) return;
  hudDepth++;
  placeView();
}

export function endHud(): void {
  if (!hasMoved) return;
  hudDepth = max(hudDepth - 1, 0);
  placeView();
}

/** Whether the point is on the screen or just off it. With no camera, the screen is all the world. */
export function isNearView(x: i32, y: i32): bool {
  return (
    !hasMoved ||
    (u32(x - viewX + NEAR) < u32(SCREEN_SIZE + 2 * NEAR) && u32(y - viewY + NEAR) < u32(SCREEN_SIZE + 2 * NEAR))
  );
}

function placeView(): void {
  viewX = hudDepth ? 0 : cameraX + shakeX;
  viewY = hudDepth ? 0 : cameraY + shakeY;
}
