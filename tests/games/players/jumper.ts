// A test player for Jumper: a function that looks at the game and returns the next frame's gamepads.
import { chooseMode, play } from "../support/demo.js";
import { A, LEFT, ONE, RIGHT } from "../support/game.js";
import { bearsWeight, Mode } from "../support/jumper.js";

const GRAVITY = ONE / 5;
const LAP = 453 * ONE;

/** How long until the foot comes down to `y`. It is NaN if the jump does not reach that high. */
function framesTo(hero, y) {
  const speed = hero.speed + GRAVITY / 2;
  return (Math.sqrt(speed ** 2 + 2 * GRAVITY * (y - hero.y - 70 * ONE)) - speed) / GRAVITY;
}

/** The shorter way, perhaps round the edge, to where the platform's middle will be. */
function wayTo(hero, { x, y, drift }) {
  const middle = Math.max(0, Math.min(x + drift * (framesTo(hero, y) || 0), 331 * ONE)) + 34 * ONE;
  const way = middle - hero.x - 25 * ONE;
  return way - LAP * Math.round(way / LAP);
}

/** Steers for the highest platform on screen that it can reach, or else spends a feather. */
export function climber(game) {
  const { hero } = game.state;
  const platforms = game.state.platforms.all();
  const isInReach = (platform) => {
    const frames = framesTo(hero, platform.y);
    return bearsWeight(platform) && frames > 0 && Math.abs(wayTo(hero, platform)) < (2.7 * frames + 28) * ONE;
  };
  return () => {
    const target = platforms.findLast((platform) => platform.y > 0 && isInReach(platform));
    const way = target ? wayTo(hero, target) : 0;
    const jump = hero.feathers > 0 && hero.speed === ONE ? A : 0;
    return [jump | (way > 8 * ONE ? RIGHT : way < -8 * ONE ? LEFT : 0)];
  };
}

export function* demo(game) {
  yield* play(96);
  yield* chooseMode(game, Mode.Adventure);
  yield* play(2400, climber(game));
}
