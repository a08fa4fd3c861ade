// How a simulated match starts, and what must hold when it ends.
import { expect } from "vitest";
import { formatReplay, parseReplay } from "../../host/replay/text.js";
import { playOffline, pressesIn, Simulation } from "./simulation.js";

const perButton = (presses) => presses.toSorted((a, b) => a - b);

/** The members that a page's news of one kind were about. */
export const newsOf = ({ news }, kind) => news.filter((each) => each.kind === kind).map(({ member }) => member);

/** A page for each of `conditions`. The first hosts, and the others join one after another. */
export async function startMatch(bytes, [first, ...others], seed = 1) {
  const simulation = new Simulation(bytes, seed);
  await simulation.host(first);
  for (const conditions of others) {
    simulation.join(conditions);
    await simulation.run(2000);
  }
  return simulation;
}

/** Finishes the match. Each page has confirmed what one replay gives offline, with each of its presses there once. */
export async function expectAgreement(simulation) {
  const pages = await simulation.finish();
  const text = formatReplay(pages[0].match.replay());
  const replay = parseReplay(text);
  for (const page of pages) {
    const { match, confirmed } = page;
    expect(match.phase).toEqual({ name: "live" });
    expect(formatReplay(match.replay())).toBe(text);
    const { hashes } = await playOffline(simulation.cartridge.prepared, replay, match.member < 4 ? match.member : 0);
    expect(confirmed.size).toBeGreaterThan(400);
    expect([...confirmed.values()]).toEqual(hashes.slice(-confirmed.size));
    expect(page.hasConfirmedTwice).toBeUndefined();
    expect([...newsOf(page, "diverged"), ...newsOf(page, "repaired")]).toEqual([]);
    expect(perButton(pressesIn(replay, match.member))).toEqual(perButton(page.presses));
  }
  return replay;
}
