// Whatever a player does, in whatever order, their newest progress is the live save or is set aside with a notice, or
// else the page says that it cannot save.
import { describe, expect, test } from "vitest";
import { lacks } from "../setup/tools.js";
import { useServer } from "../support/browser.js";
import { scratchFolder } from "../support/cli.js";
import { createRandom } from "../support/random.js";
import { choose, click, nextFrame, pick, until, usePlayer } from "./harness.js";
import { probe, put } from "./probe.js";
import { backInGame, fillStorage, openDebugger, score, scoreInDebugger, scoreOf, storedScores } from "./saving.js";

/** Runs in each page. A passing notice is gone by the time a slow machine looks, so all that is said is kept. */
function recordNotices() {
  window.said = "";
  new MutationObserver((changes) => {
    for (const { target, addedNodes } of changes) {
      if (target.closest?.(".notice")) for (const node of addedNodes) window.said += `${node.textContent}\n`;
    }
  }).observe(document, { childList: true, subtree: true });
}

const takeNotices = (page) =>
  page.evaluate(() => {
    const pinned = [...document.querySelectorAll(".pinned")].map((node) => node.textContent).join("\n");
    const { said } = window;
    window.said = "";
    return { pinned, said: said + pinned };
  });

/** Each resolves to the score that it made the game save, if it did. */
function actionsFor(random) {
  let imports = 0;

  async function closeDebugger(page, user) {
    await user.press("F8");
    const question = page.getByRole("dialog", { name: "Where do you want" });
    await question.or(page.locator(".console:not([inert])")).waitFor();
    if (await question.isVisible())
      await click(page, random(2) ? /^Return to the end/ : /^Play from here.*later frame/);
    await backInGame(page);
  }

  async function rewind(page) {
    const user = await openDebugger(page);
    const last = Number(await page.getByRole("slider", { name: "Timeline" }).getAttribute("aria-valuemax"));
    const first = Number(await page.getByRole("slider", { name: "Timeline" }).getAttribute("aria-valuemin"));
    await user.goTo(first + random(last - first + 1));
    return user;
  }

  return {
    play: async (page) => (await score(page, 1)).score,
    async saveState(page) {
      await choose(page, "Save state");
      await until(() => page.evaluate(() => window.said)).toMatch(/State saved|The state lasts until/);
      await click(page, "Resume");
    },
    async loadState(page) {
      await choose(page, "Load state");
      const question = page.getByRole("dialog", { name: "older save" });
      const refusal = page.getByText("no saved state yet");
      await until(
        async () => (await question.or(refusal).count()) > 0 || !(await page.getByRole("dialog").isVisible()),
      ).toBe(true);
      if (await question.isVisible()) await question.getByRole("button", { name: "Load state" }).click();
      else if (await page.getByRole("dialog").isVisible()) await click(page, "Resume");
    },
    async import(page) {
      const imported = 1000 * ++imports;
      await choose(page, /^Saves/);
      await pick(page, () => click(page, "Import"), "other.disk", new Uint8Array(Uint32Array.of(imported).buffer));
      await until(() => scoreOf(page)).toBe(imported);
      return imported;
    },
    rewind: async (page) => closeDebugger(page, await rewind(page)),
    async playInThePast(page) {
      const user = await rewind(page);
      await user.press("r");
      await nextFrame(page);
      const saved = await scoreInDebugger(page);
      await user.press("Escape");
      await closeDebugger(page, user);
      return saved;
    },
    async undo(page) {
      const user = await openDebugger(page);
      await user.press("z");
      await user.expectText(user.notice).toMatch(/Undone|nothing to undo/);
      await closeDebugger(page, user);
    },
    fill: (page) => page.evaluate(fillStorage),
    makeRoom: (page) => page.evaluate(() => localStorage.removeItem("filler")),
    reload: (page) => page.reload().then(() => {}),
  };
}

describe.skipIf(lacks("browser"))("saves, under a seeded mix of all that touches them", () => {
  const server = useServer(["play", put(scratchFolder(), "cart.wasm", probe())]);
  const open = usePlayer();

  test.each([1, 2])("seed %i", { timeout: 300_000 }, async (seed) => {
    const random = createRandom(seed);
    const actions = actionsFor(random);
    const first = await open(server.url, { script: recordNotices });
    const tabs = [first, await first.context().newPage()];
    await tabs[1].goto(server.url);
    /** Another tab's storage follows a moment later. */
    const agreedScores = async () => {
      await until(
        async () =>
          new Set((await Promise.all(tabs.map(storedScores))).map(({ live, aside }) => `${live} ${aside.sort()}`)).size,
      ).toBe(1);
      return storedScores(first);
    };
    // Each action comes twice, and play more often, in a shuffled order.
    const names = [...Object.keys(actions), ...Object.keys(actions), ...Array(10).fill("play")];
    const outcomes = new Set();
    let before = await agreedScores();
    let page = first;

    while (names.length > 0) {
      const [name] = names.splice(random(names.length), 1);
      if (random(4) === 0) page = tabs[random(2)];
      await nextFrame(page);
      const progress = await actions[name](page);
      await nextFrame(page);
      const now = await agreedScores();
      const { pinned, said } = await takeNotices(page);
      const story = `${name}, with ${names.length} to go: ${JSON.stringify({ progress, before, now, said })}`;

      if (progress !== undefined) {
        const outcome = now.live === progress ? "live" : now.aside.includes(progress) ? "aside" : "refused";
        outcomes.add(outcome);
        if (outcome === "aside") expect(said, story).toMatch(/set aside|Cannot save/);
        if (outcome === "refused") expect(pinned, story).toContain("Cannot save");
      }
      // What was the live save still is, or has been played on from, or is set aside.
      const isKept = [undefined, now.live, ...now.aside].includes(before.live);
      const wasWaiting = before.wasRefused && now.live > before.live;
      expect(isKept || now.live === before.live + 1 || wasWaiting, story).toBe(true);
      if (
        now.aside.includes(before.live) &&
        now.live !== before.live &&
        !before.aside.includes(before.live) &&
        !before.wasRefused
      ) {
        expect(said, story).toMatch(/set aside|Restarted with/);
      }
      before = {
        ...now,
        wasRefused: (await Promise.all(tabs.map(takeNotices))).some((each) => /Cannot save/.test(each.pinned)),
      };
    }
    expect([...outcomes]).toContain("live");
    expect(outcomes.size).toBeGreaterThan(1);
  });
});
