// Turns keys into buttons. Most terminals never say that a key was released, so there a press is held for a moment,
// and for as long as the key repeats.
import { BUTTON_A, BUTTON_B, BUTTON_DOWN, BUTTON_LEFT, BUTTON_RIGHT, BUTTON_UP } from "../../assembly/abi.js";
import type { InputLatch } from "../shim/input-latch.js";
import type { KeyEvent } from "./events.js";

const BUTTONS = [BUTTON_UP, BUTTON_DOWN, BUTTON_LEFT, BUTTON_RIGHT, BUTTON_A, BUTTON_B];

/** Many terminals send a key of the keypad as its plain character. */
const keypad = (character: string): string[] => [`keypad ${character}`, character];

/** For each player, the keys of each of BUTTONS. They are WASM-4's, but for Q, which quits. */
const KEYS = [
  [["up"], ["down"], ["left"], ["right"], ["x", " ", "\r", "v", "."], ["z", "c", ","]],
  [["e"], ["d"], ["s"], ["f"], ["a"], ["w", "\t", "left shift"]],
  [keypad("8"), keypad("5"), keypad("4"), keypad("6"), [...keypad("*"), "keypad ."], [...keypad("-"), "keypad \r"]],
];

const BINDINGS = new Map(
  KEYS.flatMap((buttons, player) =>
    buttons.flatMap((keys, index) => keys.map((key) => [key, [player, BUTTONS[index]]] as const)),
  ),
);

// Times are in milliseconds.
/** How long one press lasts: a step for a direction, and a full jump for a button. */
const DIRECTION_HOLD = 130;
const BUTTON_HOLD = 250;
/** Keys repeat faster than this and fingers tap slower. */
const SLOWEST_REPEAT = 100;
/** No key repeats this fast: these are taps that the network delivered together. */
const BUNCHED = 5;
/** A button ends the repeats of a direction that is still down, so the direction is held on through a jump. */
const CARRY = 600;

interface Held {
  player: number;
  isDirection: boolean;
  pressedAt: number;
  until: number;
  isRepeating: boolean;
}

export class Keyboard {
  readonly #latch: InputLatch;
  /** Whether the terminal reports releases, which makes guessing needless. */
  hasReleases = false;
  readonly #held = new Map<string, Held>();

  constructor(latch: InputLatch) {
    this.#latch = latch;
  }

  handle({ key, action, shift }: KeyEvent, now: number): void {
    const binding = BINDINGS.get(key);
    if (!binding) return;
    const [player, button] = binding;
    if (this.hasReleases) this.#held.delete(key);
    else this.#guessHold(key, player, button >= BUTTON_LEFT, shift, now);
    this.#latch.setButtons(key, action === "release" ? 0 : button, player);
  }

  /** Lets go of the keys whose time is up. Call it before each frame. */
  expire(now: number): void {
    for (const [key, { until }] of this.#held) if (now >= until) this.#release(key);
  }

  releaseAll(): void {
    this.#held.clear();
    this.#latch.releaseAll();
  }

  #guessHold(key: string, player: number, isDirection: boolean, shift: boolean, now: number): void {
    const before = this.#held.get(key);
    const gap = now - (before?.pressedAt ?? -Infinity);
    const isRepeating = gap < SLOWEST_REPEAT && (gap >= BUNCHED || !!before?.isRepeating);
    if (!isRepeating) this.#release(key);

    for (const [otherKey, other] of this.#held) {
      if (otherKey === key || other.player !== player || !other.isDirection) continue;
      if (isDirection) this.#release(otherKey);
      else if (other.isRepeating) other.until = Math.max(other.until, now + CARRY);
    }

    const hold = isDirection || isRepeating ? DIRECTION_HOLD : BUTTON_HOLD;
    const until = isDirection && shift ? Infinity : now + hold;
    this.#held.set(key, { player, isDirection, pressedAt: now, until, isRepeating });
  }

  #release(key: string): void {
    this.#latch.setButtons(key, 0, this.#held.get(key)?.player);
    this.#held.delete(key);
  }
}
