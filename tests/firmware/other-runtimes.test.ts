// Our games in WASM-4's native runtime, on a real X server and judged by its screenshot.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, copyFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { boot } from "cartwheel";
import { describe, expect, onTestFinished, test } from "vitest";
import { encodePng } from "../../host/media/png.js";
import { GAMES } from "../games/support/demo.js";
import { romOf } from "../games/support/game.js";
import { lacks } from "../setup/tools.js";
import { scratchFolder } from "../support/cli.js";
import { colorsOf, countDiffering, screenshot, xServer } from "./x-server.js";

const NATIVE = createRequire(import.meta.url).resolve("wasm4/assets/natives/wasm4-linux");

describe.skipIf(lacks("runtimes"))("on an X server", () => {
  const folder = scratchFolder();
  // The native runtime's window is three times the console's size.
  const env = xServer("480x480", { HOME: folder, XDG_CONFIG_HOME: folder });

  test.each(GAMES)("WASM-4's native runtime shows the title of %s", async (name) => {
    // Its font is not ours, so the rows above the menu are compared. They move, so any early frame may be the match.
    const ROWS = 56;
    const machine = await boot(romOf(name));
    const isEarlyFrame = (shot) =>
      Array.from({ length: 600 }).some(() => {
        machine.step();
        return countDiffering(shot, colorsOf(encodePng(machine.memory), ROWS)) === 0;
      });

    const runtime = join(folder, "wasm4");
    copyFileSync(NATIVE, runtime);
    chmodSync(runtime, 0o755);
    writeFileSync(join(folder, `${name}.wasm`), romOf(name));
    const child = spawn(runtime, [`${name}.wasm`], { cwd: folder, env });
    const closed = once(child, "close");
    onTestFinished(() => child.kill("SIGKILL") && closed);
    let shot;
    const isBlank = () => {
      shot = colorsOf(screenshot(env), ROWS);
      return new Set(shot.map(String)).size < 3;
    };
    await expect.poll(isBlank, { timeout: 30_000 }).toBe(false);
    expect(isEarlyFrame(shot)).toBe(true);
  });
});
