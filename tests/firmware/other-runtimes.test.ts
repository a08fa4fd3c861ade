// Our games in RetroArch and in WASM-4's native runtime, each on a real X server and judged by its screenshot.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { boot } from "cartwheel";
import { PNG } from "pngjs";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { encodePng } from "../../host/media/png.js";
import { GAMES } from "../games/support/demo.js";
import { romOf } from "../games/support/game.js";
import { lacks } from "../setup/tools.js";
import { cartwheel, scratchFolder } from "../support/cli.js";

const NATIVE = createRequire(import.meta.url).resolve("wasm4/assets/natives/wasm4-linux");

/** The colour at the middle of each of the console's pixels, in a screenshot whose middle square shows them. */
function colorsOf(png, rows = 160) {
  const { width, height, data } = PNG.sync.read(Buffer.from(png));
  const side = Math.min(width, height);
  return Array.from({ length: 160 * rows }, (_, at) => {
    const x = (width - side) / 2 + (((at % 160) + 0.5) * side) / 160;
    const y = (height - side) / 2 + ((Math.floor(at / 160) + 0.5) * side) / 160;
    const offset = 4 * (Math.floor(y) * width + Math.floor(x));
    return [...data.subarray(offset, offset + 3)];
  });
}

/** RGB565 loses up to 7 of each channel. */
const countDiffering = (colors, others) =>
  colors.filter((color, at) => color.some((value, channel) => Math.abs(value - others[at][channel]) > 7)).length;

describe.skipIf(lacks("runtimes"))("on an X server", () => {
  const folder = scratchFolder();
  const env = { ...process.env, HOME: folder, XDG_CONFIG_HOME: folder };
  let server;

  beforeAll(async () => {
    // The native runtime's window is three times the console's size.
    server = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "480x480x24"]);
    env.DISPLAY = `:${`${await once(server.stdout, "data")}`.trim()}`;
  });
  afterAll(() => server?.kill());

  test("RetroArch runs a libretro export, pixel for pixel", () => {
    expect(cartwheel(["export", "jumper", "--firmware", "libretro", "--out", "core"], { cwd: folder }).status).toBe(0);
    expect(cartwheel(["run", "jumper", "--frames", "30", "--screenshot", "node.png"], { cwd: folder }).status).toBe(0);
    const drivers = { video: "gl", audio: "null", input: "null", menu: "null", input_joypad: "null" };
    const settings = Object.entries(drivers).map(([kind, driver]) => `${kind}_driver = "${driver}"\n`);
    writeFileSync(
      join(folder, "retroarch.cfg"),
      `${settings.join("")}video_font_enable = "false"\nsuspend_screensaver_enable = "false"\n`,
    );
    const shot = ["--max-frames=30", "--max-frames-ss", "--max-frames-ss-path=retroarch.png"];
    const args = ["-c", "retroarch.cfg", "-L", "core/jumper_libretro.so", ...shot];
    execFileSync("retroarch", args, { cwd: folder, env, timeout: 60_000, stdio: "pipe" });
    const [theirs, ours] = ["retroarch.png", "node.png"].map((file) => colorsOf(readFileSync(join(folder, file))));
    expect(countDiffering(theirs, ours)).toBe(0);
  });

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
    const screenshot = () => colorsOf(execFileSync("import", ["-silent", "-window", "root", "png24:-"], { env }), ROWS);
    let shot;
    const isBlank = () => {
      shot = screenshot();
      return new Set(shot.map(String)).size < 3;
    };
    await expect.poll(isBlank, { timeout: 30_000 }).toBe(false);
    expect(isEarlyFrame(shot)).toBe(true);
  });
});
