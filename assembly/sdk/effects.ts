// Bursts of sparks, each with the points that it won or lost. They stay where they are in the world, and take no part in
// the rules. draw/effects.ts shows them.
import { Pool } from "./pool";

export const EFFECT_FRAMES = 40;
const MOST_EFFECTS = 6;

@unmanaged
export class Effect {
  x: i32;
  y: i32;
  color: i32;
  sparks: i32;
  points: i32;
  age: i32;
}

export const effects = Pool.over<Effect>(memory.data(MOST_EFFECTS * offsetof<Effect>()), MOST_EFFECTS);

/** Throws `sparks` particles from a point in the world, under a pop-up of `points`. Either may be 0. */
export function addEffect(x: i32, y: i32, color: i32, sparks: i32, points: i32 = 0): void {
  const effect = effects.add();
  effect.x = x;
  effect.y = y;
  effect.color = color;
  effect.sparks = sparks;
  effect.points = points;
  effect.age = 0;
}

/** Call once a frame. `scroll` is how many pixels the scenery has moved down, in a game with no camera. */
export function updateEffects(scroll: i32 = 0): void {
  for (let i = effects.count - 1; i >= 0; i--) {
    const effect = effects.at(i);
    effect.y += scroll;
    if (++effect.age === EFFECT_FRAMES) effects.remove(i);
  }
}
