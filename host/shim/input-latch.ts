// Holds input between the moment it happens and the frame that reads it, so that no press is lost however short.
import type { BoardInput } from "./board.js";

/** How many changes can wait for a frame: 127 taps. Past that the newest is overwritten, so nothing sticks. */
const QUEUE_SIZE = 256;
const WRAP = QUEUE_SIZE - 1;

/** One byte of buttons: what all of its sources hold, and the states that frames have yet to see. */
class Buttons {
  readonly #sources: unknown[] = [];
  readonly #held: number[] = [];
  readonly states = new Uint8Array(QUEUE_SIZE);
  /** Places in `states`: the one that the last frame saw, and the present one. */
  shown = 0;
  newest = 0;

  /** Returns whether the sum of the sources changed. */
  hold(source: unknown, buttons: number): boolean {
    const sources = this.#sources;
    const held = this.#held;
    let slot = sources.indexOf(source);
    if (slot < 0) slot = held.indexOf(0);
    if (slot < 0) slot = held.length;
    sources[slot] = source;
    held[slot] = buttons;
    let sum = 0;
    for (let i = 0; i < held.length; i++) sum |= held[i];
    return this.#enqueue(sum);
  }

  release(): boolean {
    this.#held.fill(0);
    return this.#enqueue(0);
  }

  /** Moves on to the next state, if one is waiting. */
  advance(): boolean {
    if (this.shown === this.newest) return false;
    this.shown = (this.shown + 1) & WRAP;
    return true;
  }

  /** Changes share a frame, so that a chord stays a chord, until one button changes twice. */
  #enqueue(state: number): boolean {
    const { states, newest, shown } = this;
    const changed = state ^ states[newest];
    if (changed === 0) return false;
    const needsFrame = newest === shown || changed & (states[newest] ^ states[(newest - 1) & WRAP]);
    const next = (newest + 1) & WRAP;
    if (needsFrame && next !== shown) this.newest = next;
    states[this.newest] = state;
    return true;
  }
}

/** A `source` is any value that names one thing that holds buttons: a key's code, a finger's id, a gamepad. */
export class InputLatch {
  readonly #players = [new Buttons(), new Buttons(), new Buttons(), new Buttons()];
  readonly #mouse = new Buttons();
  /** Where the pointer was at each of the mouse's states, so that a click lands where it was made. */
  readonly #clickX = new Int16Array(QUEUE_SIZE);
  readonly #clickY = new Int16Array(QUEUE_SIZE);
  #x = 0;
  #y = 0;

  /** Says which buttons `source` now holds for a player, from 0 to 3. A player's sources add up. */
  setButtons(source: unknown, buttons: number, player = 0): void {
    this.#players[player].hold(source, buttons);
  }

  /** Says which mouse buttons `source` now holds. Move the pointer first. */
  setMouseButtons(source: unknown, buttons: number): void {
    if (this.#mouse.hold(source, buttons)) this.#markClick();
  }

  /** In pixels of the console's screen. */
  moveMouse(x: number, y: number): void {
    this.#x = Math.floor(x);
    this.#y = Math.floor(y);
  }

  /** Lets go of everything, as when focus is lost. Presses that were already made still arrive. */
  releaseAll(): void {
    for (const player of this.#players) player.release();
    if (this.#mouse.release()) this.#markClick();
  }

  /** Fills in the input of the next frame. This is a board's `readInput`. */
  read(input: BoardInput): void {
    for (let i = 0; i < this.#players.length; i++) {
      const player = this.#players[i];
      player.advance();
      input.gamepads[i] = player.states[player.shown];
    }
    const mouse = this.#mouse;
    const clicked = mouse.advance();
    input.mouse.buttons = mouse.states[mouse.shown];
    input.mouse.x = clicked ? this.#clickX[mouse.shown] : this.#x;
    input.mouse.y = clicked ? this.#clickY[mouse.shown] : this.#y;
  }

  #markClick(): void {
    this.#clickX[this.#mouse.newest] = this.#x;
    this.#clickY[this.#mouse.newest] = this.#y;
  }
}
