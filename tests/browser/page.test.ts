import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { describe, expect, test } from "vitest";
import { bundledGames } from "../../host/cli/cartridge.js";
import { lacks } from "../setup/tools.js";
import { useServer } from "../support/browser.js";
import { cartwheel, scratchFolder } from "../support/cli.js";
import { choose, click, downloadOf, expectText, frames, nextFrame, pick, until, usePlayer } from "./harness.js";
import { probe, put } from "./probe.js";

const AWKWARD = `<img src=x onerror=alert(1)> "é" & 100%`;

function drop(page, name, bytes) {
  return page.evaluate(
    ([file, content]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(content)], file));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, [...bytes]],
  );
}

const colourCount = (canvas) =>
  new Set(new Uint32Array(canvas.getContext("2d").getImageData(0, 0, 160, 160).data.buffer)).size;

describe.skipIf(lacks("browser"))("the page", () => {
  const shelf = useServer(["play"]);
  const single = useServer(["play", put(scratchFolder(), `${AWKWARD}.wasm`, probe())]);
  const open = usePlayer();
  const title = (page) => page.locator(".console h1");

  test("the shelf has each of our games with its picture and controls, and works by keyboard", async () => {
    const page = await open(shelf.url, { viewport: { width: 1000, height: 700 } });
    for (const game of bundledGames()) {
      const card = page.getByRole("listitem").filter({ hasText: game });
      await until(() => card.getByRole("img").evaluate(colourCount)).toBe(4);
      expect(await card.locator("dl").textContent()).toMatch(/^↑↓←→.+X.+ZPause$/);
    }
    const second = await page.locator(".card h2").nth(1).textContent();
    for (const key of ["Tab", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    await expectText(title(page), second);
    await choose(page, "All games");
    await page.getByRole("heading", { name: "Open another cartridge" }).waitFor();
    expect(await page.locator(".console").count()).toBe(0);
  });

  test("a cartridge opens by picker, by drop and by URL, and a bad one says why", async () => {
    const page = await open(shelf.url);
    await page.route("**/mine/*", (route) =>
      route.fulfill(route.request().url().endsWith("far.wasm") ? { body: probe() } : { status: 404 }),
    );
    await pick(page, () => click(page, "Choose a file"), "picked.wasm", probe());
    await expectText(title(page), "picked");
    await nextFrame(page);

    await drop(page, "notes.txt", Buffer.from("not a game"));
    await expectText(page.locator("#problem"), "Cannot open “notes.txt”");
    expect(await frames(page, 2)).toHaveLength(2);
    await drop(page, `${AWKWARD}.wasm`, probe());
    await expectText(title(page), AWKWARD);
    expect((await nextFrame(page)).frame).toBe(0);
    expect(await frames(page, 2), "only the new game runs").toHaveLength(2);

    await choose(page, "All games");
    const field = page.getByRole("textbox", { name: "Cartridge URL" });
    await field.fill("mine/gone.wasm");
    await field.press("Enter");
    await expectText(page.locator("#problem"), "the server answered 404");
    await field.fill(` ${shelf.url}mine/far.wasm `);
    await field.press("Enter");
    await expectText(title(page), "far");
    await nextFrame(page);
  });

  test("the menu pauses, and all of it is labelled and works by keyboard", async () => {
    const page = await open(single.url);
    await nextFrame(page);
    expect(await page.title()).toBe(`${AWKWARD} · Cartwheel`);
    expect(await page.getByRole("application", { name: AWKWARD }).getByRole("img").count()).toBe(1);
    await frames(page, 5);
    await page.keyboard.press("Escape");
    expect(await frames(page, 3)).toEqual([]);

    const stops = [];
    for (const _ of await page.getByRole("dialog", { name: "Paused" }).locator("button,input").all()) {
      stops.push(await page.evaluate(() => document.activeElement.closest("button,label").textContent));
      if (stops.at(-1) === "Volume") await page.keyboard.press("ArrowLeft");
      await page.keyboard.press("Tab");
    }
    expect(stops.join()).toBe(
      "Resume,Restart,Full screen,Save state,Load state,Controls,Saves,Screenshot,GIF of last 10 s," +
        "ScalingInteger,Volume,Invite,Debugger,All games",
    );
    expect(await page.getByRole("slider", { name: "Volume" }).inputValue()).toBe("70");
    await page.getByRole("button", { name: "Resume" }).focus();
    for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
    expect((await nextFrame(page)).frame).toBe(0);
  });

  test("scaling is by whole display pixels or fills, also in full screen", async () => {
    const page = await open(single.url, { deviceScaleFactor: 1.5 });
    await nextFrame(page);
    const width = async () => (await page.locator(".stage canvas").boundingBox()).width;
    await until(async () => Math.round(1.5 * (await width()))).toBe(5 * 160);
    await choose(page, "Scaling");
    expect(await width()).toBe(600);
    await click(page, "Full screen");
    await until(() => page.evaluate(() => !!document.fullscreenElement)).toBe(true);
    await nextFrame(page);
  });

  test("leaving full screen pauses the game", async () => {
    const page = await open(single.url);
    await nextFrame(page);
    await choose(page, "Full screen");
    await until(() => page.getByRole("dialog").count()).toBe(0);
    // This is all that a page sees of the Escape key there.
    await page.evaluate(() => document.exitFullscreen());
    await expectText(page.getByRole("dialog"), "Paused");
    expect(await frames(page, 2)).toEqual([]);
  });

  test("the shelf comes back where it was, out of full screen, and shows a remapped key", async () => {
    const page = await open(shelf.url, { viewport: { width: 360, height: 400 } });
    const cards = page.locator(".card");
    await until(() => cards.locator("dt").count()).toBe(3 * bundledGames().length);
    await cards.last().getByRole("link").focus();
    const top = await page.evaluate("scrollY");
    expect(top).toBeGreaterThan(100);
    await page.keyboard.press("Enter");
    await title(page).waitFor({ state: "attached" });
    await choose(page, "Controls", "Button X");
    await page.keyboard.press("k");
    for (const name of ["Back", "Full screen"]) await click(page, name);
    await until(() => page.getByRole("dialog").count()).toBe(0);
    await choose(page, "All games");

    await until(() => page.evaluate("[!!document.fullscreenElement, scrollY]")).toEqual([false, top]);
    expect(await cards.locator("dt:nth-of-type(2)").allTextContents()).toEqual(bundledGames().map(() => "K"));
    expect(await cards.last().locator("a:focus").count()).toBe(1);
  });

  test("a screenshot is the picture, and a GIF is what led to it", async () => {
    const page = await open(single.url);
    await nextFrame(page);
    await frames(page, 59);
    await choose(page);
    const png = PNG.sync.read(readFileSync((await downloadOf(page, () => click(page, "Screenshot"))).path));
    const colourAt = (x, y) => png.data.readUIntBE(4 * (4 * y * png.width + 4 * x), 3);
    expect([png.width, colourAt(58, 4), colourAt(60, 4)]).toEqual([640, 0x306850, 0xe0f8cf]);

    const gif = readFileSync((await downloadOf(page, () => click(page, "GIF"))).path);
    const delays = [...gif.toString("latin1").matchAll(/!\xf9.{2}(.)/gs)].map(([, delay]) => delay.charCodeAt(0));
    expect(delays.length).toBeGreaterThanOrEqual(30);
    expect(
      delays.reduce((sum, delay) => sum + delay),
      "hundredths of a second",
    ).toBe(100);
  });
});

describe("cartwheel play", () => {
  const folder = scratchFolder();

  test("refuses a missing or broken cartridge before it serves", () => {
    const play = (cart) => cartwheel(["play", cart, "--port", "0", "--no-open"], { timeout: 60_000 });
    expect(play("no-such-game")).toMatchObject({ status: 2, stdout: "" });
    const broken = play(put(folder, "cut.wasm", probe().subarray(0, 100)));
    expect(broken).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(/cut\.wasm.*cut short/) });
  });
});
