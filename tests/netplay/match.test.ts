// What a match promises its players, each on a simulated network.
import { describe, expect, test } from "vitest";
import { NETPLAY } from "../../assembly/abi.js";
import { AT, witness } from "./cartridges.js";
import { expectAgreement, newsOf, startMatch } from "./expectations.js";
import { playOffline, pressesIn } from "./simulation.js";

const A = 1;
const FRAME = 1000 / 60;
const SLOW = { delay: 75, jitter: 10 };
const STILL = { ...SLOW, pressChance: 0 };

describe("joining", () => {
  test("each guest gets the game in progress and the next pad, and a fifth watches", async () => {
    const simulation = await startMatch(witness(), Array(5).fill(SLOW));
    await simulation.run(3000);
    const { pages } = simulation;
    expect(pages.map(({ match }) => match.game.prediction.memory[NETPLAY])).toEqual([4, 5, 6, 7, 4]);
    const { members } = pages[4].match;
    expect(members.map(({ state }) => state)).toEqual([...Array(4).fill("playing"), "watching"]);
    for (const { delay } of members) expect(Math.abs(delay - 160)).toBeLessThanOrEqual(10);
    await expectAgreement(simulation);
  });

  test("a cartridge of many pieces arrives whole, while the host plays on", async () => {
    const noise = crypto.getRandomValues(new Uint8Array(60_000));
    const sections = Array(20).fill(Buffer.from([0, 0xe2, 0xd4, 0x03, 1, 120, ...noise]));
    const bytes = Buffer.concat([witness(), ...sections]);
    const simulation = await startMatch(bytes, [SLOW, SLOW]);
    await expectAgreement(simulation);
    const [host, guest] = simulation.pages;
    expect(bytes.equals(guest.match.game.cartridge.bytes)).toBe(true);
    expect(host.longestStall).toBeLessThan(50);
  });
});

describe("prediction", () => {
  test("one's own press shows within two frames, though it takes 600 ms to come back", async () => {
    const simulation = await startMatch(witness(), Array(2).fill({ delay: 300, pressChance: 0 }));
    await simulation.run(5000);
    for (const page of simulation.pages) {
      const shown = () => page.match.game.prediction.memory[0xa0 + page.match.member];
      expect(shown()).toBe(0);
      page.hold(A);
      await simulation.run(2 * FRAME);
      expect(shown()).toBe(A);
    }
  });

  test("each press is heard, traced and saved once on each page, however often its frame runs", async () => {
    const simulation = await startMatch(witness(), [STILL, STILL, STILL]);
    const { pages } = simulation;
    // Presses of A come a few frames apart, so that each is among the frames that run again for the next.
    for (let turn = 0; turn < 60; turn++) {
      pages[turn % 3].hold(A);
      await simulation.run(50);
      pages[turn % 3].hold(0);
    }
    await expectAgreement(simulation);
    const counts = Array.from({ length: 60 }, (_, index) => index + 1);
    for (const { match, tones, traces, saves } of pages) {
      expect(match.game.prediction.counts.rollbacks).toBeGreaterThan(40);
      expect([100, 101, 102].map((pitch) => tones.filter(({ call }) => call[0] === pitch).length)).toEqual([
        20, 20, 20,
      ]);
      expect(traces).toEqual(counts.map((count) => `press ${count}`));
      expect(saves.map((disk) => disk[0])).toEqual(counts);
    }
  });

  test("a trace and a crash that only a wrong guess reaches never happen", async () => {
    // Player 2's A is guessed to stay down, and the tenth frame of that crashes.
    const simulation = await startMatch(
      witness(`(i32.store (i32.const 0x2100)
          (i32.mul (i32.add (i32.load (i32.const 0x2100)) (i32.const 1)) (i32.load8_u (i32.const 0x17))))
        (if (i32.eq (i32.load (i32.const 0x2100)) (i32.const 10)) (then
          (call $tracef (i32.const 0x3000) (i32.const 0x2100)) unreachable))`),
      Array(2).fill({ delay: 150, pressChance: 0 }),
    );
    const [host, guest] = simulation.pages;
    await simulation.run(3000);
    guest.hold(A);
    await simulation.run(6 * FRAME);
    guest.hold(0);
    let longest = 0;
    for (let frame = 0; frame < 60; frame++) {
      await simulation.run(FRAME);
      longest = Math.max(longest, host.match.game.prediction.memory[0x2100]);
    }
    expect(longest).toBeGreaterThanOrEqual(10);
    await expectAgreement(simulation);
    expect(host.traces).toEqual(["press 1"]);
  });

  test("a real crash ends the match for all on one frame, which the replay reaches", async () => {
    const crashing = witness(`(if (i32.eq (i32.load (i32.const ${AT.presses})) (i32.const 12)) (then unreachable))`);
    const simulation = await startMatch(crashing, [SLOW, SLOW]);
    await simulation.run(30_000);
    const [first, second] = simulation.pages.map(({ match }) => match.phase.error.message);
    expect([first, second]).toEqual([expect.stringContaining("crashed on frame"), first]);
    const replay = simulation.pages[1].match.replay();
    await expect(playOffline(simulation.cartridge.prepared, replay)).rejects.toThrow(first);
  });
});

