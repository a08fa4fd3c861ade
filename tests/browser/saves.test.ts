import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { describe, expect, test } from "vitest";
import { lacks } from "../setup/tools.js";
import { useServer } from "../support/browser.js";
import { scratchFolder } from "../support/cli.js";
import { choose, click, downloadOf, expectNotice, nextFrame, pick, until, usePlayer } from "./harness.js";
import { probe, put, whileHeld, Z } from "./probe.js";
import {
  backInGame,
  blockStorage,
  fillStorage,
  openDebugger,
  saveState,
  score,
  scoreInDebugger,
  scoreOf,
  storedScores,
} from "./saving.js";

const sample = (name) => readFileSync(new URL(`../samples/player/${name}`, import.meta.url));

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

  test("with storage full, an import says that nothing is kept, for as long as that is so", async () => {
    const page = await open();
    await boot(page, probe());
    await page.evaluate(fillStorage);
    await choose(page, /^Saves/);
    await pick(page, () => click(page, "Import"), "cart.disk", [7, 0, 0, 0]);
    await expectNotice(page, "Restarted with “cart.disk”, but this browser is not keeping it.");
    expect(await scoreOf(page)).toBe(7);
    await choose(page, /^Saves/);
    expect(await page.getByRole("dialog").textContent()).toMatch(/^SavesNothing is being kept/);
    await click(page, "Back");
    await click(page, "Resume");
    expect(await page.locator(".pinned").textContent()).toContain("Cannot save");

    await page.evaluate(() => localStorage.removeItem("filler"));
    await score(page, 1);
    expect([await page.locator(".pinned").count(), (await storedScores(page)).live]).toEqual([0, 8]);
  });

  test("the saves of WASM-4, the terminal and RetroArch are imported, and the browser is asked to keep them", async () => {
    const script = () =>
      Object.assign(navigator.storage, { persist: async () => Object.assign(window, { asked: true }) });
    const page = await open(undefined, { script });
    await boot(page, probe());
    const files = {
      "cart.disk": [5, 0, 0, 0],
      "id-1.disk": [...Buffer.from("cartwheel disk 1\n"), 6, 0, 0, 0],
      "game.srm": [4, 0, 7, ...Array(1023).fill(0)],
    };
    for (const [index, [name, bytes]] of Object.entries(files).entries()) {
      await choose(page, /^Saves/);
      await pick(page, () => click(page, "Import"), name, bytes);
      await until(() => scoreOf(page)).toBe(5 + index);
    }
    await choose(page, /^Saves/);
    await pick(page, () => click(page, "Import"), "big.disk", Array(1025).fill(1));
    await expectNotice(page, "a disk holds from 1 to 1024 bytes");
    expect(await storedScores(page)).toEqual({ live: 7, aside: expect.arrayContaining([5, 6]) });
    expect(await page.evaluate(() => window.asked)).toBe(true);
  });

  test("a tab that has fallen behind says so, overwrites nothing, and offers the newer save", async () => {
    const page = await open();
    await boot(page, probe());
    const other = await page.context().newPage();
    await boot(other, probe());
    await score(other, 4);
    await expectNotice(page, "Another tab has a newer save");
    await score(page, 2);
    expect(await storedScores(page)).toEqual({ live: 4, aside: [2] });
    await click(page, "Use the newer save");
    expect(await scoreOf(page)).toBe(4);
    expect(await page.locator(".pinned").count()).toBe(0);
  });

  test("opening another cartridge or a crashing replay in the debugger leaves the save, and the game", async () => {
    const page = await open();
    await boot(page, probe({ extra: whileHeld(Z, "unreachable") }));
    await score(page, 3);
    for (const files of [{ "other.wasm": probe({ build: 2 }) }, { "crash.replay": "cartwheel replay 1\n1 a\n1 b" }]) {
      const user = await openDebugger(page);
      await user.press("Home");
      await user.expectFrame().toBe(-1);
      await user.open(files);
      await user.expectText(user.notice).toMatch(/The two builds look and sound the same|Loaded the replay/);
      await user.press("F8");
      await backInGame(page);
      expect([await scoreOf(page), await storedScores(page)]).toEqual([3, { live: 3, aside: [] }]);
    }
  });

  test("live play in the debugger saves, and after an undo it is still the player's game", async () => {
    const page = await open();
    await boot(page, probe());
    await score(page, 1);
    const user = await openDebugger(page);
    await user.press("r");
    await nextFrame(page);
    await scoreInDebugger(page);
    await scoreInDebugger(page);
    expect(await storedScores(page)).toEqual({ live: 3, aside: [] });

    await user.press("Escape");
    await user.goTo(0);
    await user.press("r");
    await nextFrame(page);
    await user.press("Escape", "z");
    await user.expectText(user.notice).toContain("Undone.");
    await user.press("End", "F8");
    await backInGame(page);
    await nextFrame(page);
    await score(page, 1);
    expect([await page.locator(".pinned").count(), await storedScores(page)]).toEqual([0, { live: 4, aside: [] }]);
  });

  test("closing the debugger before a save asks where to play on, and neither answer loses it", async () => {
    const page = await open();
    await boot(page, probe());
    await score(page, 3);
    for (const [answer, expected] of [
      [/^Return to the end/, 3],
      [/^Play from here.*later frames/, 0],
    ]) {
      const user = await openDebugger(page);
      await user.press("Home", "F8");
      await page
        .getByRole("dialog", { name: "Where do you want to play on?" })
        .getByRole("button", { name: answer })
        .click();
      await backInGame(page);
      expect([await scoreOf(page), await storedScores(page)]).toEqual([expected, { live: 3, aside: [] }]);
    }
    await score(page, 1);
    await expectNotice(page, "Your newer save was set aside");
    expect(await storedScores(page)).toEqual({ live: 1, aside: [3] });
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
