import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import sirv from "sirv";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { lacks } from "../setup/tools.js";
import { cartwheel, scratchFolder } from "../support/cli.js";
import { cart } from "../support/wat.js";
import { choose, expectNotice, expectText, frames, held, nextFrame, until, usePlayer } from "./harness.js";
import { probe, put, whileHeld, X, Z } from "./probe.js";

const AWKWARD = `</script></title><!-- "Zoë's" <b>$& \${1}`;
const SITE = "deep/my game";

const folder = scratchFolder();
const html = join(folder, "game.html");

beforeAll(() => {
  const path = put(folder, "game.wasm", probe({ extra: whileHeld(Z, "unreachable") }));
  const result = cartwheel(["export", path, "--html", html, "--site", join(folder, SITE), "--title", AWKWARD]);
  expect(result).toMatchObject({ status: 0, stderr: "" });
});

/** Serves the scratch folder as any static host would. */
async function host() {
  const server = createServer(sirv(folder, { dev: true }));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  onTestFinished(stop);
  return { url: `http://127.0.0.1:${server.address().port}/`, stop };
}

describe("export", () => {
  test("a page is at most 26,000 bytes gzipped before its cartridge", () => {
    const page = readFileSync(html, "utf8");
    const bare = page.replace(/(?<="module":")[^"]+/, "");
    expect(page.length - bare.length).toBeLessThan(1000);
    expect(gzipSync(bare).length).toBeLessThanOrEqual(26_000);
  });

  test.each([
    ["cut short", probe().subarray(0, 100), 2, /cut short/],
    ["crashing at once", cart('(func (export "update") unreachable)'), 1, /crashed on frame 0/],
  ])("a cartridge that is %s is refused, and nothing is written", (_, bytes, status, reason) => {
    const out = join(folder, "refused");
    const result = cartwheel(["export", put(folder, "bad.wasm", bytes), "--html", `${out}.html`, "--site", out]);
    expect(result).toMatchObject({ status, stderr: expect.stringMatching(reason) });
    expect(existsSync(out) || existsSync(`${out}.html`)).toBe(false);
  });
});

describe.skipIf(lacks("browser"))("an exported game", () => {
  const open = usePlayer();

  test("plays from one file with no network and no click, saves, and shows a crash", async () => {
    const page = await open(undefined, { offline: true });
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    await page.goto(pathToFileURL(html).href);
    await nextFrame(page);
    expect([await page.title(), await page.locator("h1").textContent()]).toEqual([AWKWARD, AWKWARD]);
    await page.keyboard.press("x");
    await frames(page, 2);
    expect(requests.filter((url) => !/^(data|blob):/.test(url))).toEqual([page.url()]);

    await page.reload();
    expect((await nextFrame(page)).score).toBe(1);
    await page.keyboard.press("z");
    await frames(page, 1);
    await expectText(page.getByRole("alertdialog"), "crashed on frame 1, in update");
    for (const name of ["Menu", "Save state"]) await page.locator(".panel").getByRole("button", { name }).click();
    await expectNotice(page, "no state to save");
  });

  test("as a site, works under any path, can be installed, and plays offline", async () => {
    const { url, stop } = await host();
    const page = await open(`${url}${SITE}/`);
    await nextFrame(page);
    await until(() => page.evaluate(() => !!navigator.serviceWorker.controller)).toBe(true);

    const session = await page.context().newCDPSession(page);
    const manifest = await session.send("Page.getAppManifest");
    expect(manifest.errors).toEqual([]);
    expect(JSON.parse(manifest.data).name).toBe(AWKWARD);
    const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
    // A test's pages are private ones, which install nothing.
    expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);

    stop();
    await page.goto(`${url}${SITE}/?from=home`);
    expect((await nextFrame(page)).frame).toBe(0);
  });

  test("is embedded several times in a page, and takes keys only with the focus", async () => {
    const player = (src) => `<cartwheel-player src="${src}" style="width: 200px"></cartwheel-player>`;
    const players = [`${SITE}/cart.wasm`, "game.wasm", "gone.wasm"].map(player).join("");
    put(folder, "blog.html", `<!doctype html><script src="${SITE}/cartwheel-player.js"></script>${players}<input>`);
    const page = await open(`${(await host()).url}blog.html`);
    const [first, second, missing] = await page.locator("cartwheel-player").all();
    await expectText(missing.getByRole("alert"), "the server answered 404");
    await until(() => frames(page, 1)).toHaveLength(2);
    /** What each running game sees, in no particular order. */
    const buttons = async () =>
      (await frames(page, 3))
        .slice(-2)
        .map(({ pads }) => pads[0])
        .sort();

    await page.locator("body > input").focus();
    await page.keyboard.down("x");
    expect(await buttons()).toEqual([0, 0]);
    await page.keyboard.up("x");
    expect(await page.locator("body > input").inputValue()).toBe("x");

    await first.click();
    await page.keyboard.down("x");
    expect(await buttons()).toEqual([0, X]);
    await second.click();
    expect(await buttons()).toEqual([0, 0]);
    await page.keyboard.up("x");

    await choose(page);
    expect([await first.getByRole("dialog").count(), await second.getByRole("dialog").count()]).toEqual([0, 1]);
    expect(await held(page)).toEqual([0, 0, 0, 0]);
    await first.evaluate((element) => element.remove());
    expect(await frames(page, 2)).toEqual([]);
  });
});
