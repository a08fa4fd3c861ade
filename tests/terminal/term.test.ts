// `cartwheel term` in a real tmux.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { boot } from "cartwheel";
import { describe, expect, test } from "vitest";
import { lacks } from "../setup/tools.js";
import { cartwheel, ROOT, scratchFolder } from "../support/cli.js";
import { cart } from "../support/wat.js";
import { firstWrongPixel } from "./screen-model.js";
import { eventually, openShell } from "./tmux.js";

/** Counts its boots on the disk, traces each change of its input, and crashes on button B. */
const PROBE = cart(`
  (import "env" "tracef" (func $tracef (param i32 i32)))
  (import "env" "oval" (func $oval (param i32 i32 i32 i32)))
  (import "env" "diskr" (func $diskr (param i32 i32) (result i32)))
  (import "env" "diskw" (func $diskw (param i32 i32) (result i32)))
  (data (i32.const 7000) "boot %d \\1b[2J\\00")
  (data (i32.const 7020) "pad %d, click %d at %d,%d\\00")
  (func (export "start")
    (drop (call $diskr (i32.const 7100) (i32.const 1)))
    (i32.store (i32.const 7100) (i32.add (i32.load (i32.const 7100)) (i32.const 1)))
    (drop (call $diskw (i32.const 7100) (i32.const 1)))
    (call $tracef (i32.const 7000) (i32.const 7100)))
  (func (export "update") (local $before i64)
    (call $oval (i32.const 9) (i32.const 30) (i32.const 120) (i32.const 71))
    (if (i32.and (i32.load8_u (i32.const 0x16)) (i32.const 2)) (then unreachable))
    (local.set $before (i64.load (i32.const 7200)))
    (i32.store (i32.const 7200) (i32.load8_u (i32.const 0x16)))
    (i32.store (i32.const 7204) (i32.load8_u (i32.const 0x1e)))
    (i32.store (i32.const 7208) (i32.load16_s (i32.const 0x1a)))
    (i32.store (i32.const 7212) (i32.load16_s (i32.const 0x1c)))
    (if (i64.ne (local.get $before) (i64.load (i32.const 7200)))
      (then (call $tracef (i32.const 7020) (i32.const 7200)))))`);

/** Changes every cell on every frame, and traces a line for each. */
const FLICKER = cart(`
  (import "env" "trace" (func $trace (param i32)))
  (data (i32.const 7000) "frame\\00")
  (global $frame (mut i32) (i32.const 0))
  (func (export "update")
    (global.set $frame (i32.add (global.get $frame) (i32.const 1)))
    (memory.fill (i32.const 0xa0) (global.get $frame) (i32.const 6400))
    (call $trace (i32.const 7000)))`);

const scratch = scratchFolder();

function newFolder() {
  const folder = mkdtempSync(join(scratch, "home-"));
  writeFileSync(join(folder, "probe.wasm"), PROBE);
  writeFileSync(join(folder, "flicker.wasm"), FLICKER);
  return folder;
}

/** Returns the path of the probe's save. */
function putSave(folder, content) {
  const saves = join(folder, ".local/share/cartwheel/saves");
  const path = join(saves, `${createHash("sha256").update(PROBE).digest("hex")}.disk`);
  mkdirSync(saves, { recursive: true });
  writeFileSync(path, content);
  return path;
}

async function playing(args, { folder = newFolder(), columns, rows } = {}) {
  const shell = openShell(folder, columns, rows);
  shell.term(args);
  await eventually(shell.screen).toContain("Q quit");
  return shell;
}

test("without a terminal it says so", () => {
  const { status, stdout, stderr } = cartwheel(["term", "snake"]);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toContain("needs a terminal");
});

