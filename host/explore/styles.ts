// The ways in which the search plays. Each is an endless series of moves that carries on from a chain.
import {
  BUTTON_A,
  BUTTON_B,
  BUTTON_DOWN,
  BUTTON_LEFT,
  BUTTON_RIGHT,
  BUTTON_UP,
  MOUSE_LEFT,
  MOUSE_MIDDLE,
  MOUSE_RIGHT,
  SCREEN_SIZE,
} from "../../assembly/abi.js";
import { type Chain, changed, type Move, movesOf } from "./chain.js";

/** Gives a whole number below its argument. */
export type Random = (limit: number) => number;

export const pick = <Item>(random: Random, items: readonly Item[]): Item => items[random(items.length)];

export const BUTTONS = [BUTTON_LEFT, BUTTON_RIGHT, BUTTON_UP, BUTTON_DOWN, BUTTON_A, BUTTON_B];
const DIRECTIONS = BUTTONS.slice(0, 4);
const ALL_BUTTONS = BUTTONS.reduce((all, button) => all | button);

export interface Style {
  pattern: keyof typeof PATTERNS;
  player: number;
  /** About how many frames a move lasts. Some games take a press on every frame, and some wait for an animation. */
  period: number;
}

type Pattern = (random: Random, style: Style, last: Move) => Generator<Move>;

const released = (last: Move, frames: number): Move => changed(last, { pads: 0, clicks: 0, frames });
const pressing = (last: Move, pads: number, frames: number): Move => changed(last, { pads, clicks: 0, frames });

/** Anywhere, or along one axis from where the mouse is, or near there, or now and then off the screen. */
function pointFrom(random: Random, { x, y }: Move): Pick<Move, "x" | "y"> {
  const choice = random(16);
  if (choice === 0) return { x: random(3 * SCREEN_SIZE) - SCREEN_SIZE, y: random(3 * SCREEN_SIZE) - SCREEN_SIZE };
  const reach = 1 << random(6);
  const near = (at: number): number => Math.max(-1, Math.min(SCREEN_SIZE, at + random(2 * reach + 1) - reach));
  const moved = choice < 10 ? (): number => random(SCREEN_SIZE) : near;
  const keptAxis = pick(random, ["x", "y", "", "", ""]);
  return { x: keptAxis === "x" ? x : moved(x), y: keptAxis === "y" ? y : moved(y) };
}

const PATTERNS = {
  /** One button at a time, with a release after each: menus, codes and games on a grid. */
  *tap(random, { player, period }, last) {
    if (last.pads || last.clicks) yield released(last, period);
    const held = random(2) ? 1 : period;
    for (;;) {
      yield pressing(last, pick(random, BUTTONS) << (8 * player), held);
      yield released(last, period);
    }
  },

  /** Directions that are held, mostly one way, with the other buttons on top: running, jumping and shooting. */
  *walk(random, { player, period }, last) {
    const favourite = pick(random, DIRECTIONS);
    const busy = pick(random, [0, 2, 4]);
    for (;;) {
      const way = random(3) ? pick(random, DIRECTIONS) : favourite;
      const held = (random(10) ? way : 0) | (random(6) ? 0 : pick(random, DIRECTIONS));
      for (let part = random(3); part >= 0; part--) {
        const action = (random(8) < busy ? BUTTON_A : 0) | (random(12) < busy ? BUTTON_B : 0);
        yield pressing(last, (held | action) << (8 * player), 1 + random(3 * period));
      }
    }
  },

  /** Directions alone, seldom turning back, and as often tapped as held: mazes and maps. */
  *steer(random, { player, period }, last) {
    for (let way = random(4); ; ) {
      const turn = random(4);
      // Each direction is next to its opposite in the list.
      if (turn !== (way ^ 1) || random(4) === 0) way = turn;
      yield pressing(last, DIRECTIONS[way] << (8 * player), 1 + random(2 * period));
      if (period < 4 || random(2)) yield released(last, 1);
    }
  },

  /** Points, presses and lets go, and sometimes drags. */
  *click(random, { period }, last) {
    for (let at = released(last, period); ; ) {
      if (random(5)) at = changed(at, pointFrom(random, at));
      yield at;
      const clicks = random(6) ? MOUSE_LEFT : pick(random, [MOUSE_RIGHT, MOUSE_RIGHT, MOUSE_MIDDLE]);
      yield changed(at, { clicks });
      while (random(6) === 0) {
        at = changed(at, pointFrom(random, at));
        yield changed(at, { clicks });
      }
      if (random(2)) yield at;
    }
  },

  /** Keeps one input up for long: what is held already, or nothing, or some buttons. */
  *hold(random, { player, period }, last) {
    const buttons = random(2) ? pick(random, BUTTONS) : random(256) & ALL_BUTTONS;
    const [idle, fresh] = [released(last, 0), pressing(last, buttons << (8 * player), 0)];
    const held = pick(random, [last, last, last, idle, idle, fresh, fresh, changed(idle, { clicks: MOUSE_LEFT })]);
    for (;;) yield changed(held, { frames: 8 + 4 * period });
  },

  /** Everything at once, on all four pads and the mouse. */
  *mash(random, { period }, last) {
    for (let move = changed(last); ; ) {
      let { pads } = move;
      for (let shift = 0; shift < 32; shift += 8) {
        if (random(2)) pads = (pads & ~(255 << shift)) | ((random(256) & random(256) & ALL_BUTTONS) << shift);
      }
      const point = random(4) ? { x: random(SCREEN_SIZE), y: random(SCREEN_SIZE) } : pointFrom(random, move);
      const mouse = random(4) ? { ...point, clicks: random(3) ? random(2) : random(8) } : {};
      move = changed(move, { ...mouse, pads, frames: 1 + random(2 * period + 2) });
      yield move;
    }
  },

  /** Each of the others in turn, for a game of menus and levels that want different things. */
  *vary(random, _style, last): Generator<Move> {
    for (let move = last; ; ) {
      const moves = styledMoves(random, randomStyle(random), move);
      for (let left = 8 << random(7); left > 0; left -= move.frames) {
        move = moves.next().value;
        yield move;
      }
    }
  },
} satisfies Record<string, Pattern>;

