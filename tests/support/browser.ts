// A real Chromium, and real `cartwheel` servers for it to visit. Call these while a file or a suite is being defined.
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { BIN } from "./cli.js";

export function launchChromium() {
  const executablePath = execSync("command -v chromium", { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * Runs one Chromium for the calling suite. Returns `openPage(url, contextOptions)`, which gives a test a page with
 * storage of its own, closed when the test ends. The page's `errors` lists what it has thrown and not caught.
 */
export function useBrowser() {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  return async function openPage(url, contextOptions = {}) {
    const context = await browser.newContext(contextOptions);
    onTestFinished(() => context.close());
    context.setDefaultTimeout(30_000);
    const page = await context.newPage();
    page.errors = [];
    page.on("pageerror", (error) => page.errors.push(error.message));
    if (url) await page.goto(url);
    return page;
  };
}

/**
 * Starts `cartwheel ARGS…` on a free port, and waits for its URL. Returns `{ url, stderr(), stop() }`; the caller
 * must stop it. A `--port` among `args` wins.
 */
export async function startServer([command, ...args], spawnOptions = {}) {
  const child = spawn(process.execPath, [BIN, command, "--port", "0", "--no-open", ...args], spawnOptions);
  const closed = once(child, "close");
  let stderr = "";
  child.stderr.on("data", (text) => {
    stderr += text;
  });

  const url = await new Promise((resolve, reject) => {
    createInterface(child.stdout).on("line", (line) => {
      const found = line.match(/http:\/\/\S+/);
      if (found) resolve(found[0]);
    });
    closed.then(() => reject(new Error(`cartwheel ${command} ended without serving:\n${stderr}`)));
  });
  return {
    url,
    stderr: () => stderr,
    async stop() {
      child.kill();
      await closed;
    },
  };
}

/** Runs one server for the calling suite. The result has its `url` by the time a test runs. */
export function useServer(args, spawnOptions) {
  const server = {};
  beforeAll(async () => {
    Object.assign(server, await startServer(args, spawnOptions));
  });
  afterAll(() => server.stop?.());
  return server;
}
