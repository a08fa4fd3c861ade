// The loop's pacing, on a simulated clock.
import { describe, expect, test } from "vitest";
import { createLoop } from "../../host/shim/loop.js";
import { createRandom } from "../support/random.js";
import { simulated } from "./fakes.js";

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** How many frames ran at each refresh. Timestamps stray by up to `jitter` ms and are multiples of `grain` ms. */
async function refreshes(hz, seconds, { jitter = 0, grain = 0.001, misses = () => false } = {}) {
  const world = simulated();
  const loop = await createLoop(world.machine, world.board);
  const random = createRandom(7);
  const counts = [];
  for (let i = 0; i < hz * seconds; i++) {
    if (misses(i)) continue;
    world.time = 1000 + (i * 1000) / hz;
    counts.push(loop.tick(Math.floor((world.time + (random(2001) / 1000 - 1) * jitter) / grain) * grain));
  }
  return counts;
}

const CLOCKS = [{}, { jitter: 2 }, { grain: 1 }, { jitter: 1, grain: 2 }];

describe("on a display", () => {
  test.each([24, 30, 50, 60, 75, 90, 100, 120, 144, 165, 240])("%d Hz gives 60 frames a second", async (hz) => {
    for (const clock of [...CLOCKS, { grain: 100 }]) {
      const slack = clock.grain === 100 ? 36 : 4;
      expect(Math.abs(sum(await refreshes(hz, 60, clock)) - 3600), JSON.stringify(clock)).toBeLessThanOrEqual(slack);
    }
  });

  test.each([59.5, 59.94, 60, 60.05, 60.5])("%d Hz gives exactly one frame for each refresh", async (hz) => {
    for (const clock of [...CLOCKS, { jitter: 5 }, { grain: 8 }]) {
      expect(new Set(await refreshes(hz, 300, clock)), JSON.stringify(clock)).toEqual(new Set([1]));
    }
  });

  test.each([
    [29.97, /^2+$/],
    [50, /^(1{3,5}2)+1*$/],
    [119.88, /^(10)+1?$/],
    [144, /^(10{1,2})+1?$/],
  ])("%d Hz spreads them evenly", async (hz, pattern) => {
    const settled = (await refreshes(hz, 120, { grain: 1 })).slice(500).join("");
    expect(settled.replace(hz === 50 ? /^1*2/ : /^0*/, "")).toMatch(pattern);
  });

  test("a missed refresh is made up for at the next", async () => {
    const counts = await refreshes(60, 10, { jitter: 1, misses: (i) => i % 100 === 50 });
    expect(sum(counts)).toBe(600);
    expect(counts.filter((count) => count !== 1)).toEqual([2, 2, 2, 2, 2, 2]);
  });

  test.each([30, 50, 60, 120, 144])("at %d Hz a hidden tab pauses, and comes back without a burst", async (hz) => {
    const counts = await refreshes(hz, 70, { jitter: 2, misses: (i) => i >= 5 * hz && i < 65 * hz });
    expect(Math.abs(sum(counts) - 600)).toBeLessThanOrEqual(2);
    expect(Math.max(...counts.slice(5 * hz))).toBe(Math.ceil(60 / hz));
  });
});

describe("on the board's clock", () => {
  async function play(world, seconds, idleMs = 1) {
    const loop = await createLoop(world.machine, world.board);
    const end = world.time + seconds * 1000;
    for (; world.time < end; world.time += idleMs) loop.tick();
    loop.tick();
    return loop;
  }

  test.each([0, 16, 17, 40, 400, 2000])("a picture that takes %d ms costs no game time", async (presentMs) => {
    const world = simulated({ stepMs: 1, presentMs });
    await play(world, 60);
    const lastTick = world.time - presentMs - 1000;
    expect(Math.abs(world.pads.length - lastTick * 0.06)).toBeLessThan(3 + presentMs * 0.06 * 0.07);
    expect(world.pictures).toBeLessThanOrEqual(Math.min(3602, 60000 / presentMs + 2));
  });

  test("polling every few microseconds does not drift", async () => {
    const world = simulated();
    await play(world, 5, 0.0025);
    expect(world.pads).toHaveLength(301);
  });

  test("a cartridge slower than real time slows down, and every frame is shown", async () => {
    const world = simulated({ stepMs: 25 });
    await play(world, 10, 0);
    expect(world.pictures).toBe(world.pads.length);
  });

  test.each([300, 5000, 3_600_000, -3_600_000])("a jump of %d ms gives no burst", async (gap) => {
    const world = simulated();
    const loop = await play(world, 1);
    world.time += gap;
    expect([loop.tick(), loop.tick()]).toEqual([1, 0]);
  });

  test("reset forgets even a short pause", async () => {
    const world = simulated();
    const loop = await play(world, 1);
    world.time += 150;
    loop.reset();
    expect([loop.tick(), loop.tick()]).toEqual([1, 0]);
  });
});

test("the disk is saved when it changes, even by a frame that crashes", async () => {
  const world = simulated();
  const loop = await createLoop(world.machine, world.board);
  loop.tick(0);
  world.machine.disk = Uint8Array.of(1);
  loop.tick(17);
  loop.tick(33);
  world.machine.step = () => {
    world.machine.disk = Uint8Array.of(2);
    throw new Error("crash");
  };
  expect(() => loop.tick(50)).toThrow("crash");
  expect(world.saves).toEqual([[1], [2]]);
});
