// What Jumper's Adventure adds. Lengths are in world pixels.
import { describe, expect, it } from "vitest";
import { A, ONE, Screen, startGame } from "./support/game.js";
import { addExtra, bearsWeight, Kind, Mode, put, putFoot, withOnePlatform } from "./support/jumper.js";

const adventure = () => withOnePlatform(Mode.Adventure);

it("adds its things a few at a time, off screen, and always leaves a way up", async () => {
  const firstSeen = new Map();
  for (let seed = 0; seed < 8; seed++) {
    const game = await startGame("jumper", Mode.Adventure, { seed, blind: true });
    const platforms = game.state.platforms.all();
    for (let height = 0; height < 30_000; height += 12) {
      game.state.hero.fuel = 2;
      const highest = platforms[9].y;
      game.run(1);
      if (platforms[9].y >= highest) continue;
      const bearing = platforms.filter(bearsWeight);
      expect(bearing.at(-2).y - bearing.at(-1).y).toBeLessThanOrEqual(150 * ONE);
      expect(platforms[9].y + platforms[9].height).toBeLessThan(0);
      for (const { kind } of [platforms[9], ...game.state.extras.all()]) {
        firstSeen.set(kind, Math.min(firstSeen.get(kind) ?? height, height));
      }
    }
  }
  const order = [...firstSeen].sort((a, b) => a[1] - b[1]);
  const { Plain, Spring, Moving, Feather, Breaking, Jetpack, Wasp } = Kind;
  expect(order.map(([kind]) => kind)).toEqual([Plain, Spring, Moving, Feather, Breaking, Jetpack, Wasp]);
  expect(firstSeen.get(Wasp)).toBeGreaterThan(3990);
});

describe("a platform", () => {
  it("that moves goes from side to side, and stays in the world", async () => {
    const { game, hero, platform } = await adventure();
    Object.assign(platform, { kind: Kind.Moving, drift: ONE });
    const xs = Array.from({ length: 700 }, () => {
      put(hero, { y: 200, speed: 0 });
      game.run(1);
      return platform.x / ONE;
    });
    expect([Math.min(...xs), Math.max(...xs)]).toEqual([0, 331]);
  });

  it("that breaks gives no bounce, and breaks once", async () => {
    const { game, hero, platform } = await adventure();
    platform.kind = Kind.Breaking;
    putFoot(hero, 130, 399, 2);
    game.run(1);
    expect([platform.kind, game.sounded, game.state.effects.count]).toEqual([Kind.Broken, true, 1]);
    game.run(3);
    expect([hero.speed > 0, game.state.score, game.state.effects.count]).toEqual([true, 0, 1]);
  });

  it("that springs throws the hero much higher", async () => {
    const { game, hero, platform } = await adventure();
    platform.kind = Kind.Spring;
    putFoot(hero, 130, 399, 2);
    game.run(1);
    expect([hero.speed / ONE, game.state.score, game.sounded]).toEqual([-16, 10, true]);
  });
});

describe("a feather", () => {
  it("is picked up, and gives one double jump on A", async () => {
    const { game, hero } = await adventure();
    game.tap(A);
    expect(hero.speed).toBeGreaterThan(0);
    addExtra(game, Kind.Feather, 110, 220);
    game.run(1);
    expect([hero.feathers, game.state.extras.count, game.sounded]).toEqual([1, 0, true]);
    game.run(1, A);
    expect([hero.speed / ONE, hero.feathers, game.sounded]).toEqual([-9.8, 0, true]);
    game.run(10);
    game.run(1, A);
    expect(hero.speed / ONE).toBe(-7.6);
  });

  it("is kept when the hero already rises faster, and three are the most", async () => {
    const { game, hero } = await adventure();
    for (let i = 0; i < 4; i++) addExtra(game, Kind.Feather, 110, 220);
    game.run(1);
    put(hero, { speed: -15 });
    game.run(1, A);
    expect([hero.speed / ONE, hero.feathers]).toEqual([-14.8, 3]);
  });
});

it("a jetpack lifts the hero 12 a frame for 150 frames, through any wasp", async () => {
  const { game, hero } = await adventure();
  addExtra(game, Kind.Jetpack, 110, 220);
  addExtra(game, Kind.Wasp, 110, 0);
  game.run(1);
  put(hero, { y: 200 });
  game.run(150);
  expect([game.state.height / ONE, game.state.screen]).toEqual([1800, Screen.Play]);
  game.run(1);
  expect(hero.speed / ONE).toBe(-11.8);
});

describe("a wasp", () => {
  it.each([
    ["from below", 215, 380, -5],
    ["from the side", 195, 340, 1],
  ])("stings a hero that comes %s", async (_, x, y, speed) => {
    const { game, hero } = await adventure();
    addExtra(game, Kind.Wasp, 200, 300);
    putFoot(hero, x, y, speed);
    game.run(1);
    expect([game.state.screen, game.sounded]).toEqual([Screen.Over, true]);
    game.run(40);
    expect(game.texts).toContain("STUNG!");
  });

  it.each([1, 11, 25])("dies under a hero that lands on it at a speed of %i", async (speed) => {
    const { game, hero } = await adventure();
    addExtra(game, Kind.Wasp, 200, 300);
    putFoot(hero, 215, 299.5, speed);
    game.run(1);
    const { screen, extras, score } = game.state;
    expect([screen, extras.count, hero.speed / ONE, score]).toEqual([Screen.Play, 0, -10, 10]);
  });

  it("spares a hero whose picture it does not touch", async () => {
    const { game, hero } = await adventure();
    addExtra(game, Kind.Wasp, 200, 300);
    putFoot(hero, 186, 340, 1);
    game.run(1);
    expect([game.state.screen, game.state.extras.count]).toEqual([Screen.Play, 1]);
  });
});