export function randomStyle(random: Random): Style {
  return {
    pattern: pick(random, [
      "tap",
      "tap",
      "tap",
      "walk",
      "walk",
      "walk",
      "steer",
      "click",
      "click",
      "hold",
      "mash",
      "mash",
    ]),
    player: random(6) ? 0 : pick(random, [1, 1, 1, 2, 3]),
    period: pick(random, [1, 1, 2, 2, 4, 4, 8, 16]),
  };
}

export const styledMoves = (random: Random, style: Style, last: Move): Generator<Move> =>
  PATTERNS[style.pattern](random, style, last);

/** Does the last few moves of a chain again and again, since what raised a counter once may do so again. */
export function* repeating(random: Random, chain: Chain): Generator<Move> {
  const moves: Move[] = movesOf(chain, pick(random, [1, 1, 2, 2, 3, 4, 6, 8]));
  if (moves.length < 2) moves.unshift(released(chain, 1));
  for (;;) yield* moves;
}

/** The same presses and clicks, each as one frame with a release after it. `before` is the move that they follow. */
export function asTaps(before: Move, moves: Move[]): Move[] {
  const taps = moves.flatMap((move, index) => {
    const last = moves[index - 1] ?? before;
    const tap = changed(move, { pads: move.pads & ~last.pads, clicks: move.clicks & ~last.clicks, frames: 1 });
    return tap.pads || tap.clicks ? [tap, released(move, 1)] : [];
  });
  return [released(before, 1), ...taps];
}

/** Changes one thing in the middle of some moves, for a game that judges them only at their end. */
export function mutated(random: Random, { player, period }: Style, moves: Move[]): Move[] {
  const active = [...moves.keys()].filter((index) => moves[index].pads || moves[index].clicks);
  const index = active.length > 0 && random(8) ? pick(random, active) : random(moves.length);
  const move = moves[index];
  const tap = pressing(move, pick(random, BUTTONS) << (8 * player), move.frames);
  const choice = random(16);
  if (choice === 0) return moves.toSpliced(index, 1 + random(2));
  if (choice === 1) return moves.toSpliced(index, 0, changed(tap, { frames: 1 }), released(move, period));
  if (choice === 2) return moves.with(index, changed(move, { frames: 1 + random(2 * move.frames) }));
  if (choice === 3) return moves.toSpliced(index, 1, released(move, 1), tap, released(move, 1));
  if (!move.clicks || (move.pads && random(2))) return moves.with(index, tap);
  // A click is a few moves at one point, and they move together.
  const point = pointFrom(random, move);
  const isPart = (other: Move, at: number) => Math.abs(at - index) <= 1 && other.x === move.x && other.y === move.y;
  return moves.map((other, at) => (isPart(other, at) ? changed(other, point) : other));
}
