// Snake's field as a test sees it, and ways to lay out a position on it.
import { DOWN, LEFT, RIGHT, Screen, startGame, UP } from "./game.js";

export const Mode = { Classic: 0, Arcade: 1, Maze: 2, Duel: 3 };
export const FREE = 4;
export const SOLID = 5;
const STRIDE = 64;
const MARGIN = 3 * STRIDE;

/** By heading: its button, and what it adds to a cell. */
export const BUTTONS = [RIGHT, DOWN, LEFT, UP];
export const MOVES = [1, STRIDE, -1, -STRIDE];

export const cellAt = (x, y) => x + y * STRIDE;
export const placeOf = (cell) => [cell % STRIDE, Math.floor(cell / STRIDE)];

/** The live cells. Those above row 0 are `undefined`. */
export const cellsOf = (game) => game.machine.memory.subarray(game.state.field.address + MARGIN);

/** `[x, y]` of each cell, from tail to head. */
export function bodyOf(game, snake = game.state.firstSnake) {
  const cells = cellsOf(game);
  const body = [snake.tail];
  while (body.at(-1) !== snake.head) body.push(body.at(-1) + MOVES[cells[body.at(-1)]]);
  return body.map(placeOf);
}

/** Moves a snake to `places`, tail first. */
export function laySnake(game, places, snake = game.state.firstSnake) {
  const cells = cellsOf(game);
  for (const place of bodyOf(game, snake)) cells[cellAt(...place)] = FREE;
  const body = places.map((place) => cellAt(...place));
  const heading = MOVES.indexOf(body.at(-1) - body.at(-2));
  body.forEach((cell, i) => {
    cells[cell] = i + 1 < body.length ? MOVES.indexOf(body[i + 1] - cell) : heading;
  });
  Object.assign(snake, { tail: body[0], head: body.at(-1), heading, lastQueued: heading });
}

/** A closed path through all 40×40 cells: to and fro along the rows, then back up column 0. */
export const TOUR = [
  ...Array.from({ length: 40 * 39 }, (_, i) => {
    const y = Math.floor(i / 39);
    return [y % 2 ? 39 - (i % 39) : 1 + (i % 39), y];
  }),
  ...Array.from({ length: 40 }, (_, i) => [0, 39 - i]),
];

/** `[x, y]` of each cell on a straight way through `corners`. */
export function path(...corners) {
  const places = [corners[0]];
  for (const [toX, toY] of corners) {
    for (let [x, y] = places.at(-1); x !== toX || y !== toY; places.push([x, y])) {
      x += Math.sign(toX - x);
      y += Math.sign(toY - y);
    }
  }
  return places;
}

/** A round whose snakes are about to move, with the food out of their way. */
export async function startMoving(mode, options) {
  const game = await startGame("snake", mode, options);
  Object.assign(game.state, { isWaiting: false, countdown: 0, food: cellAt(2, 37) });
  return game;
}

/** Runs until the next step has been taken, and returns how many frames that took. */
export function step(game) {
  const { head } = game.state.firstSnake;
  return game.runUntil(() => game.state.firstSnake.head !== head || game.state.screen === Screen.Over, { limit: 13 });
}

/** Takes a step with the food straight ahead. */
export function eat(game, snake = game.state.firstSnake) {
  game.state.food = snake.head + MOVES[snake.heading];
  step(game);
}
