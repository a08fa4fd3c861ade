// Jumper's world as a test sees it.
import { ONE, startGame } from "./game.js";

export const Mode = { Classic: 0, Adventure: 1 };
export const Kind = { Plain: 0, Moving: 1, Breaking: 2, Spring: 3, Broken: 4, Feather: 5, Jetpack: 6, Wasp: 7 };

export const bearsWeight = ({ kind }) => kind !== Kind.Breaking && kind !== Kind.Broken;

/** Sets fields that are given in world pixels. */
export function put(thing, lengths) {
  for (const [field, length] of Object.entries(lengths)) thing[field] = Math.round(length * ONE);
  return thing;
}

/** A round with one platform at (100, 400). The others are too high to matter. */
export async function withOnePlatform(mode = Mode.Classic) {
  const game = await startGame("jumper", mode);
  const [platform, ...others] = game.state.platforms.all();
  for (const [i, other] of others.entries()) put(other, { y: -20_000 - 80 * i });
  return { game, hero: game.state.hero, platform: put(platform, { x: 100, y: 400 }) };
}

/** Puts the hero's foot at a point, with a speed. */
export const putFoot = (hero, x, y, speed) => put(hero, { x: x - 25, y: y - 70, speed });

export function addExtra(game, kind, x, y) {
  game.state.extras.count++;
  const extra = Object.assign(game.state.extras.all().at(-1), { kind, drift: 0 });
  return put(extra, { x, y, width: 30, height: 30 });
}
