// Opens the player with a display whose refreshes the test makes, so that no test depends on the machine's speed.
import { expect, onTestFinished } from "vitest";
import { useBrowser } from "../support/browser.js";

/** Runs in the page, before its own scripts. */
export function simulateDisplay() {
  let waiting = [];
  let now = 0;
  const traces = [];
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  performance.now = () => now;
  console.log = (line) => traces.push(line);
  window.refresh = (intervals) =>
    intervals.map((interval) => {
      now += interval;
      const due = waiting;
      waiting = [];
      for (const callback of due) callback(now);
      return traces.splice(0);
    });
}

/** Makes a refresh after each of `intervals` milliseconds, and returns the lines traced at each. */
export const refresh = (page, intervals) => page.evaluate((each) => window.refresh(each), intervals);

/** Makes `count` refreshes at 60 Hz, and returns the probe's report of each frame that ran. */
export async function frames(page, count) {
  const lines = await refresh(page, Array(count).fill(1000 / 60));
  return lines.flat().map((line) => JSON.parse(line));
}

export const until = (read) => expect.poll(read, { timeout: 60_000, interval: 20 });

/** Waits until the probe runs, and returns its next report. */
export async function nextFrame(page) {
  const reports = [];
  await until(async () => reports.push(...(await frames(page, 1)))).toBeGreaterThan(0);
  return reports[0];
}

/** The buttons that a player holds on each of the next `count` frames. */
export const buttonsOver = async (page, count, player = 0) => (await frames(page, count)).map((f) => f.pads[player]);

/** The buttons of all four players, once every press made so far has had its frame. */
export const held = async (page) => (await frames(page, 4)).at(-1).pads;

export const click = (page, name) => page.getByRole("button", { name }).click();

/** Opens the menu, and clicks each of `names`. */
export async function choose(page, ...names) {
  await page.keyboard.press("Escape");
  for (const name of names) await click(page, name);
}

export const expectText = (locator, text) => until(() => locator.textContent()).toContain(text);

export const expectNotice = (page, text) => expectText(page.locator(".notice"), text);

/** Runs `action`, and returns the name and the path of the file that it downloads. */
export async function downloadOf(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return { name: download.suggestedFilename(), path: await download.path() };
}

/** Runs `action`, and answers the file picker that it opens. */
export async function pick(page, action, name, buffer) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), action()]);
  await chooser.setFiles({ name, buffer: Buffer.from(buffer), mimeType: "application/octet-stream" });
}

export function setHidden(page, hidden) {
  return page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);
}

/**
 * Returns `open(url, { script, realClock, ...contextOptions })`. `script` runs in each page before its own.
 * A test fails if its page throws.
 */
export function usePlayer() {
  const openPage = useBrowser();
  return async (url, { script, realClock, ...options } = {}) => {
    const page = await openPage(undefined, { viewport: { width: 700, height: 600 }, ...options });
    onTestFinished(() => expect(page.errors).toEqual([]));
    if (!realClock) await page.context().addInitScript(simulateDisplay);
    if (script) await page.context().addInitScript(script);
    if (url) await page.goto(url);
    return page;
  };
}

/** Taps each of `keys` in turn, and returns by key what the four gamepads then held. */
export async function padsByKey(page, keys) {
  const pads = {};
  for (const key of keys) {
    await page.keyboard.press(key);
    pads[key] = (await frames(page, 2))[0]?.pads;
  }
  return pads;
}
