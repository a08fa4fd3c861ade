// The player on phones, in frames and among the other content of a page.
import { beforeAll, describe, expect, test } from "vitest";
import { lacks } from "../setup/tools.js";
import { useServer } from "../support/browser.js";
import { cartwheel, scratchFolder } from "../support/cli.js";
import { touchScreen } from "./devices.js";
import { choose, frames, held, nextFrame, until, usePlayer } from "./harness.js";
import { host } from "./host.js";
import { probe, put, X } from "./probe.js";

const PHONE = { hasTouch: true, isMobile: true, deviceScaleFactor: 2 };
const BLOG = `<!doctype html><meta name="viewport" content="width=device-width">
  <script src="cartwheel-player.js"></script>
  <cartwheel-player src="cart.wasm"></cartwheel-player><p style="height: 2000px">`;

/** The box of each of `selectors` that is shown. */
async function boxesOf(page, selectors) {
  const boxes = await Promise.all(selectors.map((selector) => page.locator(selector).boundingBox()));
  return boxes.filter(Boolean).map((box) => ({ ...box, right: box.x + box.width, bottom: box.y + box.height }));
}

const overlap = (a, b) => a.x < b.right && b.x < a.right && a.y < b.bottom && b.y < a.bottom;

/** Lists the parts of the player that overlap another, or are not wholly on the screen. */
async function misfits(page) {
  const { width, height } = page.viewportSize();
  const boxes = await boxesOf(page, [".stage canvas", ".open", ".dpad", ".actions"]);
  const isOff = (box) => box.x < 0 || box.y < 0 || box.right > width + 0.5 || box.bottom > height + 0.5;
  return boxes.filter((box) => isOff(box) || boxes.some((other) => other !== box && overlap(box, other)));
}

describe.skipIf(lacks("browser"))("the player fits", () => {
  const folder = scratchFolder();
  const path = put(scratchFolder(), "probe.wasm", probe());
  const server = useServer(["play", path]);
  const open = usePlayer();

  beforeAll(() => {
    expect(cartwheel(["export", path, "--site", folder]).status).toBe(0);
    put(folder, "blog.html", BLOG);
  });

  async function start(url, options) {
    const page = await open(url, options);
    await nextFrame(page);
    return page;
  }
  const startBlog = async (options) => start(`${(await host(folder)).url}blog.html`, options);

  test.each([
    ["a mouse", {}],
    ["touch", PHONE],
  ])("a frame of any shape, with %s: the menu button covers nothing", async (_, options) => {
    const script = `localStorage["cartwheel/settings"] = '{"version":1,"fill":true}'`;
    const page = await start(server.url, { ...options, script });
    for (const [width, height] of [
      [640, 640],
      [320, 320],
      [360, 640],
      [520, 640],
      [690, 640],
      [720, 640],
      [568, 320],
    ]) {
      await page.setViewportSize({ width, height });
      await until(() => misfits(page)).toEqual([]);
    }
  });

  test("an embed has a picture of 480 pixels, and takes the size that its page gives it", async () => {
    const page = await startBlog();
    await until(async () => (await boxesOf(page, [".stage canvas"]))[0].width).toBe(480);
    expect(await misfits(page)).toEqual([]);
    const sizes = {
      "width: 320px": [320, 370],
      "height: 300px": [480, 300],
      "aspect-ratio: 2; display: block": [480, 240],
    };
    for (const [style, size] of Object.entries(sizes)) {
      await page.locator("cartwheel-player").evaluate((element, css) => element.setAttribute("style", css), style);
      const [{ width, height }] = await boxesOf(page, [".console"]);
      expect([width, height], style).toEqual(size);
    }
  });

  test("an embed on a phone shows picture and pad together, and lets the page scroll until it is tapped", async () => {
    const page = await startBlog(PHONE);
    for (const [width, height] of [
      [360, 560],
      [568, 320],
      [844, 390],
    ]) {
      await page.setViewportSize({ width, height });
      await page.locator("cartwheel-player").evaluate((element) => element.scrollIntoView());
      await until(() => misfits(page)).toEqual([]);
      expect(await page.locator(".dpad").isVisible()).toBe(true);
    }

    const touch = await touchScreen(page);
    async function swipe(selector) {
      await page.evaluate("scrollTo(0, 0)");
      await touch("touchStart", [[0, selector, 0.5, 0.9]]);
      for (const y of [0.6, 0.3, 0.3, 0.3]) await touch("touchMove", [[0, selector, 0.5, y]]);
      await touch("touchEnd");
    }
    const hasFocus = () => page.evaluate("document.activeElement !== document.body");
    for (const selector of [".stage canvas", ".dpad"]) {
      await swipe(selector);
      await until(() => page.evaluate("scrollY")).toBeGreaterThan(0);
    }
    expect(await hasFocus()).toBe(false);
    expect((await frames(page, 3)).flatMap(({ pads }) => pads)).toEqual(Array(12).fill(0));

    await page.locator(".stage canvas").tap();
    expect(await hasFocus()).toBe(true);
    await touch("touchStart", [[0, ".x", 0.5, 0.5]]);
    expect(await held(page)).toEqual([X, 0, 0, 0]);
  });

  test("the menu works with a thumb on the d-pad, shows whole at 568×320, and says when there is more", async () => {
    const page = await start(server.url, { ...PHONE, viewport: { width: 568, height: 320 } });
    const touch = await touchScreen(page);
    const thumb = [0, ".dpad", 0.1, 0.5];
    async function tapWithThumbDown(selector) {
      const finger = [1, selector, 0.5, 0.5];
      await touch("touchStart", [thumb, finger]);
      await touch("touchEnd", [finger]);
    }
    await touch("touchStart", [thumb]);
    await tapWithThumbDown(".open");
    const [last] = await boxesOf(page, ["text=All games"]);
    expect(last.bottom).toBeLessThan(320);
    const sign = () => page.locator(".sheet").evaluate((sheet) => getComputedStyle(sheet, "::after").content);
    expect(await sign()).toBe("none");
    await tapWithThumbDown(".primary");
    await touch("touchEnd");
    await nextFrame(page);

    await choose(page);
    await page.setViewportSize({ width: 320, height: 320 });
    await until(sign).toContain("More");
    await page.locator(".panel").evaluate((panel) => panel.scrollBy(0, 1000));
    await until(sign).toBe("none");
  });
});
