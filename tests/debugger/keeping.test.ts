// The debugger keeps your work and your place, in Chromium: through a crash, a reload and a stopped server.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { lacks } from "../setup/tools.js";
import { startServer, useBrowser, useServer } from "../support/browser.js";
import { cartwheel, scratchFolder } from "../support/cli.js";
import { cart } from "../support/wat.js";
import { FLASH, LAPTOP, lineOf, plantGame, RED, SOURCE, userOf } from "./support.js";

const folder = scratchFolder();
const CART = join(folder, "cart.wasm");
const CRASH = { "crash.replay": "cartwheel replay 1\n7 wait\n1 b" };

beforeAll(() => {
  plantGame(folder);
  expect(cartwheel(["build", folder]).status).toBe(0);
});

describe.skipIf(lacks("browser"))("in Chromium", () => {
  const openPage = useBrowser();
  const server = useServer(["debug", CART, "--replay", join(folder, "bug.replay")]);

  async function visit(url, options = LAPTOP) {
    const page = await openPage(url, options);
    onTestFinished(() => expect(page.errors).toEqual([]));
    return userOf(page);
  }

  async function serve(args, options) {
    const own = await startServer(args);
    onTestFinished(own.stop);
    return { ...(await visit(own.url, options)), server: own };
  }

  const lastFrame = async ({ page }) => Number(await page.getByRole("slider").getAttribute("aria-valuemax"));

  test("a crash shows its own line, and the keys that were meant for the game do nothing", async () => {
    const user = await visit(server.url);
    const { keyboard } = user.page;
    await user.expectFrame().toBe(59);
    await user.goTo(21);
    await user.clickPixel(FLASH);
    await user.expectText(user.markedLine).toContain("// guilty");
    await user.press("r");
    await user.expectText(user.notice).toContain("Playing from here drops 38 later frames.");
    // The clock stands still from the crash on, so the next press comes at once however slow this machine is.
    await user.page.evaluate(() => Object.defineProperty(performance, "now", { value: () => 0, configurable: true }));
    await keyboard.down("ArrowLeft");
    await user.press("z");
    await user.expectText(user.markedLine).toContain("// crashes");
    await user
      .expectText(user.page.getByRole("alert"))
      .toMatch(`index.ts:${lineOf("crashes")} The game crashed on frame`);

    const crash = await user.frame();
    await keyboard.down("ArrowLeft");
    await keyboard.up("ArrowLeft");
    await user.press("z", "ArrowLeft");
    await user.expectFrame().toBe(crash - 1);
    expect(await lastFrame(user)).toBe(crash);

    await user.page.evaluate(() => delete performance.now);
    await user.press("z");
    await user.expectFrame().toBe(21);
    await user.press("Shift+Z");
    await user.expectFrame().toBe(crash - 1);
  });

  test("a reload returns to the same recording and frame, in `debug` and in a player that a link opened", async () => {
    const user = await visit(server.url);
    await user.expectFrame().toBe(59);
    await user.open({ "other.replay": "cartwheel replay 1\n10 right\n30 wait\n1 a\n9 wait" });
    await user.expectFrame().toBe(49);
    await user.goTo(41);
    await user.press("l");
    const { hash } = new URL(await user.page.getByRole("textbox", { name: "Link" }).inputValue());
    const player = await startServer(["play", CART]);
    onTestFinished(player.stop);

    for (const url of [undefined, player.url + hash]) {
      if (url) await user.page.goto(url);
      await user.expectFrame().toBe(41);
      await user.page.reload();
      await user.expectFrame().toBe(41);
      await user.expectColor(FLASH).toEqual(RED);
      expect(await lastFrame(user)).toBe(49);
    }
  });

  test("`dev` says when it has stopped, reconnects, and stays readable in a small window", async () => {
    const game = join(folder, "served");
    plantGame(game);
    const user = await serve(["dev", game], { viewport: { width: 1024, height: 640 } });
    await user.expectFrame().toBeGreaterThan(0);
    await user.press("Escape");
    await user.open(CRASH);
    await user.expectFrame().toBe(7);
    await user.server.stop();
    const banner = user.page.getByRole("alert", { name: "Connection" });
    await user.expectText(banner).toContain("The cartwheel command has stopped.");

    writeFileSync(join(game, "index.ts"), SOURCE.replace("HERO_Y, heroX + 8", "A, B + C").replace("heroX++", "D++"));
    const again = await startServer(["dev", game, "--port", new URL(user.server.url).port]);
    onTestFinished(again.stop);
    await user.expectText(user.page.getByRole("alert", { name: "Build errors" })).toContain("The build failed");
    await user.expectText(banner).toBe("");
    for (const name of ["Calls", "Source"]) expect((await user.region(name).boundingBox()).height).toBeGreaterThan(120);
    const overprinted = await user.tab
      .locator(".row > *")
      .evaluateAll((nodes) =>
        nodes.filter((node) => node.offsetHeight > node.parentElement.offsetHeight).map((node) => node.textContent),
      );
    expect(await user.tab.locator(".note").count()).toBeGreaterThan(2);
    expect(overprinted).toEqual([]);

    writeFileSync(join(game, "index.ts"), SOURCE.replace("unreachable()", "shoot()"));
    await user.expectText(user.notice).toContain("Rebuilt, and replayed to frame 7.");
    await user.page.reload();
    await user.expectFrame().toBe(7);
  });

  test("a frame that cannot be exported is refused in the dialog", async () => {
    const user = await visit(server.url);
    await user.expectFrame().toBe(59);
    await user.press("e");
    const dialog = user.page.getByRole("dialog", { name: "Export" });
    await dialog.getByRole("textbox", { name: "From frame" }).fill("9999");
    await dialog.getByRole("button", { name: /^GIF/ }).click({ force: true });
    await user.expectText(dialog.getByRole("alert")).toBe('From frame: "9999" is not a number from 0 to 59.');
    expect(await dialog.getByRole("button", { name: /^GIF/ }).isDisabled()).toBe(true);
    await dialog.getByRole("button", { name: "This frame" }).click();
    expect((await user.download(() => dialog.getByRole("button", { name: /^GIF/ }).click())).name).toMatch(/-59\.gif$/);
  });

  test("Calls scrolls to a painter that is far down its list", async () => {
    const path = join(folder, "many.wasm");
    writeFileSync(
      path,
      cart(`(import "env" "rect" (func $rect (param i32 i32 i32 i32)))
        (func (export "update") (local $at i32)
          (loop $again
            (call $rect (i32.rem_u (local.get $at) (i32.const 160)) (i32.const 80) (i32.const 1) (i32.const 1))
            (br_if $again (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 1))) (i32.const 480)))))`),
    );
    const user = await serve(["debug", path, "--replay", join(folder, "bug.replay")]);
    await user.expectFrame().toBe(59);
    await user.press("p");
    const list = user.page.getByRole("listbox", { name: "Calls" });
    for (const [painter, call] of [
      [2, 400],
      [0, 80],
      [1, 240],
    ]) {
      await user.rows("Painters").nth(painter).click();
      const selected = list.getByRole("option", { selected: true });
      await user.expectText(selected).toMatch(new RegExp(`^${call}rect 80, 80`));
      await expect
        .poll(async () => {
          const [box, row] = [await list.boundingBox(), await selected.boundingBox()];
          return row.y >= box.y && row.y + row.height <= box.y + box.height + 1;
        })
        .toBe(true);
    }
  });

  test("a new game tells its globals from the SDK's, and passes `npm test` with a test that was exported", async () => {
    const game = join(folder, "gems");
    expect(cartwheel(["new", game]).status).toBe(0);
    const user = await serve(["dev", game]);
    await user.expectFrame().toBeGreaterThan(0);
    await user.press("Escape");
    await user.open({ "gem.replay": readFileSync(join(game, "first-gem.replay")) });
    await user.expectText(user.notice).toContain("Loaded the replay.");
    await user.press("2");
    await user.tab.getByRole("textbox").fill("score");
    await user
      .expectText(user.rows("Globals"))
      .toMatch(/^score i32\d+index\.ts\n(.*\n)*flow::score i32\d+cartwheel\/sdk\/\S+\.ts/);

    await user.press("Escape", "e");
    const { name, bytes } = await user.download(() => user.page.getByRole("button", { name: /^Test/ }).click());
    await user.server.stop();
    writeFileSync(join(game, name), bytes);
    const npmTest = () => spawnSync("npm", ["test"], { cwd: game, encoding: "utf8" });
    expect(npmTest()).toMatchObject({ status: 0, stdout: expect.stringContaining("gems plays frames 0 to") });
    const source = readFileSync(join(game, "index.ts"), "utf8");
    writeFileSync(join(game, "index.ts"), source.replace("drawSprite(gem, gemX, gemY", "drawSprite(gem, gemY, gemX"));
    expect(npmTest()).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/the pictures of frames 0 to \d+ have changed/),
    });
  });
});
