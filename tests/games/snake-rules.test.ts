// Turning, feeding and dying, and the test players.
import { describe, expect, it } from "vitest";
import { forager, tourist } from "./players/snake.js";
import { DOWN, LEFT, RIGHT, Screen, startGame, UP } from "./support/game.js";
import {
  bodyOf,
  cellAt,
  cellsOf,
  eat,
  FREE,
  laySnake,
  Mode,
  path,
  placeOf,
  SOLID,
  startMoving,
  step,
  TOUR,
} from "./support/snake.js";

/** Where the head is after each of the next steps. */
function heads(game, steps) {
  return Array.from({ length: steps }, () => step(game) && placeOf(game.state.firstSnake.head).join());
}

/** The game-over screen's first line, or "playing". */
function outcome(game) {
  if (game.state.screen === Screen.Play) return "playing";
  game.run(60);
  return game.texts.find((text) => /OVER|WIN|DRAW/.test(text));
}

describe("turns, from (23,20) heading right", () => {
  it.each([
    ["two quick turns make a U-turn over two steps", [UP, LEFT], ["23,19", "22,19", "21,19"]],
    ["so do two buttons on one frame", [UP | LEFT], ["23,19", "22,19", "21,19"]],
    ["each step takes one", [UP, RIGHT, DOWN], ["23,19", "24,19", "24,20", "24,21"]],
    ["a reversal is dropped", [LEFT], ["24,20", "25,20"]],
    ["a repeat is dropped as it arrives, and delays nothing", [RIGHT, RIGHT, RIGHT, UP], ["23,19"]],
    ["the reversal of a queued turn is dropped", [UP, DOWN, RIGHT], ["23,19", "24,19"]],
    ["the repeat of a queued turn is dropped", [UP, UP, RIGHT], ["23,19", "24,19"]],
    ["the queue holds three", [UP, RIGHT, UP, RIGHT], ["23,19", "24,19", "24,18", "24,17"]],
  ])("%s", async (_, buttons, expected) => {
    const game = await startMoving(Mode.Classic);
    for (const button of buttons) game.tap(button);
    expect(heads(game, expected.length)).toEqual(expected);
    expect(outcome(game)).toBe("playing");
  });

  it("a held button turns once", async () => {
    const game = await startMoving(Mode.Classic);
    game.run(1, UP);
    game.run(47, UP | RIGHT);
    expect(placeOf(game.state.firstSnake.head)).toEqual([26, 19]);
  });
});

describe("food", () => {
  it.each(Object.keys(Mode))("gives a point and a cell in %s, with a sound and a pop-up", async (name) => {
    const game = await startMoving(Mode[name]);
    const before = bodyOf(game);
    eat(game);
    expect(bodyOf(game).slice(0, -1)).toEqual(before);
    expect([game.state.score, game.sounded, game.texts.includes("+1")]).toEqual([1, true, true]);
    expect(cellsOf(game)[game.state.food]).toBe(FREE);
    game.state.food = cellAt(2, 37);
    step(game);
    expect(bodyOf(game).length).toBe(before.length + 1);
  });

  it("appears on any free cell, each as often as the next", async () => {
    const game = await startMoving(Mode.Classic, { blind: true });
    // The field's first and last cells, two side by side and one alone: a scan from a random cell would favour some.
    const free = [cellAt(0, 0), cellAt(1, 0), cellAt(2, 0), cellAt(30, 30), cellAt(39, 39)];
    const cells = cellsOf(game);
    for (const cell of TOUR.map((place) => cellAt(...place))) {
      if (cells[cell] === FREE && !free.includes(cell) && cell !== cellAt(24, 20)) cells[cell] = SOLID;
    }
    game.run(11);
    game.state.food = cellAt(24, 20);
    const beforeEating = game.machine.snapshot();
    const counts = new Map(free.map((cell) => [cell, 0]));
    for (let draw = 0; draw < 1500; draw++) {
      game.machine.restore(beforeEating);
      game.state.counter = draw;
      game.run(1);
      counts.set(game.state.food, counts.get(game.state.food) + 1);
    }
    expect(counts.size).toBe(free.length);
    // Three standard deviations.
    for (const count of counts.values()) expect(Math.abs(count - 300)).toBeLessThan(47);
  });

  it.each(["Classic", "Arcade"])("finds the last free cell of %s, and eating it wins", async (name) => {
    const game = await startMoving(Mode[name]);
    laySnake(game, TOUR.slice(0, -2));
    eat(game);
    expect([placeOf(game.state.food), outcome(game)]).toEqual([TOUR.at(-1), "playing"]);
    step(game);
    expect([bodyOf(game).length, game.sounded, outcome(game)]).toEqual([1600, true, "YOU WIN!"]);
  });

  it("never lands where the second snake arrives in the same step", async () => {
    for (let seed = 0; seed < 10; seed++) {
      const game = await startMoving(Mode.Duel, { seed, blind: true });
      const cells = cellsOf(game);
      for (let cell = 0; cell < cellAt(0, 48); cell++) if (cells[cell] === FREE) cells[cell] = SOLID;
      cells[cellAt(10, 24)] = cells[cellAt(37, 24)] = FREE;
      eat(game);
      expect(placeOf(game.state.food)).toEqual([41, 24]);
    }
  });
});

