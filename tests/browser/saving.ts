// What the tests of saves do to the player, with the probe as its game.
import { userOf } from "../debugger/support.js";
import { choose, click, expectNotice, frames, nextFrame } from "./harness.js";

/** Scores, and so saves, `points` times. Returns the last report. */
export async function score(page, points) {
  for (let i = 0; i < points; i++) await page.keyboard.press("x");
  return (await frames(page, 2 * points)).at(-1);
}

export const scoreOf = async (page) => (await nextFrame(page)).score;

export async function saveState(page) {
  await choose(page, "Save state");
  await expectNotice(page, "State saved");
  await click(page, "Resume");
}

export function blockStorage() {
  Object.defineProperty(window, "localStorage", {
    get() {
      throw new DOMException("denied", "SecurityError");
    },
  });
}

/** Leaves room to replace a value by one as long, and for nothing more. */
export function fillStorage() {
  let filler = "";
  for (let size = 1 << 22; size > 0; size >>= 1) {
    try {
      localStorage.setItem("filler", filler + "x".repeat(size));
      filler += "x".repeat(size);
    } catch {}
  }
}

/** The scores in the browser's own storage: the live save's, and those that are set aside. */
export const storedScores = (page) =>
  page.evaluate(() => {
    const scoresUnder = (prefix) =>
      Object.keys(localStorage)
        .filter((key) => key.startsWith(`cartwheel/${prefix}/`))
        .map(
          (key) =>
            new Uint32Array(
              Uint8Array.from(atob(JSON.parse(localStorage[key]).disk), (c) => c.charCodeAt(0)).buffer,
            )[0],
        );
    return { live: scoresUnder("save")[0], aside: scoresUnder("aside") };
  });

export async function openDebugger(page) {
  await page.keyboard.press("F8");
  await page.getByRole("slider", { name: "Timeline" }).waitFor();
  return userOf(page);
}

/** Waits until the debugger has handed play back. */
export const backInGame = (page) => page.locator(".console:not([inert])").waitFor();

/** Scores once in the debugger's live play, which waits for each refresh before it asks for the next. */
export async function scoreInDebugger(page) {
  await page.keyboard.press("x");
  await nextFrame(page);
  return scoreOf(page);
}
