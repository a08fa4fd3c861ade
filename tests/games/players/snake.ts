// Test players for Snake. Each is a function that looks at the game and returns the next frame's gamepads.
import { chooseMode, play, press } from "../support/demo.js";
import { A, B, DOWN, UP } from "../support/game.js";
import { BUTTONS, cellAt, cellsOf, FREE, MOVES, Mode, TOUR } from "../support/snake.js";

/** Presses for `choose()`'s heading once after each step. It lets go in between, so that each press is a new one. */
function steer(snake, choose) {
  let steeredAt;
  return () => {
    if (steeredAt === snake.head) return 0;
    steeredAt = snake.head;
    const heading = choose();
    return heading === snake.heading ? 0 : BUTTONS[heading];
  };
}

/** Fills a 40×40 field. It keeps its body in the order of the tour, and cuts corners only where that order survives. */
export function tourist(game) {
  const snake = game.state.firstSnake;
  const order = [];
  TOUR.forEach((place, index) => {
    order[cellAt(...place)] = index;
  });
  const ahead = (cell) => (order[cell] - order[snake.head] + TOUR.length) % TOUR.length;
  const pad = steer(snake, () => {
    // Cells that a cut skips stay empty until the tail passes, so a long snake keeps to the tour.
    const room = snake.points < TOUR.length / 2 ? ahead(snake.tail) - 20 : 1;
    const furthest = Math.max(1, Math.min(ahead(game.state.food), room));
    const gains = MOVES.map((move) => ahead(snake.head + move)).map((gain) => (gain <= furthest ? gain : -1));
    return gains.indexOf(Math.max(...gains));
  });
  return () => [pad()];
}

/** Takes the shortest way to the food, in any mode, and drives both snakes of a duel. In the end it traps itself. */
export function forager(game) {
  const { firstSnake, secondSnake, mode } = game.state;
  const cells = cellsOf(game);
  const snakes = mode === Mode.Duel ? [firstSnake, secondSnake] : [firstSnake];
  const pads = snakes.map((snake) =>
    steer(snake, () => {
      const distances = new Map([[game.state.food, 0]]);
      for (const [cell, distance] of distances) {
        for (const next of MOVES.map((move) => cell + move)) {
          if (cells[next] === FREE && !distances.has(next)) distances.set(next, distance + 1);
        }
      }
      const costs = MOVES.map((move, heading) => {
        const next = snake.head + move;
        if (cells[next] !== FREE) return Infinity;
        const givesWay = snake === secondSnake && MOVES.includes(next - firstSnake.head);
        return (distances.get(next) ?? 5000) + (givesWay ? 3000 : 0) + (heading === snake.heading ? 0 : 0.5);
      });
      return costs.indexOf(Math.min(...costs));
    }),
  );
  return () => pads.map((pad) => pad());
}

export function* demo(game) {
  yield* play(60);
  yield* chooseMode(game, Mode.Maze);
  yield* play(1500, forager(game));
  yield* press(B, DOWN, DOWN, A);
  yield* chooseMode(game, Mode.Duel);
  yield* play(700, forager(game));
  yield* press(UP);
  yield* play(300);
}
