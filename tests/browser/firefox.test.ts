// The main flows in Firefox, over WebDriver BiDi. The other files of this folder cover them in Chromium.
// Playwright drives only its own build of Firefox reliably, so Puppeteer drives the system's.
import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { lacks } from "../setup/tools.js";
import { useServer } from "../support/browser.js";
import { cartwheel, scratchFolder } from "../support/cli.js";
import { pitches, tapSpeaker } from "./devices.js";
import { frames, held, nextFrame, padsByKey, simulateDisplay, until } from "./harness.js";
import { host } from "./host.js";
import { WASM4_KEYS } from "./key-table.js";
import { CHORD, probe, put, X } from "./probe.js";

describe.skipIf(lacks("firefox"))("Firefox", () => {
  const folder = scratchFolder();
  const path = put(scratchFolder(), "probe.wasm", probe({ extra: CHORD }));
  const server = useServer(["play", "snake", path]);
  let browser;

  beforeAll(async () => {
    expect(cartwheel(["export", path, "--html", `${folder}/game.html`, "--site", `${folder}/site`]).status).toBe(0);
    browser = await puppeteer.launch({
      browser: "firefox",
      executablePath: execFileSync("which", ["firefox-esr"], { encoding: "utf8" }).trim(),
      timeout: 100_000,
      // Without a sound card, or this stand-in for one, Firefox never starts an AudioContext.
      extraPrefsFirefox: { "media.cubeb.force_mock_context": true },
    });
  });
  afterAll(() => browser?.close());

  async function open(url, script = simulateDisplay) {
    const page = await browser.newPage();
    const errors = [];
    // A strict policy refuses the worklet and a site's inline script, which the player can do without.
    const isRefusedScript = (message) => /^Content-Security-Policy: .*\(script-src-elem\)/.test(message);
    page.on("pageerror", ({ message }) => isRefusedScript(message) || errors.push(message));
    onTestFinished(async () => {
      await page.close();
      expect(errors).toEqual([]);
    });
    await page.evaluateOnNewDocument(script);
    await page.goto(url);
    return page;
  }

  /** Puppeteer's own waiting needs the display's refreshes, which these pages get only from the test. */
  async function click(page, selector) {
    await until(async () => !!(await page.$(selector))).toBe(true);
    const { x, y, width, height } = await (await page.$(selector)).boundingBox();
    await page.mouse.click(x + width / 2, y + height / 2);
  }
  const expectText = (page, selector, text) =>
    until(() => page.$eval(selector, (node) => node.textContent)).toContain(text);

  test("the shelf, the keys, the menu, a save across a reload, and the debugger", async () => {
    const page = await open(server.url);
    const colourCount = (canvas) =>
      new Set(new Uint32Array(canvas.getContext("2d").getImageData(0, 0, 160, 160).data.buffer)).size;
    await until(() => page.$eval(".card canvas", colourCount)).toBe(4);
    await click(page, '[aria-label="Play probe"]');
    await nextFrame(page);
    // Puppeteer has these keys under other names, and cannot send all of the keypad.
    const names = { Space: " ", Period: ".", Comma: "," };
    const keys = Object.entries(WASM4_KEYS)
      .filter(([code]) => !code.startsWith("Numpad"))
      .map(([code, pads]) => [names[code] ?? code, pads]);
    expect(
      await padsByKey(
        page,
        keys.map(([key]) => key),
      ),
    ).toEqual(Object.fromEntries(keys));

    await page.keyboard.press("Escape");
    expect(await frames(page, 2)).toEqual([]);
    await click(page, "button::-p-text(Save state)");
    await expectText(page, ".notice", "State saved");
    await page.reload();
    expect(await nextFrame(page)).toMatchObject({ frame: 0, score: 4 });
    await page.keyboard.press("Escape");
    await click(page, "button::-p-text(Load state)");
    expect((await nextFrame(page)).frame).toBeGreaterThan(2 * keys.length);

    await page.keyboard.press("r");
    expect(await nextFrame(page)).toMatchObject({ frame: 0, score: 4 });
    await page.keyboard.press("F8");
    await expectText(page, "dialog[open]", "Calls");
  });

  test("an exported file plays with sound", async () => {
    const page = await open(pathToFileURL(`${folder}/game.html`).href, tapSpeaker);
    await click(page, ".stage");
    await until(() => pitches(page)).toEqual([440, 660]);
  });

  test("a site and an embed play under a strict Content Security Policy", async () => {
    put(folder, "blog.html", '<script src="site/cartwheel-player.js"></script><cartwheel-player src="site/cart.wasm">');
    const { url } = await host(folder, (_, response) => {
      response.setHeader("Content-Security-Policy", "default-src 'self' 'wasm-unsafe-eval'");
    });
    for (const address of ["site/", "blog.html"]) {
      const page = await open(url + address);
      await nextFrame(page);
      await until(() => page.$eval("body >>> canvas", (canvas) => canvas.offsetWidth)).toBe(480);
      await click(page, "body >>> canvas");
      await page.keyboard.down("x");
      expect(await held(page)).toEqual([X, 0, 0, 0]);
      await page.keyboard.up("x");
    }
  });
});
