// The rules of Jumper's Classic. Lengths are in world pixels.
import { describe, expect, it } from "vitest";
import { climber } from "./players/jumper.js";
import { Color, LEFT, ONE, RIGHT, Screen, startGame } from "./support/game.js";
import { Kind, Mode, put, putFoot, withOnePlatform } from "./support/jumper.js";

const inPixels = (...lengths) => lengths.map((length) => length / ONE);

describe("the start", () => {
  it.each([0, 1, 2, 3])("is at (100, 200), over a platform, with platforms 80 apart (seed %i)", async (seed) => {
    const game = await startGame("jumper", Mode.Classic, { seed });
    const { hero } = game.state;
    const platforms = game.state.platforms.all();
    expect(inPixels(hero.x, hero.y, hero.speed)).toEqual([100, 200, 0]);
    expect(platforms.map(({ y, width, height }) => inPixels(y - platforms[0].y, width, height))).toEqual(
      Array.from({ length: 10 }, (_, i) => [0 - 80 * i, 68, 14]),
    );
    game.run(1000);
    expect([game.state.screen, game.state.score > 50]).toEqual([Screen.Play, true]);
  });
});

describe("the hero", () => {
  it("gains 0.2 of speed on each frame, and then moves by it", async () => {
    const { game, hero } = await withOnePlatform();
    const path = [1, 2, 3].map(() => {
      game.run(1);
      return inPixels(hero.speed, hero.y);
    });
    expect(path).toEqual([
      [0.2, 200.2],
      [0.4, 200.6],
      [0.6, 201.2],
    ]);
  });

  it("bounces at -10 for 10 points, rises 245 and is back after 99 frames", async () => {
    const { game, hero, platform } = await withOnePlatform();
    put(platform, { y: 520 });
    game.runUntil(() => hero.speed < 0);
    expect([...inPixels(hero.speed, hero.y), game.state.score]).toEqual([-10, 450, 10]);
    expect([game.sounded, game.texts.includes("+10")]).toEqual([true, true]);
    game.run(50);
    expect(hero.y / ONE).toBe(450 - 245);
    expect(50 + game.runUntil(() => hero.speed < 0)).toBe(99);
  });

  it.each([
    [LEFT, 100, 97],
    [RIGHT, 100, 103],
    [LEFT | RIGHT, 100, 100],
    [RIGHT, 397, 400],
    [RIGHT, 398, -50],
    [LEFT, -47, -50],
    [LEFT, -48, 400],
  ])("with buttons %i goes from x = %i to %i", async (buttons, from, to) => {
    const { game, hero } = await withOnePlatform();
    put(hero, { x: from });
    game.run(1, buttons);
    expect(hero.x / ONE).toBe(to);
  });

  it.each([
    ["lands on the left end", 100, 399, 1, true],
    ["lands on the right end", 168, 399, 1, true],
    ["misses to the left", 99.9, 399, 1, false],
    ["misses to the right", 168.1, 399, 1, false],
    ["has not landed just above", 130, 398.7, 1, false],
    ["lands when its foot just arrives", 130, 398.8, 1, true],
    ["lands in a fall that would skip the platform", 130, 399, 60, true],
    ["does not land from below the platform", 130, 414, 1, false],
    ["passes through as it rises", 130, 412, -5, false],
  ])("%s", async (_, x, y, speed, lands) => {
    const { game, hero } = await withOnePlatform();
    putFoot(hero, x, y, speed);
    game.run(1);
    expect(hero.speed === -10 * ONE).toBe(lands);
    if (lands) expect(hero.y / ONE).toBe(330);
  });

  it("lands on the higher of two platforms that one frame crosses", async () => {
    const { game, hero } = await withOnePlatform();
    put(game.state.platforms.all()[1], { x: 100, y: 320 });
    putFoot(hero, 130, 310, 100);
    game.run(1);
    expect([hero.y / ONE, game.state.score]).toEqual([250, 10]);
  });

  it("ends the game once it is below the screen", async () => {
    const { game, hero } = await withOnePlatform();
    put(hero, { y: 533, speed: -0.2 });
    game.run(1);
    expect(game.state.screen).toBe(Screen.Play);
    game.run(1);
    expect([game.state.screen, game.sounded]).toEqual([Screen.Over, true]);
  });
});

