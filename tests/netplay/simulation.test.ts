// Whole matches on a bad network, each compared with one offline replay.
import { describe, expect, test } from "vitest";
import { rom, witness } from "./cartridges.js";
import { expectAgreement } from "./expectations.js";
import { Simulation } from "./simulation.js";

const SEEDS = Number(process.env.NETPLAY_SEEDS ?? 6);

/** Two to four players come at different times, and something goes wrong for one of them every second or so. */
async function playRoughly(bytes, seed) {
  const simulation = new Simulation(bytes, seed);
  const { random, pages } = simulation;
  const between = (low, high) => low + (high - low) * random();
  const conditions = () => ({ delay: between(5, 260), jitter: between(0, 40), drift: between(-0.02, 0.02) });
  await simulation.host(conditions());
  const pause = (page, state, duration) => {
    page.become(state);
    simulation.network.at(simulation.network.now + duration, () => page.become("playing"));
  };
  const mishaps = [
    (page) => page.link.stall(between(100, 2500)),
    (page) => page.link.drop(between(100, 3000), between(0, 5000)),
    (page) => pause(page, "hidden", between(100, 3000)),
    (page) => pause(page, "menu", between(100, 3000)),
    (page) => pause(page, "frozen", between(100, 3000)),
  ];
  for (let step = 0; step < 20; step++) {
    if (pages.length < 2 + (seed % 3) && step % 3 === 0) simulation.join(conditions());
    await simulation.run(between(500, 2000));
    const page = pages[Math.floor(random() * pages.length)];
    // Somebody must stay connected, or what was played meanwhile would be in no copy that the others can reach.
    const isSafe = pages.filter((other) => other !== page && other.match.phase.name === "live").length > 0;
    if (isSafe && page.state === "playing") mishaps[Math.floor(random() * mishaps.length)](page);
  }
  return simulation;
}

describe.each([
  ["a game that differs for each pad", witness(), SEEDS],
  ["Snake", rom("snake"), 1],
])("a rough match of %s", (_, bytes, seeds) => {
  test.each(Array.from({ length: seeds }, (_, index) => index + 1))("agrees with its replay, seed %i", async (seed) => {
    const simulation = await playRoughly(bytes, seed);
    const replay = await expectAgreement(simulation);
    const { pages } = simulation;
    expect(replay.inputs.length).toBeGreaterThan(1000);
    expect(pages.map(({ match }) => match.member).toSorted()).toEqual([...pages.keys()]);
    for (const { match, presses } of pages) {
      expect(match.phase).toEqual({ name: "live" });
      expect(presses.length).toBeGreaterThan(20);
      expect(match.game.prediction.counts.rollbacks).toBeGreaterThan(20);
    }
  });
});
