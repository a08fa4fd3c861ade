// Missile's things, and what each event is worth. Lengths are in world pixels.
import { describe, expect, it } from "vitest";
import { A, B, Color, DOWN, LEFT, ONE, PauseRow, RIGHT, startGame, UP } from "./support/game.js";
import { Kind, Mode, thingsOf, UNIT } from "./support/missile.js";

const boxOf = ({ x, y, width, height }) => [x, y, width, height].map((length) => length / ONE);

/** Endless, with its one plane standing still at (x, y). */
async function withPlaneAt(x, y) {
  const game = await startGame("missile", Mode.Endless);
  game.run(1);
  Object.assign(thingsOf(game, Kind.Plane)[0], { x: x * ONE, y: y * ONE, speed: 0 });
  return game;
}

/** Fires missiles, and moves them so that the next frame brings each to (x, y), in sixtieths. */
function aim(game, x, y, buttons = A) {
  game.tap(buttons);
  for (const missile of thingsOf(game, Kind.Missile)) Object.assign(missile, { x, y: y + 5 * UNIT });
}

describe("a plane", () => {
  it("is 15×9, enters at the left, and moves 8/60 of a pixel a frame for each unit of speed", async () => {
    const game = await startGame("missile", Mode.Endless);
    game.run(1);
    const [plane] = thingsOf(game, Kind.Plane);
    expect([boxOf(plane), game.sounded]).toEqual([[0, expect.any(Number), 15, 9], true]);
    const { y, speed } = plane;
    game.run(60);
    expect([plane.x / ONE, plane.y]).toEqual([8 * (speed / UNIT), y]);
  });

  it.each([
    [4, 497],
    [10, 199],
  ])("of %i units escapes after %i frames, for -3", async (units, frames) => {
    const game = await withPlaneAt(0, 100);
    thingsOf(game, Kind.Plane)[0].speed = units * UNIT;
    expect(game.runUntil(() => game.state.score !== 0)).toBe(frames);
    expect([game.state.score, game.sounded, game.texts.includes("-3")]).toEqual([-3, true, true]);
  });

  it("has not escaped at x = 265, and has just past it", async () => {
    const game = await withPlaneAt(265, 100);
    game.run(1);
    expect(game.state.score).toBe(0);
    thingsOf(game, Kind.Plane)[0].x++;
    game.run(1);
    expect(game.state.score).toBe(-3);
  });
});

describe("the bases", () => {
  it("stand at x = 70, 140 and 210, y = 175", async () => {
    const game = await withPlaneAt(0, 100);
    expect(thingsOf(game, Kind.Base).map((base) => boxOf(base).slice(0, 2))).toEqual([
      [70, 175],
      [140, 175],
      [210, 175],
    ]);
  });

  it("fire in rotation, on A or any direction, and the next one is marked", async () => {
    const game = await withPlaneAt(0, 100);
    const marked = () => [70, 140, 210].filter((x) => game.pixels((x * 4) / 7 - 7, 150, 14, 3).includes(Color.Accent));
    for (const [button, x] of [
      [A, 70],
      [LEFT, 140],
      [RIGHT, 210],
      [UP, 70],
      [DOWN, 140],
    ]) {
      game.run(20);
      expect(marked()).toEqual([x]);
      game.run(1, button);
      expect([boxOf(thingsOf(game, Kind.Missile).at(-1)), game.sounded]).toEqual([[x, 170, 2, 5], true]);
    }
  });

  it("fire once for each press: two buttons fire two, and holding fires no more", async () => {
    const game = await withPlaneAt(0, 100);
    game.run(60, A | UP);
    expect(thingsOf(game, Kind.Missile).length).toBe(2);
  });

  it("do not fire on the A that starts or resumes a round", async () => {
    const game = await startGame("missile", Mode.Endless);
    game.run(5, A);
    game.pauseAndPick(PauseRow.Resume);
    game.run(5, A);
    expect(thingsOf(game, Kind.Missile)).toEqual([]);
  });

  it.each([15, 30])("outlast %i presses a second", async (rate) => {
    const game = await withPlaneAt(0, 100);
    for (let press = 0; press < 10 * rate; press++) {
      game.run(1, A);
      game.run(60 / rate - 1);
    }
    expect(thingsOf(game, Kind.Missile).length - game.state.score).toBe(10 * rate);
  });

  it("refuse a shot rather than lose anything when five buttons are mashed", async () => {
    const game = await withPlaneAt(0, 100);
    for (let press = 0; press < 100; press++) game.tap(A | LEFT | RIGHT | UP | DOWN);
    expect([Kind.Base, Kind.Plane, Kind.Missile].map((kind) => thingsOf(game, kind).length)).toEqual([3, 1, 128]);
  });
});