describe("keeping time", () => {
  test("clocks that differ by 4% stay within a few frames for a minute", async () => {
    const simulation = await startMatch(witness(), [
      { ...STILL, drift: 0.02 },
      { ...STILL, drift: -0.02 },
    ]);
    const [fast, slow] = simulation.pages;
    await simulation.run(3000);
    for (let second = 0; second < 60; second++) {
      await simulation.run(1000);
      expect(Math.abs(fast.match.game.frame - slow.match.game.frame)).toBeLessThanOrEqual(4);
    }
    expect(fast.match.game.frame).toBeGreaterThan(60 * 60);
    expect(fast.longestStall).toBeLessThan(3 * FRAME);
  });

  test.each([
    ["hides the tab", (page) => page.become("hidden")],
    ["opens the menu", (page) => page.become("menu")],
    ["freezes", (page) => page.become("frozen")],
    ["has a connection that hangs", (page) => page.link.stall(10_000)],
    ["loses the connection unnoticed", (page) => page.link.drop(10_000, 15_000)],
  ])("a player who %s stalls nobody for a second, and comes back to the same pad", async (_, mishap) => {
    const simulation = await startMatch(witness(), Array(3).fill({ delay: 150, jitter: 20 }));
    const [host, absent, other] = simulation.pages;
    await simulation.run(2000);
    const before = host.match.game.frame;
    absent.isPressing = false;
    mishap(absent);
    await simulation.run(10_000);
    expect(host.match.game.frame - before).toBeGreaterThan(9 * 60);
    expect(host.match.members[1].state).toBe("away");

    Object.assign(absent, { state: "playing", isPressing: true });
    await simulation.run(6000);
    expect(host.match.members[1].state).toBe("playing");
    expect(Math.max(host.longestStall, other.longestStall)).toBeLessThan(1000);
    expect(absent.match.member).toBe(1);
    await expectAgreement(simulation);
  });
});

describe("leaving", () => {
  test("the game goes on without its host, and a newcomer gets it from a guest", async () => {
    const simulation = await startMatch(witness(), [SLOW, SLOW]);
    const [host, guest] = simulation.pages;
    host.match.leave();
    await simulation.run(2000);
    const pressed = pressesIn(guest.match.replay(), 0);
    const newcomer = simulation.join(SLOW);
    // The pad's presses are the host's and then the newcomer's.
    newcomer.presses.push(...pressed);
    await simulation.run(4000);
    expect([newcomer.match.member, newsOf(guest, "left")]).toEqual([0, [0]]);
    expect(guest.longestStall).toBeLessThan(1000);
    await expectAgreement(simulation);
  });

  test("a match outlives a restart of its relay", async () => {
    const simulation = await startMatch(witness(), [SLOW, SLOW, SLOW]);
    simulation.network.restartRelay();
    await simulation.run(8000);
    expect(simulation.pages.map(({ match }) => match.member)).toEqual([0, 1, 2]);
    await expectAgreement(simulation);
  });
});

describe("divergence", () => {
  test.each([
    ["the guest of two", 2, 1],
    ["the host of three", 3, 0],
    ["a watcher", 5, 4],
  ])("of %s is repaired, and all are told", async (_, count, odd) => {
    const simulation = await startMatch(witness(), Array(count).fill(SLOW));
    const { pages } = simulation;
    pages[odd].match.game.viewpoints.shared.memory[AT.sum] ^= 1;
    await simulation.run(5000);
    for (const [member, page] of pages.entries()) {
      expect([newsOf(page, "diverged"), newsOf(page, "repaired").length]).toEqual(
        member === odd ? [[], 1] : [[odd], 0],
      );
      page.news = [];
      page.confirmed.clear();
    }
    await expectAgreement(simulation);
  });

  test("a game that reads NETPLAY differs for each player, and that is none", async () => {
    const simulation = await startMatch(witness(), [SLOW, SLOW]);
    await simulation.run(10_000);
    await expectAgreement(simulation);
    const [host, guest] = simulation.pages.map(({ match }) => match.game.prediction.memory);
    const cameraOf = (memory) => memory.slice(AT.camera, AT.camera + 4);
    expect(cameraOf(host)).not.toEqual(cameraOf(guest));
    expect([host[AT.firstRegister], guest[AT.firstRegister]]).toEqual([4, 5]);
  });
});
