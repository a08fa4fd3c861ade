// Each mode's field, start, pace and look.
import { describe, expect, it } from "vitest";
import { A, Color, DOWN, LEFT, RIGHT, Screen, startGame, UP } from "./support/game.js";
import {
  bodyOf,
  cellAt,
  cellsOf,
  eat,
  FREE,
  laySnake,
  MOVES,
  Mode,
  path,
  placeOf,
  SOLID,
  startMoving,
  step,
} from "./support/snake.js";

const squareOf = (size) => Array.from({ length: size * size }, (_, i) => [i % size, Math.floor(i / size)]);
const headOf = (game) => placeOf(game.state.firstSnake.head);

/** Keeps the snake going round a small loop, and counts its steps. */
function stepsIn(game, frames) {
  const snake = game.state.firstSnake;
  laySnake(game, path([2, 2], [4, 2]));
  let steps = 0;
  for (let frame = 0; frame < frames; frame++) {
    const { head } = snake;
    snake.heading = steps % 4;
    if (game.state.mode === Mode.Duel) laySnake(game, path([44, 2], [42, 2]), game.state.secondSnake);
    game.run(1);
    if (snake.head !== head) steps++;
  }
  expect(game.state.screen).toBe(Screen.Play);
  return steps;
}

describe("the field", () => {
  it.each(["Classic", "Arcade"])("of %s is 40×40 open cells", async (name) => {
    const cells = cellsOf(await startGame("snake", Mode[name]));
    expect(squareOf(48).filter((place) => cells[cellAt(...place)] !== SOLID)).toEqual(squareOf(40));
  });

  it.each(["Maze", "Duel"])("of %s is 48×48 with its wall, and no obstacle shuts a cell in", async (name) => {
    const game = await startGame("snake", Mode[name]);
    const cells = cellsOf(game);
    const open = squareOf(49).filter((place) => cells[cellAt(...place)] !== SOLID);
    expect([Math.min(...open.flat()), Math.max(...open.flat())]).toEqual([1, 46]);
    expect(open.length).toBeLessThan(46 * 46 - 100);
    const reached = new Set([game.state.firstSnake.head]);
    for (const cell of reached) {
      const ways = MOVES.map((move) => cell + move).filter((next) => cells[next] !== SOLID);
      expect(ways.length, "food in a dead end could not be eaten").toBeGreaterThan(1);
      for (const next of ways) reached.add(next);
    }
    expect(reached.size).toBe(open.length);
  });

  it("of Duel is symmetric", async () => {
    const cells = cellsOf(await startGame("snake", Mode.Duel));
    const isSolid = (x, y) => cells[cellAt(x, y)] === SOLID;
    expect(squareOf(48).filter(([x, y]) => isSolid(x, y) !== isSolid(47 - x, y))).toEqual([]);
  });
});

describe("the start", () => {
  it.each([
    ["Classic", path([17, 20], [23, 20])],
    ["Arcade", path([3, 5], [5, 5])],
    ["Maze", path([6, 24], [9, 24])],
    ["Duel", path([6, 24], [9, 24])],
  ])("of %s has its snake, and food on a free cell", async (name, body) => {
    const game = await startGame("snake", Mode[name]);
    expect(bodyOf(game)).toEqual(body);
    expect(cellsOf(game)[game.state.food]).toBe(FREE);
  });

  it.each([
    ["Classic", 12, [24, 20]],
    ["Maze", 9, [10, 24]],
  ])("of %s is at once, heading right", async (name, frames, head) => {
    const game = await startGame("snake", Mode[name]);
    expect(step(game)).toBe(frames);
    expect(headOf(game)).toEqual(head);
  });

  it.each([
    [UP, [5, 4]],
    [RIGHT, [6, 5]],
    [DOWN, [5, 6]],
  ])("of Arcade waits for a direction other than left, such as %i", async (button, head) => {
    const game = await startGame("snake", Mode.Arcade);
    game.tap(LEFT);
    game.tap(A);
    game.run(100);
    expect(headOf(game)).toEqual([5, 5]);
    expect(game.texts).toContain("TO START");
    game.tap(button);
    step(game);
    expect(headOf(game)).toEqual(head);
  });

  it("of Duel has a mirrored second snake, and a countdown to see and hear", async () => {
    const game = await startGame("snake", Mode.Duel);
    expect(bodyOf(game, game.state.secondSnake)).toEqual(path([41, 24], [38, 24]));
    const counts = new Set();
    let beeps = 0;
    for (let frame = 0; frame < 180; frame++) {
      counts.add(game.texts.find((text) => text.startsWith("READY")));
      game.run(1);
      beeps += game.sounded;
    }
    expect([...counts, beeps, headOf(game)]).toEqual(["READY 3", "READY 2", "READY 1", 4, [9, 24]]);
    step(game);
    expect([headOf(game), placeOf(game.state.secondSnake.head)]).toEqual([
      [10, 24],
      [37, 24],
    ]);
  });

  it("of a retry forgets the round before", async () => {
    const game = await startMoving(Mode.Maze);
    eat(game);
    game.runUntil(() => game.state.screen === Screen.Over);
    game.run(60);
    game.run(1, A);
    expect([bodyOf(game), game.state.pace, step(game)]).toEqual([path([6, 24], [9, 24]), 7, 9]);
  });
});

