// `cartwheel dev` in Chromium: each save comes back to the same moment, and errors show in the page.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { lacks } from "../setup/tools.js";
import { startServer, useBrowser } from "../support/browser.js";
import { scratchFolder } from "../support/cli.js";
import { BLUE, FLASH, LAPTOP, lineOf, plantGame, RED, REPLAY, SOURCE, userOf } from "./support.js";

describe.skipIf(lacks("browser"))("in Chromium", () => {
  const openPage = useBrowser();
  const folder = scratchFolder();
  const save = (source) => writeFileSync(join(folder, "index.ts"), source);

  test("a save replays the inputs on the new build, and a failed build keeps the last good one", async () => {
    plantGame(folder);
    const mistyped = SOURCE.replace("HERO_Y, heroX + 8", "heroX + 8, HEROY");
    save(mistyped);
    const server = await startServer(["dev", folder]);
    onTestFinished(server.stop);
    const page = await openPage(server.url, LAPTOP);
    const user = userOf(page);
    const errors = page.getByRole("alert", { name: "Build errors" });
    const expectError = () => user.expectText(errors).toMatch(new RegExp(`index.ts:${lineOf("guilty")}:.*HEROY`));
    await expectError();

    save(SOURCE);
    await user.expectFrame().toBeGreaterThan(0);
    await user.press("Escape");
    await user.open({ "bug.replay": REPLAY });
    await user.expectText(user.notice).toContain("Loaded the replay.");
    await user.goTo(21);

    save(mistyped);
    await expectError();
    await user.expectColor(FLASH).toEqual(RED);

    save(mistyped.replace("HEROY", "HERO_Y"));
    await user.expectColor({ x: 39, y: 101 }).toEqual(RED);
    await user.expectColor(FLASH).toEqual(BLUE);
    await user.expectText(errors).toBe("");
    expect(await user.frame()).toBe(21);

    await user.press("d");
    await user.expectText(page.getByRole("dialog", { name: /first differ on frame 20/ })).toContain("32 pixels");
    expect(page.errors).toEqual([]);
  });
});
