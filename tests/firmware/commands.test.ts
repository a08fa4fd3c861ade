// `export --firmware`, `run --board` and `check`, as a user types them.
import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { lacks } from "../setup/tools.js";
import { cartwheel, ROOT, scratchFolder } from "../support/cli.js";
import { codeOf } from "../support/manual.js";
import { call, cart, imported } from "../support/wat.js";

const folder = scratchFolder();

function cartFile(name, fields) {
  const path = join(folder, name);
  writeFileSync(path, cart(fields));
  return path;
}

describe.skipIf(lacks("firmware"))("firmware", () => {
  test("an export is a project that builds by itself, and a second one keeps the user's edits", () => {
    const path = cartFile(`it's "é" $(x).wasm`, '(func (export "update"))');
    const [out, moved] = [join(folder, "my board"), join(folder, "moved")];
    const args = ["export", path, "--firmware", "mps2-an386", "--out", out];
    expect(cartwheel(args)).toMatchObject({ status: 0, stdout: `${join(out, "firmware.elf")}\n`, stderr: "" });

    appendFileSync(join(out, "board.c"), "// Mine.\n");
    expect(cartwheel(args).stderr).toContain("kept your changes to board.c");
    expect(readFileSync(join(out, "board.c"), "utf8")).toMatch(/Mine\.\n$/);

    renameSync(out, moved);
    execFileSync("make", ["clean"], { cwd: moved });
    expect(execFileSync("make", ["-j2"], { cwd: moved, encoding: "utf8" })).not.toContain(ROOT);
    expect(existsSync(join(moved, "firmware.elf"))).toBe(true);
  });

  test("run --board writes what run does, and adds flash, RAM and instructions", () => {
    const run = (name, ...flags) => {
      const files = ["png", "wav", "gif"].map((type) => join(folder, `${name}.${type}`));
      const outputs = ["--screenshot", files[0], "--wav", files[1], "--gif", files[2]];
      const { stdout } = cartwheel(["run", "snake", "--frames", "40", "--json", ...outputs, ...flags]);
      return { report: JSON.parse(stdout), files: files.map((file) => readFileSync(file).toString("base64")) };
    };
    const [here, there] = [run("here"), run("there", "--board", "mps2-an386")];
    expect(there.files).toEqual(here.files);
    expect(there.report).toMatchObject({ ...here.report, board: "mps2-an386" });
    const { flash, ram, instructionsPerFrame } = there.report;
    expect([flash > 10_000, ram > 65_536, instructionsPerFrame.worst > instructionsPerFrame.mean]).not.toContain(false);
  });
});

test("a missing compiler is named by its package", () => {
  const args = ["export", "snake", "--firmware", "microbit", "--out", join(folder, "bare")];
  const { status, stderr } = cartwheel(args, { env: { PATH: folder } });
  expect(status).toBe(2);
  expect(stderr).toContain("apt-get install gcc-arm-none-eabi");
});

test.skipIf(lacks("firmware")).each([
  ["run", "--board", "mps2-an386"],
  ["export", "--firmware", "libretro", "--out", join(folder, "unmade")],
])("%s with no temporary folder says so in one line", (command, ...flags) => {
  const { status, stderr } = cartwheel([command, "snake", ...flags], {
    env: { ...process.env, TMPDIR: "/nonexistent" },
  });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^cartwheel: .*"\/nonexistent".*set TMPDIR.*\n$/)]);
});

test.skipIf(lacks("firmware")).each([
  ["x86_64-w64-mingw32", "libretro", "snake_libretro.dll"],
  ["arm64-apple-darwin23.1.0", "libretro", "snake_libretro.dylib"],
  ["x86_64-w64-mingw32", "desktop", "snake.exe"],
])("a compiler for %s makes the %s board's %s", (machine, board, file) => {
  // It stands for a compiler that this computer lacks: it names its target, and makes an empty file of each output.
  const [compiler, out] = [join(folder, machine), join(folder, file)];
  const script = `#!/bin/sh\nfor last; do :; done\nif [ "$last" = -dumpmachine ]; then echo ${machine}; else : > "$last"; fi\n`;
  writeFileSync(compiler, script, { mode: 0o755 });
  const result = cartwheel(["export", "snake", "--firmware", board, "--out", out], {
    env: { ...process.env, CC: compiler },
  });
  expect([result.stdout, existsSync(join(out, file))]).toEqual([`${join(out, file)}\n`, true]);
});

describe("check", () => {
  test.each(["snake", "missile", "jumper"])("passes %s", (name) => {
    const { status, stdout } = cartwheel(["check", name, "--json"]);
    const { portable, findings, costliestFrame } = JSON.parse(stdout);
    expect([status, portable, [...new Set(findings.map(({ verdict }) => verdict))]]).toEqual([0, true, ["ok"]]);
    expect(costliestFrame.fuel).toBeGreaterThan(0);
  });

  const PASSIVE = '(data $bytes "abc") (func (memory.init $bytes (i32.const 8000) (i32.const 0) (i32.const 3)))';
  test.each([
    [1, /problem +size +.* over 64 KiB/, `(func ${"nop ".repeat(66_000)})`],
    [1, /problem +imports +"blit" is imported as \(i32, i32, i32, i32, i32\)/, imported("blit", 5)],
    [1, /problem +imports +only Cartwheel has "abort"/, imported("abort", 4)],
    [1, /problem +imports +no runtime has the function "launch"/, imported("launch", 0)],
    [1, /problem +features +.*memory\.init.*rejected by the interpreter/, PASSIVE],
    [1, /problem +features +SIMD/, "(func (drop (i32x4.splat (i32.const 1))))"],
    [1, /problem +play +crashed on frame 0/, '(func (export "update") unreachable)'],
    [
      0,
      /warning +speed +the costliest frame is 0.*over the budget/,
      `${imported("blit", 6)} (func (export "update") ${call("blit", 8000, 0, 0, 160, 160, 1).repeat(20)})`,
    ],
  ])("exits with %i and says %s", (status, finding, fields) => {
    const result = cartwheel(["check", cartFile("checked.wasm", fields), "--frames", "3"]);
    expect(result).toMatchObject({ status, stdout: expect.stringMatching(finding) });
  });
});

test.skipIf(lacks("firmware"))("the manual's new board builds in an exported project", () => {
  const project = join(folder, "own-board");
  expect(cartwheel(["export", "snake", "--firmware", "mps2-an386", "--out", project]).status).toBe(0);
  const board = codeOf("docs/firmware.md", "c");
  const drivers = [...new Set(board.match(/device_\w+/g))].map((name) => `static int ${name}() { return 0; }\n`);
  writeFileSync(join(project, "board.c"), board);
  writeFileSync(join(project, "device.h"), drivers.join(""));
  expect(spawnSync("make", ["-s"], { cwd: project, encoding: "utf8" })).toMatchObject({ status: 0, stderr: "" });
});