describe.skipIf(lacks("terminal"))("in tmux", () => {
  test("a large window shows every pixel, and the picture follows the window's size", async () => {
    const shell = await playing("probe.wasm", { columns: 170, rows: 85 });
    const machine = await boot(PROBE);
    machine.step();
    const wrongPixel = () => firstWrongPixel(shell.cells(), 5, 2, machine.memory);
    await eventually(wrongPixel).toBeUndefined();

    shell.tmux("resize-window", "-x", "80", "-y", "24");
    await eventually(shell.screen).toMatch(/▄.*too small.*80x41/is);
    shell.tmux("resize-window", "-x", "30", "-y", "10");
    await eventually(shell.screen).toMatch(/^\s*Window too small\s+Needs 40x21\s+Has 30x10\s+Q quits\s*$/);
    shell.tmux("resize-window", "-x", "170", "-y", "85");
    await eventually(wrongPixel).toBeUndefined();
  });

  test("keys and the mouse reach the cartridge, except in a pause", async () => {
    const shell = await playing("probe.wasm 2>log", { columns: 80, rows: 41 });
    const expected = ["boot 1 \\x1b[2J"];
    async function expectTraces(...lines) {
      expected.push(...lines);
      await eventually(() => shell.file("log")).toBe(`${expected.join("\n")}\n`);
    }
    shell.keys("Up");
    await expectTraces("pad 64, click 0 at 0,0", "pad 0, click 0 at 0,0");
    shell.keys("p", "Left");
    await eventually(shell.screen).toContain("PAUSED");
    shell.type("p\x1b[<0;11;6M\x1b[<0;11;6m");
    await expectTraces("pad 0, click 1 at 21,22", "pad 0, click 0 at 21,22");
    shell.keys("m", "x");
    await expectTraces("pad 0, click 1 at 80,80", "pad 0, click 0 at 80,80");
    // A terminal with kitty's protocol answers the query. Losing focus then lets go of what is held.
    shell.type("m\x1b[?15u\x1b[120u");
    await expectTraces("pad 1, click 0 at 21,22");
    shell.type("\x1b[O");
    await expectTraces("pad 0, click 0 at 21,22");
  });

  test("the old form of mouse report clicks, and never quits", async () => {
    const shell = await playing("probe.wasm 2>log", { columns: 160, rows: 81 });
    shell.type("\x1b[MCqq\x1b[M \xa0+\x1b[M#\xa0+");
    await eventually(() => shell.file("log")).toMatch(/click 1 at 127,21\npad 0, click 0 at 127,21\n$/);
    expect(shell.screen()).toContain("Q quit");
  });

  test("R restarts with the newest save, even one from another terminal", async () => {
    const folder = newFolder();
    const stale = await playing("probe.wasm 2>log", { folder });
    const other = await playing("probe.wasm 2>other", { folder });
    other.keys("q");
    await other.restored(0);
    stale.keys("r");
    await eventually(() => stale.file("log")).toMatch(/^boot 1 .*\nboot 3 /);
  });

  test("on Windows the picture goes through process.stdout, which alone gives the console Unicode", async () => {
    const folder = newFolder();
    const pretending = `Object.defineProperty(process, "platform", { value: "win32" });
      const { write } = process.stdout;
      process.stdout.write = (text) => (require("fs").appendFileSync("written", text), write.call(process.stdout, text));`;
    writeFileSync(join(folder, "windows.cjs"), pretending);
    const shell = openShell(folder);
    shell.run("export NODE_OPTIONS='--require ./windows.cjs'");
    shell.term("probe.wasm");
    await eventually(() => shell.file("written")).toContain("▄");
    process.kill(Number(shell.file("pid")), "SIGHUP");
    await shell.restored(1);
  });

  test("a bundled game is found by name, and pauses on a frame that the library also draws", async () => {
    const shell = await playing("snake", { columns: 170, rows: 85 });
    shell.keys("p");
    await eventually(shell.screen).toContain("PAUSED");
    const cells = shell.cells();
    const machine = await boot(readFileSync(join(ROOT, "roms/snake.wasm")));
    do machine.step();
    while (firstWrongPixel(cells, 5, 2, machine.memory) && machine.frame < 3600);
    expect(firstWrongPixel(cells, 5, 2, machine.memory)).toBeUndefined();
  });

  test("quitting restores the terminal, shows the traces as text, and keeps the save", async () => {
    const shell = await playing("probe.wasm");
    expect(shell.modes()).toBe("alternate screen, no cursor, no wrap, mouse");
    shell.keys("q");
    expect(await shell.restored(0)).toMatch(/^boot 1 \\x1b\[2J\nrestored, status 0\n\S+ *\n*$/);
    shell.term("probe.wasm");
    await eventually(shell.screen).toContain("Q quit");
    shell.keys("C-c");
    expect(await shell.restored(0)).toContain("boot 2");
  });

  test("a save of the first format opens", async () => {
    const folder = newFolder();
    putSave(folder, readFileSync(join(ROOT, "tests/samples/terminal-save-1.disk")));
    const shell = await playing("probe.wasm 2>log", { folder });
    expect(shell.file("log")).toContain("boot 42 ");
  });

  test("a save that cannot be read is reported and left alone", async () => {
    const folder = newFolder();
    const path = putSave(folder, "from the future");
    const shell = await playing("probe.wasm", { folder });
    expect(shell.screen()).toContain("CANNOT SAVE");
    shell.keys("q");
    expect(await shell.restored(0)).toContain("could not save");
    expect(readFileSync(path, "utf8")).toBe("from the future");
  });

  test("a crash restores the terminal and gives its cause", async () => {
    const shell = await playing("probe.wasm");
    shell.keys("z");
    expect(await shell.restored(1)).toMatch(/cartwheel: crashed on frame \d+, in update/);
  });

  test.each([
    ["SIGTERM", 143],
    ["SIGINT", 130],
    ["SIGHUP", 129],
  ])("%s restores the terminal", async (signal, status) => {
    const shell = await playing("flicker.wasm 2>log");
    process.kill(Number(shell.file("pid")), signal);
    await shell.restored(status);
  });

  test("Ctrl+Z gives the terminal back, and fg takes it again at its new size", async () => {
    const shell = await playing("probe.wasm");
    shell.keys("C-z");
    await eventually(shell.screen).toContain("Stopped");
    expect(shell.modes()).toBe("main screen, cursor, wrap, no mouse");
    shell.tmux("resize-window", "-x", "30", "-y", "12");
    // tmux may tell the terminal a moment later.
    shell.run(`until [ "$(stty size)" = "12 30" ]; do sleep 0.1; done; fg`);
    await eventually(shell.screen).toContain("Has 30x12");
    shell.keys("q");
    await shell.restored(0);
  });

  test("the game runs on while the terminal is stalled", async () => {
    const shell = await playing("flicker.wasm 2>log", { columns: 170, rows: 85 });
    const frames = () => shell.file("log").length / "frame\n".length;
    const server = Number(shell.ask("#{pid}"));
    process.kill(server, "SIGSTOP");
    try {
      await eventually(frames).toBeGreaterThan(frames() + 60);
    } finally {
      process.kill(server, "SIGCONT");
    }
    shell.keys("q");
    await shell.restored(0);
  });

  test("closing the window ends the program", async () => {
    const shell = await playing("flicker.wasm 2>log");
    const pid = Number(shell.file("pid"));
    shell.tmux("new-window", ";", "kill-window", "-t", "0");
    // A process that has ended may wait a while to be reaped.
    const state = () => spawnSync("ps", ["-o", "stat=", "-p", `${pid}`], { encoding: "utf8" }).stdout;
    await eventually(state).toMatch(/^(Z.*)?\s*$/);
    expect(shell.file("log").replaceAll("frame\n", "")).toBe("");
  });
});
