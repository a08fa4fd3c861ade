// Inside a frame, in Chromium: breakpoints, steps and values, on one game with one planted bug in three languages.
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { lacks } from "../setup/tools.js";
import { startServer, useBrowser } from "../support/browser.js";
import { cartwheel, ROOT, scratchFolder } from "../support/cli.js";
import { buildGame } from "../support/languages.js";
import { LAPTOP, userOf } from "./support.js";

const folder = scratchFolder();
const CART = join(folder, "cart.wasm");
const REPLAY = join(folder, "flight.replay");

beforeAll(() => {
  cpSync(join(ROOT, "tests/editor/bats"), folder, { recursive: true });
  writeFileSync(REPLAY, "cartwheel replay 1\n60 wait\n");
  expect(cartwheel(["build", "--debug", folder]).status).toBe(0);
});

const GAMES = {
  AssemblyScript: { build: () => CART, file: "index.ts", bat: "this", atWall: "atWall", moves: "this.x = next" },
  C: { tools: "clang", build: () => buildGame("c"), file: "src/bat.c", bat: "bat", moves: "bat->x = next" },
  Rust: { tools: "rust", build: () => buildGame("rust"), file: "src/bat.rs", bat: "self", moves: "self.x = next" },
};

describe.skipIf(lacks("browser"))("in Chromium", () => {
  const openPage = useBrowser();

  async function debug(cart) {
    const server = await startServer(["debug", cart, "--replay", REPLAY]);
    onTestFinished(server.stop);
    const page = await openPage(server.url, LAPTOP);
    onTestFinished(() => expect(page.errors).toEqual([]));
    const user = userOf(page);
    await user.expectFrame().toBe(59);
    const line = (text) => user.region("Source").locator("[data-line]").filter({ hasText: text });
    const row = (list, name) =>
      user.rows(list).filter({ has: page.locator(".name", { hasText: new RegExp(`^${name} `) }) });
    return {
      ...user,
      line,
      row,
      expectValue: (list, name) => user.expectText(row(list, name).first().locator(".summary")),
      async type(field, text) {
        await page.getByRole("textbox", { name: field }).last().fill(text);
        await user.press("Enter", "Escape");
      },
    };
  }

  for (const [language, { tools, build, file, bat, atWall = "at_wall", moves }] of Object.entries(GAMES)) {
    test.skipIf(tools && lacks(tools))(`in ${language}, a condition, steps back and locals find the bug`, async () => {
      const user = await debug(build());
      await user.page.getByRole("combobox", { name: "File" }).selectOption(file);
      await user.line(moves).locator(".gutter").click({ button: "right" });
      await user.type("Condition", "next < 0");
      await user.press("Home");
      await user.expectFrame().toBe(-1);
      await user.press("m");
      await user.expectFrame().toBe(33);
      await user.expectText(user.markedLine).toContain(moves);

      await user.press("Shift+T");
      await user.expectText(user.markedLine).toMatch(new RegExp(`if \\(?${atWall}`));
      await user.expectValue("Stack", "next").toBe("-2");
      await user.expectValue("Stack", atWall).toBe("false");
      await user.press("Shift+T");
      await user.expectText(user.markedLine).toMatch(/next ===? 0 \|\|/);
      await user.row("Stack", bat).first().click();
      await user.expectValue("Stack", "x").toBe("1");
      await user.expectValue("Stack", "speed").toBe("-3");
      await user.expectValue("Stack", "name").toBe('"Cy"');

      await user.line(moves).getByText("x", { exact: true }).hover();
      await user.expectText(user.page.getByRole("tooltip")).toMatch(/x: (i32|int) = 1$/);
      await user.press("q");
      await user.expectText(user.rows("Stack").first()).toMatch(/bat|fly/i);
      await user.expectText(user.region("Source").locator("header")).toContain("hit a breakpoint");
      await user.press("q");
      await user.expectText(user.rows("Stack").first()).toMatch(/^update/);
    });
  }

  test("the screen, the calls, a watch and a log point all follow the moment, and a reload keeps it", async () => {
    const user = await debug(CART);
    const dee = { x: 43, y: 90 };
    await user.press("/");
    await user.type("Expression to watch", "bats[2].x");
    await user.expectText(user.page.getByRole("slider")).toContain("bats[2].x: -80 to 97");
    await user.goTo(0);
    await user.expectText(user.rows("Calls")).toMatch(/^0rect 76, 148.*\n1rect 0, 0.*\n24 × rect/);
    await user.expectText(user.region("Source").locator(".ran")).toContain("this.x = next");
    await user.expectText(user.region("Source").locator(".ran")).not.toContain("this.bounces++");
    const colorOf = () =>
      user.page
        .locator(".glass canvas")
        .first()
        .evaluate((canvas, { x, y }) => canvas.getContext("2d").getImageData(x, y, 1, 1).data.join(), dee);
    const drawn = await colorOf();

    // The third bat has just moved, and the fourth has yet to be drawn.
    await user.press("b");
    await user.expectText(user.region("Source").locator("header")).toContain("bats[2].x: 100 → 97");
    await user.expectText(user.markedLine).toContain("this.x = next");
    await user.expectValue("Stack", "i").toBe("2");
    await expect.poll(colorOf).not.toBe(drawn);
    await user.press("/");
    await user.type("Expression to watch", "bats[3].x");
    await user.expectText(user.rows("Watched")).toMatch(/bats\[2\]\.x i3297.*\nbats\[3\]\.x i3240/);
    await user.page.getByRole("button", { name: "Stop on write" }).click();
    await user.press("m");
    await user.expectText(user.region("Source").locator("header")).toContain("bats[3].x: 40 → 42");

    await user.press("9");
    await user.type("Add a breakpoint", "nothing");
    await user.expectText(user.notice).toContain("The cartridge has no function nothing.");
    await user.type("Add a breakpoint", "turn");
    await user.type("Message to log", "{this.name} turns at {this.x}");
    await user.page.reload();
    await user.expectText(user.markedLine).toContain("this.x = next");
    await user.expectValue("Stack", "i").toBe("3");
    await user.press("6");
    await user
      .expectText(user.rows("Traces"))
      .toMatch(/ready\nframe 29Bo turns at 2turn\nframe 29Bo\nframe 55Dee turns at 150/);
    await user.rows("Traces").filter({ hasText: "Dee turns" }).click();
    await user.expectFrame().toBe(55);
    await user.expectText(user.markedLine).toContain("this.speed = -this.speed");
    await user.expectText(user.rows("Watched")).toMatch(/\nbats\[3\]\.x i32150/);
  });

  test("a breakpoint stops live play, and the keys that were meant for the game do nothing", async () => {
    const user = await debug(CART);
    await user.line("if (isHeld(BUTTON_RIGHT))").locator(".gutter").click({ button: "right" });
    await user.type("Condition", "heroX == 80");
    await user.press("r");
    await user.expectFrame().toBeGreaterThan(60);
    // The clock stands still from here on, so the presses after the stop come at once however slow this machine is.
    await user.page.evaluate(() => Object.defineProperty(performance, "now", { value: () => 0 }));
    await user.page.keyboard.down("ArrowRight");
    await user.expectText(user.markedLine).toContain("heroX++");
    await user.page.keyboard.down("ArrowRight");
    await user.page.keyboard.up("ArrowRight");
    await user.press("ArrowLeft", "z", "v", "t");
    await user.expectText(user.markedLine).toContain("isPressed(BUTTON_B)");
    await user.expectText(user.page.getByRole("application")).toContain("Nothing is drawn yet.");
    await user.press("2");
    await user.expectValue("Globals", "heroX").toBe("81");
  });
});
