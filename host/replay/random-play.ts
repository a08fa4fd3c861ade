// Seeded numbers and seeded play, the same on every run.
import type { FrameInput } from "./input-log.js";
import type { Replay } from "./replay.js";

/** The six bits of a gamepad that are buttons. */
const BUTTONS = 0xf3;

/** Returns `random(n)`, which gives a whole number below n. */
export function createRandom(seed: number): (limit: number) => number {
  let state = Math.imul(seed, 0x9e3779b1) | 1;
  return (limit) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return Math.floor(((state >>> 0) / 2 ** 32) * limit);
  };
}

function* play(count: number, seed: number): Generator<FrameInput> {
  const random = createRandom(seed);
  let gamepads = [0, 0, 0, 0];
  let mouse = { x: 80, y: 80, buttons: 0 };
  for (let frame = 0; frame < count; frame++) {
    gamepads = gamepads.map((held) => (random(8) ? held : random(256) & random(256) & BUTTONS));
    if (random(6) === 0) {
      mouse = { x: random(180) - 10, y: random(180) - 10, buttons: random(3) ? random(2) : random(8) };
    }
    yield { gamepads, mouse };
  }
}

/** Input for `count` frames, like a restless player's: buttons are held for some frames, and the mouse wanders. */
export function randomPlay(count: number, seed = 1): Replay["inputs"] {
  return { length: count, [Symbol.iterator]: () => play(count, seed) };
}