describe("the end", () => {
  const sides = (first, last) => [
    path([last - 3, 2], [last - 1, 2]),
    path([first + 3, 2], [first + 1, 2]),
    path([2, last - 3], [2, last - 1]),
    path([2, first + 3], [2, first + 1]),
  ];

  it.each([
    ["Classic", 0, 39],
    ["Arcade", 0, 39],
    ["Maze", 1, 46],
  ])("of %s comes on each side, one step past cells %i and %i, with a sound and sparks", async (name, first, last) => {
    for (const body of sides(first, last)) {
      const game = await startMoving(Mode[name]);
      laySnake(game, body);
      step(game);
      expect(outcome(game)).toBe("playing");
      step(game);
      expect([game.sounded, game.state.effects.count, outcome(game)]).toEqual([true, 1, "GAME OVER"]);
    }
  });

  it("comes at an obstacle", async () => {
    const game = await startMoving(Mode.Maze);
    const x = cellsOf(game).indexOf(SOLID, cellAt(1, 6)) - cellAt(0, 6);
    expect(x).toBeLessThan(46);
    laySnake(game, path([x - 3, 6], [x - 1, 6]));
    step(game);
    expect(outcome(game)).toBe("GAME OVER");
  });

  it.each([
    [4, "playing"],
    [5, "GAME OVER"],
    [6, "GAME OVER"],
    [33, "GAME OVER"],
  ])("of a tight loop by a snake of %i cells is: %s", async (length, expected) => {
    const game = await startMoving(Mode.Classic);
    laySnake(game, path([0, 10], [30, 10], [30, 11], [29, 11]).slice(-length));
    game.tap(UP);
    step(game);
    expect(outcome(game)).toBe(expected);
  });
});

describe("a duel", () => {
  it("reads gamepads 1 and 2, and moves both snakes on the same frame", async () => {
    const game = await startMoving(Mode.Duel);
    game.tap(UP, DOWN, LEFT, RIGHT);
    step(game);
    expect([game.state.firstSnake.head, game.state.secondSnake.head].map(placeOf)).toEqual([
      [9, 23],
      [38, 25],
    ]);
  });

  it("is the only mode that reads gamepad 2", async () => {
    const game = await startMoving(Mode.Maze);
    game.tap(0, UP);
    expect(heads(game, 1)).toEqual(["10,24"]);
  });

  // biome-ignore format: a table
  const positions = [
    ["heads meet",            path([5, 3], [8, 3]),   path([13, 3], [10, 3]), undefined, "DRAW"],
    ["heads meet on food",    path([5, 3], [8, 3]),   path([13, 3], [10, 3]), [9, 3],    "DRAW"],
    ["heads meet at a slant", path([5, 1], [8, 1]),   path([9, 5], [9, 2]),   undefined, "DRAW"],
    ["heads swap cells",      path([5, 3], [8, 3]),   path([12, 3], [9, 3]),  undefined, "DRAW"],
    ["both hit the wall",     path([4, 3], [1, 3]),   path([43, 3], [46, 3]), undefined, "DRAW"],
    ["one hits the wall",     path([4, 3], [1, 3]),   path([20, 3], [23, 3]), undefined, "loses"],
    ["one hits a flank",      path([9, 5], [9, 2]),   path([7, 1], [10, 1]),  undefined, "loses"],
    ["one hits the neck",     path([9, 5], [9, 2]),   path([6, 1], [9, 1]),   undefined, "loses"],
    ["a tail is leaving",     path([9, 5], [9, 2]),   path([9, 1], [12, 1]),  undefined, "playing"],
    ["a tail stays to grow",  path([9, 5], [9, 2]),   path([9, 1], [12, 1]),  [13, 1],   "loses"],
  ];

  it.each(positions)("treats both players alike when %s", async (_, one, other, food, result) => {
    for (const [first, second, rivalWins] of [
      [one, other, "ORANGE WINS!"],
      [other, one, "BLUE WINS!"],
    ]) {
      const game = await startMoving(Mode.Duel);
      laySnake(game, first);
      laySnake(game, second, game.state.secondSnake);
      if (food) game.state.food = cellAt(...food);
      step(game);
      expect(outcome(game)).toBe(result === "loses" ? rivalWins : result);
    }
  });

  it("counts each snake's food, and scores the larger count", async () => {
    const game = await startMoving(Mode.Duel);
    const { firstSnake, secondSnake } = game.state;
    for (const snake of [secondSnake, firstSnake, secondSnake]) eat(game, snake);
    expect([firstSnake.points, secondSnake.points, game.state.score]).toEqual([1, 2, 2]);
  });
});

describe("a test player", () => {
  it("fills Classic's field", async () => {
    const game = await startGame("snake", Mode.Classic, { blind: true });
    const player = tourist(game);
    // At the top pace, a step on every frame, the same game takes a twelfth of the frames.
    game.state.pace = 60;
    game.runUntil(() => game.state.screen !== Screen.Play, { player, limit: 2_000_000 });
    expect([game.state.score, bodyOf(game).length, game.state.firstSnake.isDead]).toEqual([1593, 1600, false]);
  });

  it.each(["Arcade", "Maze"])("eats 20 in %s", async (name) => {
    const game = await startMoving(Mode[name], { blind: true });
    game.runUntil(() => game.state.score === 20, { player: forager(game) });
    expect(game.state.screen).toBe(Screen.Play);
  });
});
