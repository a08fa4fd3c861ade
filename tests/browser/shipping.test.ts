import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { beforeAll, describe, expect, test } from "vitest";
import { lacks } from "../setup/tools.js";
import { cartwheel, scratchFolder } from "../support/cli.js";
import { cart } from "../support/wat.js";
import { choose, expectNotice, expectText, frames, held, nextFrame, until, usePlayer } from "./harness.js";
import { host } from "./host.js";
import { probe, put, whileHeld, X, Z } from "./probe.js";

const AWKWARD = `</script></title><!-- "Zoë's" <b>$& \${1}`;
const SITE = "deep/my game";

const player = (src) => `<cartwheel-player src="${src}" style="width: 200px"></cartwheel-player>`;

const folder = scratchFolder();
const html = join(folder, "game.html");

beforeAll(() => {
  const path = put(folder, "game.wasm", probe({ extra: whileHeld(Z, "unreachable") }));
  const result = cartwheel(["export", path, "--html", html, "--site", join(folder, SITE), "--title", AWKWARD]);
  expect(result).toMatchObject({ status: 0, stderr: "" });
});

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
    const { url, stop } = await host(folder);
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

  test.each([
    ["serves the page there", () => undefined],
    ["redirects to the slash", (path) => path.endsWith("game") && `${path}/`],
    ["redirects away from the slash", (path) => path.endsWith("game/") && path.slice(0, -1)],
  ])("as a site, plays offline after a visit with no final slash, on a host that %s", async (_, redirect) => {
    const { url, stop } = await host(folder, (request, response) => {
      const [path, query] = request.url.split("?");
      const target = redirect(path);
      return target && response.writeHead(301, { Location: query ? `${target}?${query}` : target }).end();
    });
    const page = await open();
    await page.goto(`${url}${SITE}?from=a/link`, { waitUntil: "commit" });
    await page.locator(".stage canvas").waitFor();
    expect(decodeURI(page.url())).toBe(`${url}${SITE}/?from=a/link`);
    const workerState = async () => (await navigator.serviceWorker.getRegistration())?.active?.state;
    await until(() => page.evaluate(workerState)).toBe("activated");
    stop();
    await page.reload();
    expect((await nextFrame(page)).frame).toBe(0);
  });

  test("as a site, plays offline after one visit by a browser that has the worker of an earlier export", async () => {
    // The first release kept the player in the page, so its worker knew nothing of the script.
    const worker = readFileSync(join(folder, SITE, "service-worker.js"), "utf8");
    let earlier = {
      "service-worker.js": worker.replace('"cartwheel-app.js",', ""),
      "cartwheel-app.js": 'navigator.serviceWorker.register("service-worker.js")',
    };
    const { url, stop } = await host(folder, (request, response) => {
      const script = earlier[request.url.split("/").at(-1)];
      return script && response.writeHead(200, { "Content-Type": "text/javascript" }).end(script);
    });
    const page = await open(`${url}${SITE}/`);
    await until(() => page.evaluate(() => !!navigator.serviceWorker.controller)).toBe(true);
    earlier = {};
    await page.addInitScript("navigator.serviceWorker.oncontrollerchange = () => { window.isReplaced = true }");
    await page.reload();
    await until(() => page.evaluate("window.isReplaced")).toBe(true);
    stop();
    await page.reload();
    expect((await nextFrame(page)).frame).toBe(0);
  });

  test("needs no more of a Content Security Policy than its own script and wasm-unsafe-eval", async () => {
    const script = readFileSync(html, "utf8").match(/<script>(.*)<\/script>/s)[1];
    const hash = createHash("sha256").update(script).digest("base64");
    put(
      folder,
      "strict.html",
      `<!doctype html><script src="${SITE}/cartwheel-player.js"></script>${player("game.wasm")}`,
    );
    const { url } = await host(folder, (request, response) => {
      const source = request.url === "/game.html" ? `'sha256-${hash}'` : "'self'";
      response.setHeader("Content-Security-Policy", `default-src 'self'; script-src ${source} 'wasm-unsafe-eval'`);
    });
    const page = await open();
    for (const path of ["game.html", `${SITE}/`, "strict.html"]) {
      await page.goto(url + path);
      await nextFrame(page);
      await page.getByRole("button", { name: "Menu" }).click();
      await expectText(page.getByRole("dialog"), "Paused");
      const { width, height } = await page.locator(".open i").boundingBox();
      expect([width, height], `the styles of ${path}`).toEqual([14, 14]);
    }
  });

  test("is embedded several times in a page, and takes keys only with the focus", async () => {
    const players = [`${SITE}/cart.wasm`, "game.wasm", "gone.wasm"].map(player).join("");
    put(folder, "blog.html", `<!doctype html><script src="${SITE}/cartwheel-player.js"></script>${players}<input>`);
    const page = await open(`${(await host(folder)).url}blog.html`);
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

    await first.click();
    await page.keyboard.press("Tab");
    await page.keyboard.press("Tab");
    expect(await second.evaluate((element) => element.matches(":focus-within")), "Tab moves on").toBe(true);
    expect(
      (await frames(page, 3)).map(({ pads }) => pads[1]),
      "and presses nothing",
    ).toEqual(Array(6).fill(0));

    await choose(page);
    expect([await first.getByRole("dialog").count(), await second.getByRole("dialog").count()]).toEqual([0, 1]);
    expect(await held(page)).toEqual([0, 0, 0, 0]);
    await first.evaluate((element) => element.remove());
    expect(await frames(page, 2)).toEqual([]);
  });
});
