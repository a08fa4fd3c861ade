// The releases of Node that the package allows, and what it does differently for Windows.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import semver from "semver";
import { expect, onTestFinished, test } from "vitest";
import { linkPackage } from "../../host/toolchain/link.js";
import { startServer } from "../support/browser.js";
import { BIN, ROOT, scratchFolder } from "../support/cli.js";

const folder = scratchFolder();
const readJson = (name) => JSON.parse(readFileSync(join(ROOT, name), "utf8"));

test("engines allows this Node and the long-term releases, and none that lacks zlib.crc32 or that Vite refuses", () => {
  const { node } = readJson("package.json").engines;
  const tried = ["20.18.3", "20.19.0", "21.7.3", "22.0.0", "22.11.0", "22.12.0", "24.0.0", process.versions.node];
  expect(tried.filter((version) => !semver.satisfies(version, node))).toEqual([
    "20.18.3",
    "21.7.3",
    "22.0.0",
    "22.11.0",
  ]);
  expect(semver.subset(node, readJson("node_modules/vite/package.json").engines.node)).toBe(true);
});

test("on Windows a game gets a .cmd file that starts the command, also if it was linked without one", () => {
  const shim = join(folder, "node_modules/.bin/cartwheel.cmd");
  linkPackage(folder, "win32");
  rmSync(shim);
  linkPackage(folder, "win32");
  const [, script] = /^@node "%~dp0(.*)" %\*\r\n$/.exec(readFileSync(shim, "utf8"));
  expect(readFileSync(join(shim, "..", script.replaceAll("\\", "/")))).toEqual(readFileSync(BIN));
});

test("dev says so and serves each new build while every rename fails with EPERM", async () => {
  const game = join(folder, "game");
  const save = (text) => writeFileSync(join(game, "index.ts"), `export function update(): void { trace("${text}"); }`);
  mkdirSync(game);
  save("first");
  const fault = `import { promises } from "node:fs";
    import { syncBuiltinESMExports } from "node:module";
    promises.rename = () => Promise.reject(Object.assign(new Error("operation not permitted"), { code: "EPERM" }));
    syncBuiltinESMExports();`;
  const env = { ...process.env, NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(fault)}` };
  const server = await startServer(["dev", game], { env });
  onTestFinished(server.stop);
  save("second");
  const sourceMap = async () => (await fetch(`${server.url}cart.wasm.map`)).text();
  await expect.poll(sourceMap, { timeout: 60_000, interval: 200 }).toContain("second");
  expect(server.stderr()).toMatch(/warning: cannot write .*cart\.wasm.*not permitted/);
});
