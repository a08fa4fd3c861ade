import { describe, expect, test } from "vitest";
import { lacks } from "../setup/tools.js";
import { useServer } from "../support/browser.js";
import { scratchFolder } from "../support/cli.js";
import { sendKey, setPad, stubGamepads, touchScreen } from "./devices.js";
import {
  buttonsOver,
  choose,
  click,
  expectText,
  frames,
  held,
  nextFrame,
  setHidden,
  until,
  usePlayer,
} from "./harness.js";
import { DOWN, LEFT, probe, put, RIGHT, UP, whileHeld, X, Z } from "./probe.js";

const HIDE_GAMEPAD = "(i32.store8 (i32.const 0x1f) (i32.const 2))";

describe.skipIf(lacks("browser"))("input", () => {
  const server = useServer(["play", put(scratchFolder(), "probe.wasm", probe({ extra: whileHeld(Z, HIDE_GAMEPAD) }))]);
  const open = usePlayer();

  async function start(options) {
    const page = await open(server.url, { script: stubGamepads, ...options });
    await nextFrame(page);
    return page;
  }

  test("no press is lost, however short", async () => {
    const page = await start();
    for (const key of ["x", "x", "ArrowUp"]) await page.keyboard.press(key);
    expect(await buttonsOver(page, 6)).toEqual([X, 0, X, UP, 0, 0]);

    const box = await page.locator(".stage canvas").boundingBox();
    await page.mouse.click(box.x + box.width / 4 + 1, box.y + box.height / 2 + 1, { button: "right" });
    expect((await frames(page, 2)).map(({ mouse }) => mouse)).toEqual([
      [40, 80, 2],
      [40, 80, 0],
    ]);
  });

  test("no key sticks, whatever happens to the focus or the other keys", async () => {
    const page = await start();
    const { keyboard } = page;
    const mishaps = {
      blur: () => page.evaluate(() => window.dispatchEvent(new Event("blur"))),
      "a hidden tab": () => setHidden(page, true).then(() => setHidden(page, false)),
      "the menu": () => choose(page, "Resume"),
      "Command, which swallows releases on macOS": () => keyboard.press("Meta"),
      "a release with Control down": () => sendKey(page, "keyup", { code: "KeyX", key: "x", ctrlKey: true }),
      "a release with Shift down": () => sendKey(page, "keyup", { code: "KeyX", key: "X", shiftKey: true }),
    };
    for (const [name, mishap] of Object.entries(mishaps)) {
      await keyboard.down("x");
      expect(await held(page), name).toEqual([X, 0, 0, 0]);
      await mishap();
      expect(await held(page), name).toEqual([0, 0, 0, 0]);
      await keyboard.up("x");
    }
  });

  test("keys go by position, and shortcuts stay the browser's", async () => {
    const page = await start();
    expect(await sendKey(page, "keydown", { code: "KeyZ", key: "w" })).toBe(false);
    await sendKey(page, "keydown", { code: "KeyQ", key: "a" });
    await sendKey(page, "keydown", { code: "KeyE", key: "." });
    expect(await held(page)).toEqual([Z, X | UP, 0, 0]);

    const shortcuts = [
      { code: "KeyF", ctrlKey: true },
      { code: "KeyX", metaKey: true },
      { code: "ArrowLeft", altKey: true },
      ...["F5", "F11", "F12"].map((code) => ({ code })),
    ];
    for (const shortcut of shortcuts) expect(await sendKey(page, "keydown", shortcut), shortcut.code).toBe(true);
    expect(await held(page)).toEqual([Z, X | UP, 0, 0]);
  });

  test("four gamepads come and go, keep their players, and add to the keys", async () => {
    const page = await start();
    await setPad(page, 0, { pressed: [0] });
    await setPad(page, 1, { pressed: [1, 12] });
    await setPad(page, 2, { axes: [-0.9, 0.8] });
    await setPad(page, 3, { pressed: [15], axes: [-0.2, 0.2] });
    expect(await held(page)).toEqual([X, Z | UP, LEFT | DOWN, RIGHT]);

    await setPad(page, 1, null);
    await page.keyboard.down("ArrowLeft");
    await page.keyboard.press("x");
    expect(await buttonsOver(page, 2)).toEqual([X | LEFT, X | LEFT]);
    expect(await held(page)).toEqual([X | LEFT, 0, LEFT | DOWN, RIGHT]);
    await setPad(page, 1, { pressed: [0] });
    expect(await held(page)).toEqual([X | LEFT, X, LEFT | DOWN, RIGHT]);
  });

  test("a gamepad alone goes from plugging in, through the shelf and the game, to the menu and back", async () => {
    const page = await open(`${server.url}?shelf`, { script: stubGamepads });
    const [A, B, START, PAD_UP, PAD_DOWN] = [0, 1, 9, 12, 13];
    async function press(...buttons) {
      for (const button of buttons) for (const pressed of [[button], []]) await setPad(page, 0, { pressed });
    }
    const focused = () => page.locator(":focus").textContent();
    await page.getByRole("link", { name: "Play probe" }).waitFor();
    await setPad(page, 0, {});
    await press(PAD_DOWN, A);
    await nextFrame(page);
    await setPad(page, 0, { pressed: [A], axes: [1, 0] });
    expect(await held(page)).toEqual([X | RIGHT, 0, 0, 0]);

    await press(START);
    expect(await frames(page, 2)).toEqual([]);
    await press(PAD_DOWN, PAD_DOWN, PAD_DOWN, A);
    await expectText(page.getByRole("dialog"), "Choose a button");
    await press(B, PAD_DOWN, PAD_UP);
    expect(await focused()).toBe("Resume");
    await setPad(page, 0, { pressed: [A] });
    expect(await buttonsOver(page, 3), "the press that closed the menu stays out of the game").toEqual([0, 0, 0]);

    await press(START, ...Array(8).fill(PAD_DOWN), 15);
    expect(await focused()).toBe("All games");
    await press(A);
    await expectText(page.locator("a:focus"), "probe");
  });

  test("keys and an odd pad are remapped, and stay so", async () => {
    const page = await start();
    // Its trigger rests at -1, and its d-pad is a hat switch, which rests past 1.
    const odd = (state) => setPad(page, 0, { id: "Odd pad", axes: [0, 0, -1, 3.28], ...state });
    await odd();
    await choose(page, "Controls", "Button X");
    await page.keyboard.press("e");
    for (const name of ["Next device", "Next device", "Next device", "Button Z"]) await click(page, name);
    await odd({ axes: [0, 0, 1, 3.28] });
    await click(page, "Button X");
    await odd({ pressed: [17] });

    await page.reload();
    await nextFrame(page);
    await page.keyboard.press("x");
    await page.keyboard.press("e");
    expect((await frames(page, 2)).map(({ pads }) => pads.join())).toEqual(["1,0,0,0", "0,0,0,0"]);
    await odd();
    expect(await held(page)).toEqual([0, 0, 0, 0]);
    await odd({ pressed: [17], axes: [0, 0, 1, -5 / 7] });
    expect(await held(page)).toEqual([X | Z | UP | RIGHT, 0, 0, 0]);
  });

  test.each([
    ["portrait", { width: 360, height: 640 }],
    ["landscape", { width: 640, height: 320 }],
  ])("touch in %s has diagonals and several fingers, and hides when asked", async (_, viewport) => {
    const page = await start({ viewport, hasTouch: true, isMobile: true });
    const touch = await touchScreen(page);
    const screen = await page.locator(".stage canvas").boundingBox();
    for (const zone of [".dpad", ".actions"]) {
      const { x, y, width, height } = await page.locator(zone).boundingBox();
      expect(x >= 0 && x + width <= viewport.width && y + height <= viewport.height, "on screen").toBe(true);
      expect(y >= screen.y + screen.height || x + width <= screen.x || x >= screen.x + screen.width).toBe(true);
    }

    const thumb = [1, ".x", 0.5, 0.5];
    await touch("touchStart", [[0, ".dpad", 0.85, 0.15]]);
    await touch("touchStart", [[0, ".dpad", 0.85, 0.15], thumb]);
    expect(await held(page)).toEqual([UP | RIGHT | X, 0, 0, 0]);
    await touch("touchMove", [[0, ".dpad", 0.1, 0.5], thumb]);
    await until(() => held(page)).toEqual([LEFT | X, 0, 0, 0]);
    await touch("touchCancel");
    expect(await held(page)).toEqual([0, 0, 0, 0]);

    // The probe hides the controls on Z, from under the finger that pressed it.
    await touch("touchStart", [[0, ".z", 0.5, 0.5]]);
    expect(await held(page)).toEqual([Z, 0, 0, 0]);
    expect(await page.locator(".dpad").isVisible()).toBe(false);
    await touch("touchEnd");
    expect(await held(page)).toEqual([0, 0, 0, 0]);
    await touch("touchStart", [[0, ".stage canvas", 0.503, 0.253]]);
    expect((await frames(page, 1))[0].mouse).toEqual([80, 40, 1]);
  });
});
