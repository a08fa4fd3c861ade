// The planes that Endless and Raid send, how each mode ends, and the test player.
import { describe, expect, it } from "vitest";
import { gunner } from "./players/missile.js";
import { A, ONE, PauseRow, Screen, startGame } from "./support/game.js";
import { Kind, Mode, thingsOf, UNIT } from "./support/missile.js";

const range = (least, most) => Array.from({ length: most - least + 1 }, (_, i) => least + i);
const distinct = (values) => [...new Set(values)].sort((a, b) => a - b);

/** Notes each plane that enters until `isDone(planes)`, and takes it away at once. */
async function planesOf(mode, isDone) {
  const game = await startGame("missile", mode, { blind: true });
  const planes = [];
  while (!isDone(planes)) {
    game.run(1);
    for (const plane of thingsOf(game, Kind.Plane)) {
      planes.push({ y: plane.y / ONE, units: plane.speed / UNIT, wave: game.state.wave });
      Object.assign(plane, { kind: Kind.Explosion, size: 0 });
    }
  }
  return planes;
}

function expectAllInReach(planes) {
  const limit = (units) => 161 - ((212 / ((units * 8) / 60) - 30) * 2) / 3;
  expect(planes.filter(({ y, units }) => y <= limit(units) || y < 13 || y > 148)).toEqual([]);
}

describe("Endless", () => {
  it("sends planes at every y from 13 to 148 and every speed from 4 to 10, all in reach", async () => {
    const planes = await planesOf(Mode.Endless, ({ length }) => length === 5000);
    expect(distinct(planes.map(({ y }) => y))).toEqual(range(13, 148));
    expect(distinct(planes.map(({ units }) => units))).toEqual(range(4, 10));
    expectAllInReach(planes);
  });

  it.each([
    [7, 30],
    [10, 76],
    [12, 94],
  ])("lets the last base, half a second late, hit the highest plane of %i units, at y = %i", async (units, y) => {
    const game = await startGame("missile", Mode.Endless);
    game.run(1);
    Object.assign(thingsOf(game, Kind.Plane)[0], { y: y * ONE, speed: units * UNIT });
    game.state.nextBase = 2;
    game.run(29);
    game.run(1, A);
    game.runUntil(() => game.state.score !== 0);
    expect(game.state.score).toBe(5);
  });

  it("has exactly one plane on every frame, and no number of escapes ends it", async () => {
    const game = await startGame("missile", Mode.Endless, { blind: true });
    const counts = new Set();
    while (game.state.score > -30) {
      game.run(1);
      counts.add(thingsOf(game, Kind.Plane).length);
    }
    expect([[...counts], game.state.screen]).toEqual([[1], Screen.Play]);
  });

  it("ends on quitting, which shows the score and traces it, below zero too", async () => {
    const game = await startGame("missile", Mode.Endless);
    game.runUntil(() => game.state.score === -6);
    game.pauseAndPick(PauseRow.Quit);
    game.run(60);
    expect(game.texts).toContain("SCORE -6");
    expect(game.traces).toEqual(["Final score: -6"]);
  });
});

describe("Raid", () => {
  it("sends more and faster planes with each wave, up to 12 units, all in reach", async () => {
    const planes = await planesOf(Mode.Raid, (planes) => planes.at(-1)?.wave === 21);
    const waves = range(1, 20).map((wave) => planes.filter((plane) => plane.wave === wave).map(({ units }) => units));
    expect(waves.map(({ length }) => length)).toEqual(range(1, 20).map((wave) => 3 + 2 * wave));
    const means = [0, 3, 7, 15].map((index) => waves[index].reduce((a, b) => a + b) / waves[index].length);
    expect(means).toEqual(distinct(means));
    expect(distinct([4, ...waves.flat()])).toEqual(range(4, 12));
    expect(Math.min(...planes.filter(({ units }) => units === 12).map(({ y }) => y))).toBe(94);
    expectAllInReach(planes);
  });

  it("announces the first wave, and has several of its planes in the air at once", async () => {
    const game = await startGame("missile", Mode.Raid);
    game.run(1);
    expect([game.texts.includes("WAVE 1"), game.sounded]).toEqual([true, true]);
    game.runUntil(() => thingsOf(game, Kind.Plane).length === 3);
    expect(game.state.wave).toBe(1);
  });

  it("ends on the fifth escape, and a retry begins again", async () => {
    const game = await startGame("missile", Mode.Raid);
    game.runUntil(() => game.state.score === -12);
    expect(game.state.screen).toBe(Screen.Play);
    game.runUntil(() => game.state.score === -15);
    expect([game.state.screen, game.sounded]).toEqual([Screen.Over, true]);
    game.run(60);
    game.tap(A);
    expect([game.state.wave, game.state.escapes, game.state.things.count]).toEqual([1, 0, 3]);
  });

  it("stops growing at wave 99, so that its number fits the bar", async () => {
    const game = await startGame("missile", Mode.Raid);
    game.state.wave = 99;
    game.run(1);
    expect(game.texts).toContain("WAVE 99");
  });
});

describe.each([0, 1, 2, 3, 4])("a test player, on seed %i,", (seed) => {
  it("scores well above zero in two minutes of Endless", async () => {
    const game = await startGame("missile", Mode.Endless, { seed, blind: true });
    const player = gunner(game);
    for (let frame = 0; frame < 7200; frame++) game.run(1, ...player());
    expect(game.state.score).toBeGreaterThan(50);
  });

  it("clears Raid's first four waves", async () => {
    const game = await startGame("missile", Mode.Raid, { seed, blind: true });
    game.runUntil(() => game.state.wave === 5 || game.state.screen === Screen.Over, { player: gunner(game) });
    expect(game.state.screen).toBe(Screen.Play);
  });
});