describe("the pace", () => {
  it.each([
    ["Classic", 210],
    ["Arcade", 300],
    ["Maze", 294],
    ["Duel", 294],
  ])("of %s keeps its remainder: exactly %i steps in 42 seconds", async (name, steps) => {
    const game = await startMoving(Mode[name], { blind: true });
    expect(stepsIn(game, 42 * 60 - 1)).toBe(steps - 1);
    expect(step(game)).toBe(1);
  });

  it.each([
    ["Classic", 5 * 7],
    ["Arcade", 50],
    ["Maze", 9 * 7],
  ])("of %s, after two foods, is %i steps in 7 seconds", async (name, steps) => {
    const game = await startMoving(Mode[name]);
    eat(game);
    eat(game);
    game.state.food = cellAt(2, 37);
    expect(stepsIn(game, 7 * 60)).toBe(steps);
  });

  it("of Duel is shared", async () => {
    const game = await startMoving(Mode.Duel);
    eat(game, game.state.secondSnake);
    eat(game, game.state.firstSnake);
    game.state.food = cellAt(2, 37);
    expect(stepsIn(game, 600)).toBe(90);
  });

  it.each([60, 61, 2000])("tops out at a step a frame, at %i steps a second", async (pace) => {
    const game = await startMoving(Mode.Maze);
    game.state.pace = pace;
    expect(stepsIn(game, 120)).toBe(120);
  });
});

describe("the look", () => {
  const namesIn = (game, ...area) => [...new Set(game.pixels(...area))].map((color) => game.nameOf(color)).sort();

  it("of Classic is dark on cyan, in 3 px cells inside a wall, with a magenta game-over box", async () => {
    const game = await startMoving(Mode.Classic);
    game.run(1);
    expect(namesIn(game, 20, 28, 120, 50)).toEqual(["cyan"]);
    for (const side of [
      [14, 28, 6, 120],
      [140, 28, 6, 120],
      [20, 22, 120, 6],
      [20, 148, 120, 6],
    ]) {
      expect(namesIn(game, ...side)).toEqual(["dark", "magenta", "white"]);
    }
    expect(namesIn(game, 20 + 18 * 3, 28 + 20 * 3, 5 * 3, 1)).toEqual(["dark"]);
    game.runUntil(() => game.state.screen === Screen.Over);
    game.run(60);
    expect(namesIn(game, 22, 100, 10, 10)).toEqual(["magenta"]);
  });

  it("of Arcade is a black field of 4 px cells, three different sprites, and a score at the bottom right", async () => {
    const game = await startMoving(Mode.Arcade);
    game.run(1);
    expect([...game.machine.memory.subarray(4, 8)]).toEqual([0, 0, 0, 0]);
    const [head, body, tail, food, empty] = [
      [5, 5],
      [4, 5],
      [3, 5],
      [2, 37],
      [9, 9],
    ].map(([x, y]) => game.pixels(4 * x, 4 * y, 3, 4).join(""));
    // Each cell's last column is left out, as the head overlaps its neck by a pixel.
    expect([tail, empty]).toEqual([body, "0".repeat(12)]);
    expect(new Set([head, body, food, empty]).size).toBe(4);
    const corner = game.pixels(140, 140, 18, 18);
    eat(game);
    expect(game.texts).toContain("1");
    expect(game.pixels(140, 140, 18, 18)).not.toEqual(corner);
  });

  it("of Maze is a green snake, white obstacles and smaller red food, in 3 px cells under a 16 px bar", async () => {
    const game = await startMoving(Mode.Maze);
    game.run(1);
    const cell = (x, y) => [8 + 3 * x, 16 + 3 * y, 3, 3];
    expect(game.nameOf(game.pixels(...cell(7, 24))[0])).toBe("green");
    const cells = cellsOf(game);
    for (const place of squareOf(48).filter((place) => cells[cellAt(...place)] === SOLID)) {
      expect(namesIn(game, ...cell(...place))).toContain("white");
    }
    const red = game.pixels(...cell(2, 37)).filter((color) => game.nameOf(color) === "red");
    expect(red.length).toBeGreaterThan(3);
    expect(red.length).toBeLessThan(9);
  });

  it("of Duel gives each snake its own colour", async () => {
    const game = await startMoving(Mode.Duel);
    game.run(1);
    expect([7, 40].flatMap((x) => game.pixels(8 + 3 * x, 16 + 3 * 24))).toEqual([Color.Mid, Color.Accent]);
  });
});
