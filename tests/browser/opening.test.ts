// What the player says of a cartridge that is slow to come, cannot be opened, or shows nothing.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { lacks } from "../setup/tools.js";
import { useServer } from "../support/browser.js";
import { cartwheel, scratchFolder } from "../support/cli.js";
import { cart, wat } from "../support/wat.js";
import { expectNotice, expectText, nextFrame, usePlayer } from "./harness.js";
import { host } from "./host.js";
import { probe, put } from "./probe.js";

describe.skipIf(lacks("browser"))("opening a cartridge", () => {
  const folder = scratchFolder();
  const server = useServer(["play", put(folder, "probe.wasm", probe())]);
  const open = usePlayer();
  const embed = (src) =>
    `<!doctype html><script src="site/cartwheel-player.js"></script><cartwheel-player src="${src}">`;
  const allowOtherSites = (response) => response.setHeader("Access-Control-Allow-Origin", "*");

  beforeAll(() => {
    const own = put(folder, "own.wasm", wat('(module (memory 1) (func (export "update")))'));
    put(folder, "idle.wasm", cart('(func (export "tick"))'));
    put(folder, "huge.wasm", Buffer.alloc(30_000_000));
    expect(cartwheel(["export", own, "--site", join(folder, "site")]).status).toBe(0);
  });

  test("a blank screen has its reason for as long as it lasts, clear of the picture", async () => {
    const { url } = await host(folder, (_, response) => void allowOtherSites(response));
    put(folder, "idle.html", embed("idle.wasm"));
    const page = await open(undefined, { viewport: { width: 1000, height: 600 } });
    await page.clock.install();
    for (const [address, reason] of [
      [`${server.url}?cart=${url}idle.wasm`, 'no "update" function'],
      [`${url}idle.html`, 'no "update" function'],
      [`${url}site/`, "its own memory"],
    ]) {
      await page.goto(address);
      await expectNotice(page, reason);
      await page.clock.fastForward(60_000);
      const notice = await page.getByText(reason).boundingBox();
      const picture = await page.locator(".stage canvas").boundingBox();
      expect(notice.x + notice.width <= picture.x || notice.y + notice.height <= picture.y, address).toBe(true);
    }
  });

  test("a folder and a file past the limit are refused for what they are", async () => {
    const page = await open(server.url);
    await nextFrame(page);
    const session = await page.context().newCDPSession(page);
    async function drop(...names) {
      const data = { items: [], files: names.map((name) => join(folder, name)), dragOperationsMask: 1 };
      for (const type of ["dragEnter", "dragOver", "drop"]) {
        await session.send("Input.dispatchDragEvent", { type, x: 100, y: 100, data });
      }
    }
    const problem = page.locator("#problem");
    mkdirSync(join(folder, "my game"));
    await drop("my game");
    await expectText(problem, "Cannot open “my game”: it is a folder");
    await drop("huge.wasm");
    await expectText(problem, "30000000 bytes is over the limit of 8 MiB");
    await drop("my game", "own.wasm");
    await expectText(page.locator(".console h1"), "own");

    const { url } = await host(folder, (_, response) => void allowOtherSites(response));
    await page.goto(`${server.url}?cart=${url}huge.wasm`);
    await expectText(problem, "the file is too large: it is over the limit of 8 MiB");
  });

  test("a slow download shows its progress, on the page and in an embed", async () => {
    const bytes = probe();
    let download;
    const { url } = await host(folder, (request, response) => {
      if (request.url === "/slow.wasm") download = allowOtherSites(response);
      return request.url === "/slow.wasm";
    });
    put(folder, "slow.html", embed("slow.wasm"));
    const page = await open();
    for (const address of [`${server.url}?cart=${url}slow.wasm`, `${url}slow.html`]) {
      download = undefined;
      await page.goto(address);
      await expectText(page.getByRole("status"), "Loading…");
      await expect.poll(() => download, { timeout: 60_000 }).toBeDefined();
      download.writeHead(200, { "Content-Length": bytes.length, "Content-Type": "application/wasm" });
      download.write(bytes.subarray(0, 100));
      await expectText(page.getByRole("status"), `100 of ${bytes.length} bytes`);
      download.end(bytes.subarray(100));
      await nextFrame(page);
      expect(await page.getByRole("progressbar").count()).toBe(0);
    }
  });
});
