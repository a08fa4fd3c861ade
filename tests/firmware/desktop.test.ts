// The desktop build on a real X server: played by xdotool and by virtual gamepads, and judged by what the cartridge
// traces, by screenshots, and by the files that it leaves.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { boot } from "cartwheel";
import { beforeAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { buildFirmware } from "../../host/firmware/project.js";
import { createSynth } from "../../host/machine/synth.js";
import { encodePng } from "../../host/media/png.js";
import { lacks } from "../setup/tools.js";
import { cartwheel, ROOT, scratchFolder } from "../support/cli.js";
import { call, cart, imported } from "../support/wat.js";
import { colorsOf, countDiffering, screenshot, xServer } from "./x-server.js";

const [A, B, LEFT, RIGHT, UP, DOWN] = [1, 2, 16, 32, 64, 128];
const HEADER = "cartwheel disk 1\n";

/** Traces its saved count at boot, and then each change of input. Player 1's A counts and saves; a middle click crashes. */
const probe = (extra = "") =>
  cart(`${imported("tracef", 2)} ${imported("diskr", 2, "i32")} ${imported("diskw", 2, "i32")}
    ${imported("tone", 4)} ${imported("oval", 4)} ${extra}
    (data (i32.const 9000) "boot %d\\00") (data (i32.const 9100) "pads %x\\00") (data (i32.const 9200) "mouse %d %d %d\\00")
    (global $pads (mut i32) (i32.const 0)) (global $mouse (mut i64) (i64.const 0))
    (func (export "start")
      (drop ${call("diskr", 8000, 4)}) ${call("tracef", 9000, 8000)} ${call("tone", 440, 30, 50, 0)})
    (func (export "update")
      ${call("oval", 10, 20, 130, 100)}
      (if (i32.and (i32.load8_u (i32.const 0x1e)) (i32.const 4)) (then unreachable))
      (if (i32.gt_u (i32.and (i32.load (i32.const 0x16)) (i32.const 1)) (i32.and (global.get $pads) (i32.const 1))) (then
        (i32.store (i32.const 8000) (i32.add (i32.load (i32.const 8000)) (i32.const 1)))
        (drop ${call("diskw", 8000, 4)})))
      (if (i32.ne (i32.load (i32.const 0x16)) (global.get $pads)) (then ${call("tracef", 9100, 0x16)}))
      (global.set $pads (i32.load (i32.const 0x16)))
      (i32.store (i32.const 8100) (i32.load16_s (i32.const 0x1a)))
      (i32.store (i32.const 8104) (i32.load16_s (i32.const 0x1c)))
      (i32.store (i32.const 8108) (i32.load8_u (i32.const 0x1e)))
      (if (i64.ne (i64.load (i32.const 0x1a)) (global.get $mouse)) (then ${call("tracef", 9200, 8100)}))
      (global.set $mouse (i64.load (i32.const 0x1a))))`);

describe.skipIf(lacks("desktop"))("a desktop build", () => {
  const folder = scratchFolder();
  const [project, data] = [join(folder, "project"), join(folder, "dätä")];
  const saves = join(data, "cartwheel/saves");
  const env = xServer("800x640", { XDG_DATA_HOME: data, SDL_AUDIODRIVER: "dummy", SDL_RENDER_DRIVER: "software" });
  const xdotool = (words) => execFileSync("xdotool", words.split(" "), { env });
  const soon = (read) => expect.poll(read, { timeout: 30_000, interval: 30 });

  beforeAll(() => {
    writeFileSync(join(folder, "probe.wasm"), probe());
    const result = cartwheel(["export", "probe.wasm", "--firmware", "desktop", "--out", "project"], { cwd: folder });
    expect(result).toMatchObject({ status: 0, stdout: `${join("project", "probe")}\n`, stderr: "" });
    copyFileSync(join(project, "probe"), join(folder, "probe"));
  });

  beforeEach(() => {
    rmSync(data, { recursive: true, force: true });
    // With no window manager, the keys go to the window under the mouse.
    xdotool("mousemove 400 320");
  });

  async function start({ program = join(folder, "probe"), args = [], variables = {} } = {}) {
    const child = spawn(program, args, { env: { ...env, ...variables } });
    const closed = once(child, "close");
    onTestFinished(() => void child.kill("SIGKILL"));
    const game = { child, lines: [], errors: "", status: closed.then(([status]) => status) };
    createInterface(child.stdout).on("line", (line) => game.lines.push(line));
    child.stderr.on("data", (text) => {
      game.errors += text;
    });
    /** Waits for a line, and forgets all up to it. */
    game.traces = async (line) => {
      await soon(() => game.lines).toContainEqual(line);
      return game.lines
        .splice(0, game.lines.findIndex((each) => each === line || line.asymmetricMatch?.(each)) + 1)
        .pop();
    };
    game.pads = (buttons, player = 0) => game.traces(`pads ${(buttons << (8 * player)).toString(16)}`);
    game.count = async () => {
      xdotool("key x");
      await game.pads(A);
      await game.pads(0);
    };
    game.end = (signal = "SIGTERM") => child.kill(signal) && game.status;
    game.booted = await game.traces(expect.stringMatching(/^boot/));
    return game;
  }

  const savedCounts = () =>
    readdirSync(saves)
      .filter((name) => /\.disk($|\.aside-\d+-\d+$)/.test(name))
      .sort()
      .map((name) => readFileSync(join(saves, name)).readInt32LE(HEADER.length));

  /** How many of the console's pixels differ from Node's, in a window or on the whole screen. */
  async function differenceFromNode() {
    const machine = await boot(probe());
    machine.step();
    const wanted = colorsOf(encodePng(machine.memory));
    return (isFull) =>
      countDiffering(colorsOf(screenshot(env, ...(isFull ? [] : ["-crop", "480x480+160+80"]))), wanted, 0);
  }

  test("shows Node's picture in exact colours, in a window and on the whole screen, and plays Node's samples", async () => {
    const sound = join(folder, "sound.raw");
    const game = await start({ variables: { SDL_AUDIODRIVER: "disk", SDL_DISKAUDIOFILE: sound } });
    const differing = await differenceFromNode();
    await soon(() => differing(false)).toBe(0);
    xdotool("key F11");
    await soon(() => differing(true)).toBe(0);

    const machine = await boot(probe());
    machine.step();
    const firstFrame = Buffer.from((await createSynth()).render(machine.tones).slice().buffer);
    expect(firstFrame.some(Boolean)).toBe(true);
    await soon(() => readFileSync(sound).includes(firstFrame)).toBe(true);
    expect(await game.end()).toBe(0);
  });

  test("has the web player's keys, and the mouse", async () => {
    const game = await start();
    // X's key codes stand for the keys whose names would need a modifier.
    const keys = [
      { Up: UP, Down: DOWN, Left: LEFT, Right: RIGHT, x: A, space: A, v: A, period: A, z: B, c: B, comma: B },
      { e: UP, d: DOWN, s: LEFT, f: RIGHT, a: A, q: A, 50: B, Tab: B },
      { 80: UP, 84: DOWN, 83: LEFT, 85: RIGHT, 63: A, 91: A, 82: B, 104: B },
    ];
    for (const [player, bound] of keys.entries()) {
      for (const [key, button] of Object.entries(bound)) {
        xdotool(`key ${key}`);
        await game.pads(button, player);
        await game.pads(0);
      }
    }
    xdotool("mousemove 190 380 click 3");
    await game.traces("mouse 10 100 2");
  });

  test("seats four gamepads as they come and go, and is steered and ended by one", async () => {
    const library = join(folder, "pads.so");
    execFileSync("cc", ["-shared", "-fPIC", join(ROOT, "tests/firmware/virtual-pads.c"), "-lSDL2", "-o", library]);
    const game = await start({ variables: { LD_PRELOAD: library, SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS: "1" } });
    const send = (...lines) => game.child.stdin.write(`${lines.join("\n")}\n`);
    async function press(pad, button, bit, player) {
      send(`button ${pad} ${button} 1`);
      await game.pads(bit, player);
      send(`button ${pad} ${button} 0`);
      await game.pads(0);
    }
    send("plug 0", "plug 1", "plug 2", "plug 3", "plug 4");
    for (const [pad, [button, bit]] of Object.entries([
      [0, A],
      [1, B],
      [11, UP],
      [13, LEFT],
    ]))
      await press(pad, button, bit, pad);
    send("unplug 1");
    await press(4, 3, A, 1);
    send("axis 2 0 30000");
    await game.pads(RIGHT, 2);
    send("unplug 2");
    await game.pads(0);

    // Start opens the menu, the stick moves down it, and A chooses Restart.
    for (const lines of [["button 0 6 1"], ["button 0 6 0", "axis 0 1 30000"]]) {
      const before = colorsOf(screenshot(env));
      send(...lines);
      await soon(() => countDiffering(colorsOf(screenshot(env)), before)).toBeGreaterThan(0);
    }
    send("axis 0 1 0", "button 0 0 1");
    await game.traces("boot 1");

    send("button 0 4 1", "button 0 14 1");
    await game.traces("mouse 159 80 0");
    send("button 0 6 1");
    expect(await game.status).toBe(0);
  });

  test("shows a crash, keeps its save through R, and quits from its menu", async () => {
    const game = await start();
    const differing = await differenceFromNode();
    await game.count();
    xdotool("click 2");
    await soon(() => game.errors).toContain("crashed in update: unreachable code");
    await soon(() => differing(false)).toBeGreaterThan(5000);
    xdotool("key r");
    await game.traces("boot 1");
    await soon(() => differing(false)).toBe(0);
    xdotool("key Escape key Up");
    await soon(() => differing(false)).toBeGreaterThan(0);
    xdotool("key Return");
    expect(await game.status).toBe(0);
  });

  test("keeps its save for a new build, and from another game", async () => {
    const first = await start();
    await first.count();
    await first.count();
    await first.end("SIGHUP");
    expect(savedCounts()).toEqual([2]);
    for (const [name, booted] of [
      ["probe", "boot 2"],
      ["other", "boot 0"],
    ]) {
      const game = await start({ program: await buildFirmware({ name, bytes: probe("(func)") }, "desktop", project) });
      expect(game.booted).toBe(booted);
      await game.end();
    }
  });

  test("sets its save aside when another copy has saved since, and restarts with that one's", async () => {
    const stale = await start();
    await stale.count();
    await soon(savedCounts).toEqual([1]);
    writeFileSync(join(saves, readdirSync(saves)[0]), `${HEADER}\x2b\0\0\0`);
    await stale.count();
    await soon(() => stale.errors).toMatch(/not from this run, so this game saves in .*aside/);
    xdotool("key r");
    await stale.traces("boot 43");
    expect(savedCounts()).toEqual([43, 2]);
  });

  test("says that it cannot save, and saves once it can", async () => {
    writeFileSync(data, "a file where the folder should be");
    const game = await start();
    await game.count();
    await soon(() => game.errors).toContain("cannot save");
    rmSync(data);
    mkdirSync(saves, { recursive: true });
    await soon(savedCounts).toEqual([1]);
  });

  test("declares SDL as SDL's own headers do", () => {
    const real = join(folder, "with-sdl");
    cpSync(project, real, { recursive: true });
    writeFileSync(join(real, "sdl-api.h"), "#define SDL_DISABLE_IMMINTRIN_H\n#include <SDL2/SDL.h>\n");
    const flags = ["-O1", "-Werror", "-Iwiring", "-Igenerated", "-c", "-o", "object.o"];
    for (const file of ["board.c", "controls.c", "gamepads.c", "speaker.c", "window.c"]) {
      const [ours, theirs] = [project, real].map((cwd) => {
        execFileSync("cc", [...flags, file], { cwd });
        return execFileSync("objdump", ["-d", "-s", "object.o"], { cwd, encoding: "utf8" });
      });
      expect(ours, file).toBe(theirs);
    }
  });

  test("cross-compiles with CC alone", () => {
    const options = { cwd: folder, env: { ...process.env, CC: "aarch64-linux-gnu-gcc", CFLAGS: "-O0 -Werror" } };
    const args = ["export", "probe.wasm", "--firmware", "desktop", "--out", "arm", "--title", "Build"];
    expect(cartwheel(args, options)).toMatchObject({ status: 0, stderr: "" });
    const ELF_MACHINE_AARCH64 = 183;
    expect(readFileSync(join(folder, "arm/build_game")).readUInt16LE(18)).toBe(ELF_MACHINE_AARCH64);
  });
});
