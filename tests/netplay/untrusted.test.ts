// A page believes nothing that it is sent: members here send noise, lies and damaged matches.
import { deflateSync } from "fflate";
import { describe, expect, test } from "vitest";
import { readHandover, writeHandover } from "../../host/netplay/handover.js";
import { decodeMessage, encodeMessage } from "../../host/netplay/messages.js";
import { EVERYONE } from "../../host/netplay/transport.js";
import { prepare } from "../../host/wasm/prepare.js";
import { createRandom } from "../support/random.js";
import { witness } from "./cartridges.js";
import { expectAgreement, startMatch } from "./expectations.js";

const NEAR = { delay: 30, jitter: 10 };
const SIZES = [0, 1, 5, 9, 10, 17, 40];

/** Bytes that often have the kind and the size of a message. */
function noise(random) {
  const bytes = Uint8Array.from({ length: SIZES[random(SIZES.length)] }, () => [0, 0, 1, 255, random(256)][random(5)]);
  return bytes.fill(random(10), 0, 1);
}

/** A member with no page behind it. */
async function addStranger(simulation) {
  const link = simulation.network.link(NEAR);
  link.listen(() => {});
  await simulation.run(200);
  return link;
}

describe("noise", () => {
  test("from a watcher changes nothing in the match", async () => {
    const simulation = await startMatch(witness(), Array(4).fill(NEAR));
    const stranger = await addStranger(simulation);
    const random = createRandom(1);
    for (let count = 0; count < 2000; count++) {
      stranger.send(random(2) ? EVERYONE : random(4), noise(random));
      await simulation.run(3);
    }
    await simulation.run(200);
    for (const page of simulation.pages) {
      // A stranger may claim to have diverged, but that is news of the stranger alone.
      page.news = page.news.filter(({ member }) => member !== 4);
      expect(page.longestStall).toBeLessThan(100);
    }
    await expectAgreement(simulation);
  });

  test("from a player reaches no other pad, and stalls nobody for a second", async () => {
    const simulation = await startMatch(witness(), [NEAR, NEAR]);
    const stranger = await addStranger(simulation);
    const random = createRandom(2);
    for (let count = 0; count < 2000; count++) {
      stranger.send(EVERYONE, noise(random));
      await simulation.run(3);
    }
    stranger.close();
    await simulation.run(200);
    for (const page of simulation.pages) {
      page.news = page.news.filter(({ member }) => member !== 2);
      expect(page.longestStall).toBeLessThan(1000);
    }
    await expectAgreement(simulation);
  });

  test("an input that is sent to one member alone does not split the match", async () => {
    const simulation = await startMatch(witness(), [NEAR, NEAR]);
    const stranger = await addStranger(simulation);
    const { frame } = simulation.pages[0].match.game;
    stranger.send(1, encodeMessage({ kind: "input", frame, serial: 1, buttons: 1, pointer: 0 }));
    await expectAgreement(simulation);
  });
});

describe("a match that is sent", () => {
  const piece = (change) => (bytes) => {
    const message = decodeMessage(bytes, true);
    return message?.kind === "piece" ? encodeMessage({ ...message, ...change }) : bytes;
  };

  test.each([
    ["claims 4 GiB", piece({ size: 2 ** 32 - 1 }), /too large/],
    ["inflates to far more than it says", piece({ bytes: deflateSync(new Uint8Array(2 ** 22)) }), /damaged/],
    ["is only zeros", piece({ size: 100, bytes: deflateSync(new Uint8Array(100)) }), /damaged/],
  ])("is refused with a reason if it %s", async (_, tamper, reason) => {
    const simulation = await startMatch(witness(), [NEAR]);
    simulation.pages[0].link.tamper = tamper;
    const guest = simulation.join(NEAR);
    await simulation.run(2000);
    expect(guest.match.phase.error.message).toMatch(reason);
  });

  test("is asked of another member when the first sends it damaged", async () => {
    const simulation = await startMatch(witness(), [NEAR, NEAR]);
    let damaged = 0;
    for (const { link } of simulation.pages) {
      link.tamper = (bytes) => (decodeMessage(bytes, true)?.kind === "piece" && !damaged++ ? bytes.fill(7, 9) : bytes);
    }
    simulation.join(NEAR);
    await simulation.run(4000);
    await expectAgreement(simulation);
    expect(simulation.pages[2].match.phase).toEqual({ name: "live" });
  });

  test("is refused by an exported page of another build", async () => {
    const simulation = await startMatch(witness(), [NEAR]);
    const guest = simulation.join(NEAR, { name: "game", prepared: prepare(witness("nop")) });
    await simulation.run(2000);
    expect(guest.match.phase.error.message).toMatch(/another build/);
  });

  test("has a name that is short and printable", async () => {
    const { pages } = await startMatch(witness(), [NEAR]);
    const handover = { ...pages[0].match.game.handover(true), name: `\u001b[2J\u202e${"a".repeat(500)}` };
    expect(readHandover(writeHandover(handover)).name).toBe(`[2J${"a".repeat(75)}`);
  });
});
