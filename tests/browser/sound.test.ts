// Listens where the page's sound meets the browser's output. These tests run on the real clock, as a sound card does.
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, test } from "vitest";
import { lacks } from "../setup/tools.js";
import { useServer } from "../support/browser.js";
import { cartwheel, scratchFolder } from "../support/cli.js";
import { pitches, tapSpeaker } from "./devices.js";
import { choose, click, until, usePlayer } from "./harness.js";
import { host } from "./host.js";
import { CHORD, probe, put } from "./probe.js";

describe.skipIf(lacks("browser"))("sound", () => {
  const folder = scratchFolder();
  const path = put(scratchFolder(), "chord.wasm", probe({ extra: CHORD }));
  const server = useServer(["play", path]);
  const open = usePlayer();
  const listenTo = (url, script = "") => open(url, { realClock: true, script: `(${tapSpeaker})(); ${script}` });
  const expectChord = (page) => until(() => pitches(page)).toEqual([440, 660]);
  const expectState = (page, state) => until(() => page.evaluate("taps[0].context.state")).toBe(state);

  beforeAll(() => {
    expect(cartwheel(["export", path, "--html", `${folder}/game.html`, "--site", `${folder}/site`]).status).toBe(0);
  });

  test.each([
    ["in a worklet", ""],
    ["with no worklet, as over plain HTTP", "delete BaseAudioContext.prototype.audioWorklet"],
  ])("starts on the first gesture and stops on pause, %s", async (_, hindrance) => {
    const page = await listenTo(undefined, hindrance);
    const messages = [];
    page.on("console", (message) => messages.push({ type: message.type(), text: message.text() }));
    const others = () => messages.filter(({ type, text }) => type !== "log" && !text.includes("deprecated"));
    await page.goto(server.url);
    // Asking the page anything would count as a gesture.
    await until(() => messages.length).toBeGreaterThan(5);
    expect(others()).toEqual([]);

    await page.keyboard.press("ArrowUp");
    await expectChord(page);
    await choose(page);
    await expectState(page, "suspended");
    await click(page, "Resume");
    await expectState(page, "running");
    expect(others()).toEqual([{ type: "info", text: "speaker" }]);
  });

  test("comes from an exported file, past an iPhone's silent switch, until the volume is down", async () => {
    const page = await listenTo(pathToFileURL(`${folder}/game.html`).href, 'navigator.audioSession = { type: "auto" }');
    await page.locator(".stage").click();
    await expectChord(page);
    expect(await page.evaluate("navigator.audioSession.type")).toBe("playback");
    await choose(page);
    await page.getByRole("slider").fill("0");
    await click(page, "Resume");
    await until(() => pitches(page)).toEqual([0, 0]);
  });

  test("comes from an embed under a strict Content Security Policy, while it has the focus", async () => {
    const markup = '<script src="site/cartwheel-player.js"></script><input><cartwheel-player src="site/cart.wasm">';
    put(folder, "blog.html", markup);
    const { url } = await host(folder, (_, response) => {
      response.setHeader("Content-Security-Policy", "default-src 'self' 'wasm-unsafe-eval'");
    });
    const page = await listenTo(`${url}blog.html`);
    await page.locator(".stage").click();
    await expectChord(page);
    await page.locator("body > input").click();
    await expectState(page, "suspended");
  });
});
