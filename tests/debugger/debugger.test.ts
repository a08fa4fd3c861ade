// `cartwheel debug` and the player's debugger, in Chromium, on a release build of a game with planted bugs.
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { PNG } from "pngjs";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { lacks } from "../setup/tools.js";
import { startServer, useBrowser, useServer } from "../support/browser.js";
import { cartwheel, scratchFolder } from "../support/cli.js";
import { cart } from "../support/wat.js";
import { BLACK, BLUE, FLASH, LAPTOP, lineOf, plantGame, RED, REPLAY, userOf, WHITE } from "./support.js";

const folder = scratchFolder();
const CART = join(folder, "cart.wasm");

beforeAll(() => {
  plantGame(folder);
  expect(cartwheel(["build", folder]).status).toBe(0);
});

test("the command refuses a damaged replay before it serves anything", () => {
  const path = join(folder, "damaged.replay");
  writeFileSync(path, "cartwheel replay 1\n5 jump\n");
  const { status, stdout, stderr } = cartwheel(["debug", CART, "--no-open", "--replay", path], { timeout: 60_000 });
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toMatch(/damaged\.replay.*"jump" is not a button/);
});

describe.skipIf(lacks("browser"))("in Chromium", () => {
  const openPage = useBrowser();
  const server = useServer(["debug", CART, "--replay", join(folder, "bug.replay")]);

  async function visit(url) {
    const page = await openPage(url, LAPTOP);
    onTestFinished(() => expect(page.errors).toEqual([]));
    return userOf(page);
  }

  async function openReplay() {
    const user = await visit(server.url);
    await user.expectFrame().toBe(59);
    return user;
  }

  async function serve(args) {
    const own = await startServer(args);
    onTestFinished(own.stop);
    return visit(own.url);
  }

  test("rewinding and clicking the wrong pixel shows the guilty line", async () => {
    const user = await openReplay();
    await user.expectColor(FLASH).toEqual(BLUE);
    const slider = user.page.getByRole("slider");
    const { width } = await slider.boundingBox();
    await slider.click({ position: { x: (width * 26) / 60, y: 20 } });
    await user.expectFrame().toBe(25);
    await user.press("ArrowLeft", "ArrowLeft", "ArrowLeft");
    await user.expectColor(FLASH).toEqual(RED);

    await user.clickPixel(FLASH);
    await user.expectText(user.markedLine).toContain("drawRect(HERO_Y, heroX + 8, 4, 4, ACCENT); // guilty");
    await user.expectText(user.region("Source").locator("header")).toContain(`index.ts:${lineOf("guilty")}`);
    await user.expectText(user.rows("Painters")).toMatch(/^rect 0, 0, 160, 80.*\nrect 100, 38, 4, 4.*$/);

    // The picture as of the earlier painter has no flash yet.
    await user.rows("Painters").first().click();
    await user.expectText(user.markedLine).toContain("// sky");
    await user.expectColor(FLASH).toEqual(BLUE);

    await user.clickPixel({ x: 1, y: 0 });
    await user.expectText(user.markedLine).toContain("// stores");
    const overflow = await user.page.locator(".debugger").evaluate((box) => [box.scrollWidth, box.scrollHeight]);
    expect(overflow).toEqual([1366, 768]);
  });

  test("the keyboard alone finds the line, and plays the recording both ways", async () => {
    const user = await openReplay();
    await user.goTo(21);
    // From the middle, 80, 80.
    await user.press("p", ...Array(3).fill("Shift+ArrowRight"), "ArrowLeft", ...Array(5).fill("Shift+ArrowUp"));
    await user.expectText(user.markedLine).toContain("// guilty");
    await user.press("c", "Home");
    await user.expectText(user.markedLine).toContain("// sky");

    await user.press("j");
    await user.expectFrame().toBe(-1);
    await user.press("+", "+", "Space");
    await user.expectFrame().toBe(59);
  });

  test("the state panels show the frame, and lead to where it changed", async () => {
    const user = await openReplay();
    await user.press("6");
    await user.expectText(user.rows("Traces")).toMatch(/^frame 20.*bang <b>$/);
    await user.press("Enter");
    await user.expectFrame().toBe(20);
    await user.press("4");
    await user.expectText(user.tab.getByRole("row", { name: /pulse 1/ })).toContain("440 Hz A4");
    await user.press("5");
    await user.expectText(user.tab).toMatch(/8 bytes.*written in this frame.*0154535401000000/);
    await user.press("3");
    await user.expectText(user.region("Palette")).toMatch(/#000000.*#0000ff.*#ff0000.*#ffffff/);
    await user.press("Escape", "7");
    await user.expectText(user.rows("Functions")).toContain("update");

    await user.press("2");
    await user.rows("Globals").filter({ hasText: "heroX" }).click();
    await user
      .expectText(user.region("Last change"))
      .toMatch(new RegExp(`frame 14.*29 → 30.*index.ts:${lineOf("moves")}`));
    await user.expectText(user.region("Next change")).toContain("none recorded");
    await user.press("b");
    await user.expectFrame().toBe(14);
    await user.expectText(user.markedLine).toContain("// moves");

    await user.press("a");
    await user.page.keyboard.type("16\n");
    await user.expectText(user.region("Watch")).toContain("0x0016 gamepad 1");
    await user.press("u");
    await user.expectFrame().toBe(15);
    await user.expectText(user.tab.locator('.changed[data-address="22"]')).toBe("00");
  });

  test("an edited button runs the future again, and resuming drops it; both can be undone", async () => {
    const user = await openReplay();
    const pastHero = { x: 38, y: 104 };
    await user.goTo(30);
    await user.press("8", "ArrowDown", "Enter", "End");
    await user.expectFrame().toBe(59);
    await user.expectColor(pastHero).toEqual(WHITE);
    await user.press("z");
    await user.expectColor(pastHero).toEqual(BLACK);

    await user.goTo(10);
    await user.press("r");
    await user.expectText(user.notice).toContain("drops 49 later frames");
    await user.expectColor({ x: 33, y: 104 }).toEqual(WHITE);
    await user.page.keyboard.down("ArrowRight");
    await user.expectColor({ x: 33, y: 104 }).toEqual(BLACK);
    await user.page.keyboard.up("ArrowRight");
    await user.press("Escape", "z");
    await user.expectFrame().toBe(10);
    await user.goTo(21);
    await user.expectColor(FLASH).toEqual(RED);
  });

  test("a replay is saved, shared and exported, and a bad one is explained", async () => {
    const user = await openReplay();
    const saved = await user.download(() => user.press("w"));
    expect(saved.name).toBe(`${basename(folder)}.replay`);
    expect(`${saved.bytes}`).toMatch(/10 right\s+5 wait\s+1 a\s+39 wait/);

    await user.goTo(20);
    await user.press("i", "ArrowRight");
    await user.expectFrame().toBe(21);
    await user.press("o");
    const exported = async (format) => {
      await user.press("e");
      return (await user.download(() => user.page.getByRole("button", { name: format }).click())).bytes;
    };
    const sheet = PNG.sync.read(await exported(/^PNG/));
    const flash = 4 * (FLASH.y * sheet.width + 160 + FLASH.x);
    expect([sheet.width, sheet.height, ...sheet.data.subarray(flash, flash + 3)]).toEqual([320, 160, ...RED]);
    expect(`${await exported(/^GIF/)}`).toMatch(/^GIF89a/);
    expect(await exported(/^WAV/)).toHaveLength(44 + 2 * 735 * 4);
    expect(`${await exported(/^Test/)}`).toContain("plays frames 20 to 21 as recorded");

    await user.press("l");
    const link = await user.page.getByRole("textbox", { name: "Link" }).inputValue();
    await user.press("Escape");
    await user.open({ "new.replay": REPLAY.replace("replay 1", "replay 99") });
    await user.expectText(user.notice).toContain("This replay is of version 99, from a newer Cartwheel");
    await user.open({ "other.replay": REPLAY.replace("\n", `\ncartridge ${"0".repeat(64)}\n`) });
    await user.expectText(user.notice).toContain("recorded on another cartridge");
    expect(await user.frame()).toBe(21);
    await user.open({ "short.replay": "cartwheel replay 1\n3 wait\n" });
    await user.expectFrame().toBe(2);

    await user.page.goto(link);
    await user.expectFrame().toBe(21);
    await user.expectColor(FLASH).toEqual(RED);
  });

  test("with no source map it names functions, and another build lands on its first difference", async () => {
    const drawsAt = (x) =>
      cart(`(import "env" "rect" (func $rect (param i32 i32 i32 i32)))
        (global $frame (mut i32) (i32.const 0))
        (func $paint (call $rect (i32.const ${x}) (i32.const 80) (i32.const 2) (i32.const 2)))
        (func $update (export "update")
          (if (i32.ge_u (global.get $frame) (i32.const 40)) (then (call $paint)))
          (global.set $frame (i32.add (global.get $frame) (i32.const 1))))`);
    const path = join(folder, "bare.wasm");
    writeFileSync(path, drawsAt(80));
    const user = await serve(["debug", path, "--replay", join(folder, "bug.replay")]);
    await user.expectFrame().toBe(59);
    await user.press("p");
    await user.expectText(user.rows("Call stack")).toMatch(/^in paint.*\ncalled by update/);

    writeFileSync(path, drawsAt(90));
    await user.press("d");
    const dialog = user.page.getByRole("dialog", { name: "The builds first differ on frame 40" });
    await user.expectText(dialog).toContain("differs in 8 pixels");
    expect(await dialog.getByRole("img", { name: /^(Before|After)$/ }).count()).toBe(2);
    expect(await user.frame()).toBe(40);

    await user.press("Escape");
    await user.open({ "cut.wasm": readFileSync(CART).subarray(0, 100) });
    await user.expectText(user.notice).toContain("The cartridge is cut short: it ends too early, after 100 bytes.");
    expect(await user.frame()).toBe(40);
  });

  test("the player opens it with the game so far, takes play back, and opens it again on a crash", async () => {
    const user = await serve(["play", CART]);
    const playerShows = (x, red = 255) =>
      user.page.waitForFunction(
        ([at, red]) =>
          document.querySelector(".console canvas")?.getContext("2d").getImageData(at, 104, 1, 1).data[0] === red,
        [x, red],
      );
    await playerShows(20);
    await user.page.keyboard.down("ArrowRight");
    await playerShows(27, 0);
    await user.page.keyboard.up("ArrowRight");
    await user.press("F8");
    await user.expectFrame().toBeGreaterThan(6);
    await user.expectColor({ x: 20, y: 104 }).toEqual(BLACK);
    await user.goTo(0);
    await user.expectColor({ x: 21, y: 104 }).toEqual(WHITE);

    await user.press("F8");
    await playerShows(21);
    await user.page.locator(".console:focus").waitFor();
    await user.press("z");
    await user.expectText(user.markedLine).toContain("// crashes");
    await user
      .expectText(user.page.locator(".debugger").getByRole("alert"))
      .toContain(`crashed on frame ${await user.frame()}`);
  });
});