describe("the climb", () => {
  it("holds the hero at y = 200 and brings the world down", async () => {
    const { game, hero, platform } = await withOnePlatform();
    put(hero, { y: 203, speed: -10.2 });
    game.run(1);
    expect(inPixels(hero.y, platform.y, game.state.height)).toEqual([200, 407, 7]);
  });

  it.each([
    [0, 4.9, 0],
    [0, 5, 1],
    [4, 1, 1],
    [990, 9.9, 1],
    [990, 10, 502],
    [996, 9, 502],
    [1000, 4, 0],
    [1996, 9, 502],
  ])("from %d, by %d, is worth %i", async (height, rise, points) => {
    const { game, hero } = await withOnePlatform();
    game.state.height = height * ONE;
    put(hero, { y: 200, speed: -rise - 0.2 });
    game.run(1);
    expect([game.state.score, game.texts.includes("+500")]).toEqual([points, points > 500]);
  });

  it("reuses each platform above the screen, within reach of the last, and scores by the rule", async () => {
    const game = await startGame("jumper", Mode.Classic, { blind: true });
    const [player, platforms] = [climber(game), game.state.platforms.all()];
    const seen = { gaps: new Set(), xs: new Set(), kinds: new Set() };
    let bounces = 0;
    for (let frame = 0; frame < 60_000; frame++) {
      const highest = platforms[9].y;
      game.run(1, ...player());
      if (game.state.hero.speed === -10 * ONE) bounces++;
      if (platforms[9].y >= highest) continue;
      expect(platforms[9].y + platforms[9].height).toBeLessThan(0);
      seen.gaps.add((platforms[8].y - platforms[9].y) / ONE);
      seen.xs.add(platforms[9].x / ONE);
      seen.kinds.add(platforms[9].kind);
    }
    const range = (values) => [Math.min(...values), Math.max(...values)];
    expect([range(seen.gaps), range(seen.xs), [...seen.kinds]]).toEqual([[80, 150], [0, 331], [Kind.Plain]]);
    const { height, score, extras } = game.state;
    expect(score).toBe(Math.floor(height / ONE / 5) + 10 * bounces + 500 * Math.floor(height / ONE / 1000));
    expect([game.state.platforms.count, extras.count]).toEqual([10, 0]);
  });

  it("goes on for days, with its score at the limit", async () => {
    const game = await startGame("jumper", Mode.Classic);
    Object.assign(game.state, { height: 9_599_000 * ONE, score: 999_990 });
    const player = climber(game);
    for (let frame = 0; frame < 1000; frame++) game.run(1, ...player());
    expect([game.state.screen, game.state.score]).toEqual([Screen.Play, 999_999]);
    expect(Math.floor(game.state.height / ONE / 10_000)).toBe(480);
  });

  it("can reach 20,000 on each of 100 seeds", async () => {
    for (let seed = 0; seed < 100; seed++) {
      const game = await startGame("jumper", Mode.Classic, { seed, blind: true });
      const player = climber(game);
      for (let turn = 0; turn < 40 && game.state.height < 20_000 * ONE; turn++) {
        for (let frame = 0; frame < 500; frame++) game.run(1, ...player());
      }
      expect(game.state.height / ONE, `seed ${seed}`).toBeGreaterThanOrEqual(20_000);
    }
  });
});

describe("the look", () => {
  const heroPicture = (game) => {
    const [x, y] = inPixels(game.state.hero.x, game.state.hero.y).map((length) => Math.floor(length * 0.3));
    return game.pixels(x - 1, y, 16, 21).map((color) => Number(color === Color.Accent));
  };

  it("is the world at 0.3 of its size, beside a 40 px panel", async () => {
    const { game } = await withOnePlatform();
    game.run(1);
    expect(game.pixels(29, 120, 22)).toEqual([Color.Dark, ...Array(20).fill(Color.Light), Color.Dark]);
    expect(game.pixels(120, 158, 40)).toEqual([Color.Light, ...Array(39).fill(Color.Dark)]);
  });

  it("has the hero fall, squash, rise and face either way", async () => {
    const { game, hero } = await withOnePlatform();
    const pictures = new Set();
    for (const buttons of [LEFT, RIGHT]) {
      for (const pose of [{ speed: 60 }, { speed: -60, squash: 5 }, { speed: -60 }]) {
        Object.assign(put(hero, { x: 250, y: 250 }), { squash: 0, ...pose });
        game.run(1, buttons);
        pictures.add(heroPicture(game).join(""));
      }
    }
    expect(pictures.size).toBe(6);
  });

  it("has a background that scrolls, and music", async () => {
    const { game } = await withOnePlatform();
    game.run(1);
    const sky = game.pixels(0, 0, 120, 50);
    game.run(1);
    expect(game.pixels(0, 0, 120, 50)).toEqual(sky);
    game.state.height = 100 * ONE;
    game.run(1);
    expect(game.pixels(0, 0, 120, 50)).not.toEqual(sky);
    game.runUntil(() => game.sounded, { limit: 16 });
    expect(game.state.score).toBe(0);
  });
});
