// The game of tests/languages/ in AssemblyScript, with the same planted bug. It traces each bounce, and Z crashes it.
import { BUTTON_B, BUTTON_RIGHT, drawRect, isHeld, isPressed, LIGHT, readButtons, SCREEN_SIZE } from "cartwheel/sdk";

const BAT_SIZE = 8;

class Bat {
  bounces: u8 = 0;

  constructor(
    public name: string,
    public x: i32,
    public y: i32,
    public speed: i32,
  ) {}

  turn(): void {
    this.speed = -this.speed;
    this.bounces++;
    trace(this.name);
  }

  fly(): void {
    const next = this.x + this.speed;
    // The planted bug: a fast bat steps over 0, and leaves the screen.
    const atWall = next === 0 || next >= SCREEN_SIZE - BAT_SIZE;
    if (atWall) this.turn();
    this.x = next;
  }
}

const bats = [
  new Bat("Ada", 20, 30, 1),
  new Bat("Bo", 60, 50, -2),
  new Bat("Cy", 100, 70, -3),
  new Bat("Dee", 40, 90, 2),
];
const squares = new StaticArray<i32>(300);
let heroX = 76;
let frame = 0;

export function start(): void {
  for (let i = 0; i < squares.length; i++) squares[i] = i * i;
  trace("ready");
}

export function update(): void {
  frame++;
  readButtons();
  if (isHeld(BUTTON_RIGHT)) heroX++;
  if (isPressed(BUTTON_B)) bats[bats.length].turn();
  drawRect(heroX, 148, 8, 12, LIGHT);
  drawRect(0, 0, frame % SCREEN_SIZE, 1, LIGHT);
  for (let i = 0; i < bats.length; i++) {
    const bat = bats[i];
    bat.fly();
    drawRect(bat.x, bat.y, BAT_SIZE, 2, LIGHT);
  }
}