describe("a missile", () => {
  it("climbs at 5 units, reaches y = 0 after 255 frames, and is missed on the next, for -1", async () => {
    const game = await withPlaneAt(0, 100);
    game.run(1, A);
    game.run(60);
    expect(boxOf(thingsOf(game, Kind.Missile)[0])).toEqual([70, 130, 2, 5]);
    game.run(195);
    expect([thingsOf(game, Kind.Missile)[0].y, game.state.score]).toEqual([0, 0]);
    game.run(1);
    expect([thingsOf(game, Kind.Missile), game.state.score, game.sounded]).toEqual([[], -1, true]);
    expect(game.state.effects.all().at(-1).points).toBe(-1);
  });

  it("has a flickering flame", async () => {
    const game = await withPlaneAt(0, 100);
    aim(game, 140 * ONE, 60 * ONE);
    const flames = new Set();
    for (let frame = 0; frame < 8; frame++) {
      thingsOf(game, Kind.Missile)[0].y = 60 * ONE + 5 * UNIT;
      game.run(1);
      flames.add(
        game
          .pixels(79, 66, 3, 4)
          .map((color) => color >= Color.Accent && color)
          .join(),
      );
    }
    expect(flames.size).toBeGreaterThan(1);
  });
});

describe("a hit on a plane at (100,100)", () => {
  it.each([
    ["left", 98, 102, 1, 0],
    ["right", 115, 102, -1, 0],
    ["top", 105, 95, 0, 1],
    ["bottom", 105, 109, 0, -1],
    ["corner", 115, 109, -1, -1],
  ])("needs more than a touch at its %s", async (_, x, y, inX, inY) => {
    for (const depth of [0, 1]) {
      const game = await withPlaneAt(100, 100);
      aim(game, x * ONE + depth * inX, y * ONE + depth * inY);
      game.run(1);
      expect(game.state.score).toBe(5 * depth);
    }
  });

  it("removes the plane and one missile, for +5", async () => {
    const game = await withPlaneAt(100, 100);
    aim(game, 105 * ONE, 102 * ONE, A | UP | DOWN);
    game.run(1);
    expect([game.state.score, game.sounded, game.texts.includes("+5")]).toEqual([5, true, true]);
    expect(thingsOf(game, Kind.Missile).length).toBe(2);
    expect(thingsOf(game, Kind.Plane).map(({ x }) => x)).toEqual([0]);
  });

  it("takes only one of two planes that the missile overlaps", async () => {
    const game = await startGame("missile", Mode.Raid);
    game.runUntil(() => thingsOf(game, Kind.Plane).length === 2);
    for (const plane of thingsOf(game, Kind.Plane)) Object.assign(plane, { x: 100 * ONE, y: 100 * ONE });
    aim(game, 105 * ONE, 102 * ONE);
    game.run(1);
    expect([game.state.score, thingsOf(game, Kind.Plane).length, thingsOf(game, Kind.Missile)]).toEqual([5, 1, []]);
  });

  it("leaves a flickering yellow and red explosion with no box, whose size falls from 8 by 0.4 a frame", async () => {
    const game = await withPlaneAt(100, 100);
    aim(game, 105 * ONE, 102 * ONE, A | UP);
    game.run(1);
    expect(boxOf(thingsOf(game, Kind.Explosion)[0])).toEqual([107.5, 104.5, 0, 0]);
    const pictures = new Set();
    for (let frame = 0; frame <= 20; frame++) {
      expect(thingsOf(game, Kind.Explosion)[0].size / ONE).toBeCloseTo(8 - 0.4 * frame);
      const colors = game.pixels(55, 88, 13, 13);
      if (frame < 10)
        expect(colors.map((color) => game.nameOf(color))).toEqual(expect.arrayContaining(["yellow", "red"]));
      pictures.add(colors.join(""));
      game.run(1);
    }
    expect([thingsOf(game, Kind.Explosion), game.state.score]).toEqual([[], 5]);
    expect(pictures.size).toBeGreaterThan(10);
  });
});

describe("the screen", () => {
  it.each([
    [-999_998, "-999999"],
    [-20, "-23"],
    [2, "-1"],
  ])("shows a score of %i, after an escape, as %s", async (score, text) => {
    const game = await withPlaneAt(266, 100);
    game.state.score = score;
    game.run(60);
    expect(game.texts).toContain(text);
  });

  it("has a switch in the pause menu that frames every box, at x × 4/7 and y × 3/4 under a 16 px bar", async () => {
    const game = await withPlaneAt(70, 20);
    aim(game, 210 * ONE, 20 * ONE);
    game.run(1);
    // The line over each box: the plane's covers x 40 to 47 from y 31, and the missile's x 120.
    const lines = () =>
      [...game.pixels(39, 30, 10, 1), ...game.pixels(119, 30, 3, 1)].every((color) => color >= Color.Accent);
    expect(lines()).toBe(false);
    game.pauseAndPick(PauseRow.Switch);
    expect([lines(), game.texts.includes("BOXES ON")]).toEqual([true, true]);
    game.run(1);
    game.tap(A);
    expect([lines(), game.texts.includes("BOXES OFF")]).toEqual([false, true]);
    game.tap(A);
    game.run(1, B);
    expect([lines(), game.texts.includes("PAUSED")]).toEqual([true, false]);
  });
});
