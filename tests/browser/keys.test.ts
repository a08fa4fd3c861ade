import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { lacks } from "../setup/tools.js";
import { useServer } from "../support/browser.js";
import { scratchFolder } from "../support/cli.js";
import { sendKey } from "./devices.js";
import { choose, click, expectNotice, frames, nextFrame, padsByKey, usePlayer } from "./harness.js";
import { WASM4_KEYS } from "./key-table.js";
import { DOWN, LEFT, probe, put, UP, X, Z } from "./probe.js";

const NOTHING = [0, 0, 0, 0];

describe.skipIf(lacks("browser"))("keys", () => {
  const server = useServer(["play", put(scratchFolder(), "probe.wasm", probe())]);
  const open = usePlayer();

  async function start(options) {
    const page = await open(server.url, options);
    await nextFrame(page);
    return page;
  }

  async function remap(page, keys) {
    for (const [button, key] of Object.entries(keys)) {
      await page
        .getByRole("dialog")
        .getByRole("button", { name: new RegExp(`^${button}`) })
        .click();
      await page.keyboard.press(key);
    }
  }

  const resume = async (page) => {
    for (const name of ["Back", "Resume"]) await click(page, name);
  };

  test("every key of WASM-4 presses its button, and R restarts with the save unless it is a button", async () => {
    const page = await start();
    expect(await padsByKey(page, Object.keys(WASM4_KEYS))).toEqual(WASM4_KEYS);

    const restarts = [
      () => page.keyboard.press("r"),
      () => sendKey(page, "keydown", { code: "KeyO", key: "R" }),
      () => sendKey(page, "keydown", { code: "KeyR", key: "к" }),
    ];
    for (const restart of restarts) {
      await page.keyboard.press("x");
      const [{ score }] = await frames(page, 1);
      await restart();
      expect(await nextFrame(page)).toMatchObject({ frame: 0, score });
    }
    for (const other of [{ key: "p" }, { key: "r", ctrlKey: true }, { key: "r", repeat: true }]) {
      expect(await sendKey(page, "keydown", { code: "KeyR", ...other })).toBe(true);
    }

    await choose(page, "Controls");
    await remap(page, { Up: "r" });
    await resume(page);
    await page.keyboard.press("r");
    expect(await nextFrame(page)).toMatchObject({ frame: 1, pads: [UP, 0, 0, 0] });
  });

  test("keys stored by release 0.1 keep their buttons, and the new defaults fill in around them", async () => {
    const sample = JSON.parse(readFileSync(new URL("../samples/player/storage-1.json", import.meta.url), "utf8"));
    const settings = sample["cartwheel/settings"].replace("ArrowUp", "Numpad8").replace("KeyE", "KeyV");
    const page = await start({ script: `localStorage["cartwheel/settings"] = ${JSON.stringify(settings)}` });
    const expected = {
      ...WASM4_KEYS,
      ...{ KeyK: [Z, 0, 0, 0], Numpad8: [UP, 0, 0, 0], KeyV: [0, UP, 0, 0], KeyQ: [0, Z, 0, 0] },
      ...{ KeyZ: NOTHING, KeyC: NOTHING, Comma: NOTHING, ArrowUp: NOTHING, KeyE: NOTHING },
    };
    expect(await padsByKey(page, Object.keys(expected))).toEqual(expected);
  });

  test("taking another player's keys says so, and Reset is one player's", async () => {
    const page = await start();
    await choose(page, "Controls");
    await remap(page, { Up: "w", Left: "a" });
    await expectNotice(page, "Took A from Player 2.");
    await remap(page, { Down: "s", Right: "d" });
    await expectNotice(page, "Took D from Player 2. Player 2 has nothing for Down, Left.");

    await click(page, "Next device");
    await click(page, "Reset");
    await remap(page, { Up: "i" });
    await resume(page);
    expect(await padsByKey(page, ["s", "i"])).toEqual({ s: [DOWN, 0, 0, 0], i: [0, UP, 0, 0] });

    await choose(page, "Controls", "Reset");
    await resume(page);
    expect(await padsByKey(page, ["w", "s", "i", "ArrowUp"])).toEqual({
      w: NOTHING,
      s: [0, LEFT, 0, 0],
      i: [0, UP, 0, 0],
      ArrowUp: [UP, 0, 0, 0],
    });

    const otherTab = await page.context().newPage();
    await otherTab.goto(server.url);
    await nextFrame(otherTab);
    await choose(otherTab, "Controls");
    await remap(otherTab, { "Button X": "j" });
    await expect.poll(() => padsByKey(page, ["j"]), { timeout: 60_000 }).toEqual({ j: [X, 0, 0, 0] });
  });
});
