import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { describe, expect, test } from "vitest";
import { lacks } from "../setup/tools.js";
import { useServer } from "../support/browser.js";
import { scratchFolder } from "../support/cli.js";
import { choose, click, downloadOf, expectNotice, frames, nextFrame, pick, usePlayer } from "./harness.js";
import { probe, put, Z } from "./probe.js";

const sample = (name) => readFileSync(new URL(`../samples/player/${name}`, import.meta.url));

/** Scores, and so saves, `points` times. Returns the last report. */
async function score(page, points) {
  for (let i = 0; i < points; i++) await page.keyboard.press("x");
  return (await frames(page, 2 * points)).at(-1);
}

const scoreOf = async (page) => (await nextFrame(page)).score;

async function saveState(page) {
  await choose(page, "Save state");
  await expectNotice(page, "State saved");
  await click(page, "Resume");
}

function blockStorage() {
  Object.defineProperty(window, "localStorage", {
    get() {
      throw new DOMException("denied", "SecurityError");
    },
  });
}

/** Leaves room to replace a value by one as long, and for nothing more. */
function fillStorage() {
  let filler = "";
  for (let size = 1 << 22; size > 0; size >>= 1) {
    try {
      localStorage.setItem("filler", filler + "x".repeat(size));
      filler += "x".repeat(size);
    } catch {}
  }
}

describe.skipIf(lacks("browser"))("saves", () => {
  const folder = scratchFolder();
  const server = useServer(["play", put(folder, "cart.wasm", probe())]);
  const open = usePlayer();

  /** Puts `bytes` where the server reads its cartridge, and loads the page. Returns the score that it starts with. */
  async function boot(page, bytes) {
    put(folder, "cart.wasm", bytes);
    await page.goto(server.url);
    return scoreOf(page);
  }

  test("a stamped game keeps its save across builds, and shares it with no other", async () => {
    const page = await open();
    await boot(page, probe({ id: "one" }));
    await score(page, 2);
    await saveState(page);
    expect(await boot(page, probe({ id: "two" }))).toBe(0);
    expect(await boot(page, probe({ id: "one", build: 1 }))).toBe(2);
    await choose(page, "Load state");
    await expectNotice(page, "another build of this game");
  });

  test("strangers of one name keep apart, and a new build is offered the old one's save", async () => {
    const page = await open();
    await boot(page, probe());
    await score(page, 3);
    expect(await boot(page, probe({ build: 1 }))).toBe(0);
    await expectNotice(page, "Is this a new build of it?");
    await choose(page, /^Saves/, "Same name");
    expect(await scoreOf(page)).toBe(3);
    await score(page, 1);
    expect(await boot(page, probe())).toBe(3);
  });

  test("a save is exported, and imported however an editor has saved it", async () => {
    const page = await open();
    await boot(page, probe());
    await score(page, 2);
    const { name, path } = await downloadOf(page, () => choose(page, /^Saves/, "Export"));
    expect(name).toBe(`${basename(folder)}.save.json`);
    const text = readFileSync(path, "utf8");
    const importFile = (content) => pick(page, () => click(page, "Import"), name, content);

    await importFile(text.slice(0, 60));
    await expectNotice(page, "not a Cartwheel save, or it is damaged");
    await importFile(text.replace('"version": 1', '"version": 2'));
    await expectNotice(page, "needs a newer Cartwheel");
    await importFile(text.replace("sha256:", "id:"));
    await click(page, "Cancel");
    await click(page, "Resume");

    for (const encoding of ["utf8", "utf16le"]) {
      expect((await score(page, 1)).score).toBe(3);
      await choose(page, /^Saves/);
      await importFile(Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, encoding));
      expect(await scoreOf(page)).toBe(2);
    }
  });

  test("loading a state asks before it undoes a newer save, and keeps that", async () => {
    const page = await open();
    await boot(page, probe());
    const { frame } = await score(page, 1);
    await saveState(page);
    await score(page, 2);
    await choose(page, "Load state", "Cancel", "Resume");
    expect(await scoreOf(page)).toBe(3);

    await choose(page, "Load state");
    await page.getByRole("dialog", { name: "older save" }).getByRole("button", { name: "Load state" }).click();
    expect(await nextFrame(page)).toMatchObject({ frame: frame + 1, score: 1 });
    await choose(page, /^Saves/, "Set aside");
    expect(await scoreOf(page)).toBe(3);
  });

  test("with storage blocked the game plays on, says that it cannot save, and can still export", async () => {
    const page = await open(undefined, { script: blockStorage });
    await boot(page, probe());
    expect((await score(page, 2)).score).toBe(2);
    await expectNotice(page, "Cannot save");
    const { path } = await downloadOf(page, () => choose(page, /^Saves/, "Export"));
    expect(JSON.parse(readFileSync(path, "utf8")).disk).toBe("AgAAAA==");
  });

  test("with storage full, a save that cannot be set aside is not overwritten", async () => {
    const page = await open();
    await boot(page, probe());
    await score(page, 1);
    await saveState(page);
    await score(page, 3);
    await page.evaluate(fillStorage);
    await choose(page, "Load state");
    await page.getByRole("dialog", { name: "older save" }).getByRole("button", { name: "Load state" }).click();
    await expectNotice(page, "Cannot save");
    await nextFrame(page);
    expect((await score(page, 1)).score).toBe(2);
    expect(await boot(page, probe())).toBe(4);
  });

  test("the kept samples of version 1 open whole", async () => {
    const page = await open();
    await boot(page, sample("probe.wasm"));
    await choose(page, /^Saves/);
    await pick(page, () => click(page, "Import"), "probe.save.json", sample("export-1.save.json"));
    expect(await scoreOf(page)).toBe(5);

    await page.evaluate(
      (stored) => {
        localStorage.clear();
        Object.assign(localStorage, stored);
      },
      JSON.parse(sample("storage-1.json")),
    );
    expect(await boot(page, sample("probe.wasm"))).toBe(5);
    await choose(page);
    expect(await page.getByRole("slider").inputValue()).toBe("30");
    expect(await page.getByRole("button", { name: "Scaling" }).textContent()).toContain("Filled");
    await click(page, "Load state");
    expect(await nextFrame(page)).toMatchObject({ frame: 169, score: 5 });
    await page.keyboard.down("k");
    expect((await nextFrame(page)).pads[0]).toBe(Z);
  });
});
