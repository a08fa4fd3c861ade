// Three bats fly for a day a frame. The tests find lines by the comments at their ends.
import { BUTTON_B, drawRect, isHeld, LIGHT, MID, readButtons } from "cartwheel/sdk";

class Bat {
  bounces: u8 = 0;

  constructor(
    public x: i32,
    public speed: i32,
  ) {}

  fly(): void {
    const next = this.x + this.speed; // fly
    // biome-ignore format: the test and its call are one line
    if (next < 0 || next > 20) this.turn(); // test
    else this.x = next; // move
  }

  turn(): void {
    this.speed = -this.speed; // turn
    this.bounces++;
  }
}

const bats = [new Bat(0, 1), new Bat(10, 2), new Bat(20, -3)]; // boot
let fastest: Bat | null = null;
let day = 0;

function fall(height: i32): void {
  const left = height - 1;
  if (left === 0) unreachable(); // crash
  fall(left); // recurse
}

export function update(): void {
  day++; // dawn
  readButtons();
  if (day === 4) fastest = bats[2]; // choose
  // before the loop
  for (let i = 0; i < bats.length; i++) {
    bats[i].fly(); // call
  }
  if (isHeld(BUTTON_B)) fall(2); // fall
  for (let tile = 0; tile < 20; tile++) drawRect(8 * tile, 152, 8, 8, MID); // floor
  drawRect(bats[2].x, 40, 4, 4, fastest ? LIGHT : MID); // dusk
}
