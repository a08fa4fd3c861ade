// A test player for Missile: a function that looks at the game and returns the next frame's gamepads.
import { chooseMode, play } from "../support/demo.js";
import { A, ONE } from "../support/game.js";
import { Kind, Mode, thingsOf, UNIT } from "../support/missile.js";

const CLIMB = 5 * UNIT;

/** Will a missile that is now at (x, y) meet the plane? `lead` is how many frames the plane flies first. */
function willHit(x, y, plane, lead = 0) {
  const planeX = plane.x + lead * plane.speed;
  const first = Math.max((x - planeX - plane.width) / plane.speed, (y - plane.y - plane.height) / CLIMB, 0);
  const last = Math.min((x + 2 * ONE - planeX) / plane.speed, (y + 5 * ONE - plane.y) / CLIMB);
  return last - first > 2;
}

/** Fires when the marked base will hit a plane, and spends a missile to move on when only a later base still can. */
export function gunner(game) {
  let hasJustFired = true;
  return () => {
    const missiles = thingsOf(game, Kind.Missile);
    const targets = thingsOf(game, Kind.Plane).filter((plane) => !missiles.some(({ x, y }) => willHit(x, y, plane)));
    const bases = thingsOf(game, Kind.Base);
    const { nextBase } = game.state;
    const hits = (base, plane, lead) => willHit(bases[base].x, 170 * ONE, plane, lead);
    const canStillHit = (base, plane) => Array.from({ length: 100 }).some((_, i) => hits(base, plane, 1 + 4 * i));
    const isDue = (plane) => hits(nextBase, plane, 1) || (hits(2, plane, 12) && !canStillHit(nextBase, plane));
    hasJustFired = !hasJustFired && targets.some(isDue);
    return [hasJustFired ? A : 0];
  };
}

export function* demo(game) {
  yield* play(90);
  yield* chooseMode(game, Mode.Raid);
  yield* play(2400, gunner(game));
}
