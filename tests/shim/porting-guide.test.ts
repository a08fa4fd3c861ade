// The examples in docs/porting.md, built and run as a reader would.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { boot } from "cartwheel";
import { createPresenter } from "cartwheel/shim";
import { beforeAll, expect, test } from "vitest";
import { ROOT, scratchFolder } from "../support/cli.js";
import { createRandom } from "../support/random.js";
import { cart } from "../support/wat.js";
import { runBare } from "./bare-context.js";
import { St7789Model } from "./controller-models.js";
import { screenMemory } from "./fakes.js";
import { expectedPicture, firstDifference } from "./panel-rule.js";

/** Draws an oval. On button A it plays a tone and adds one to its save, and on button B it crashes. */
const GAME = cart(`
  (import "env" "oval" (func $oval (param i32 i32 i32 i32)))
  (import "env" "tone" (func $tone (param i32 i32 i32 i32)))
  (import "env" "diskr" (func $diskr (param i32 i32) (result i32)))
  (import "env" "diskw" (func $diskw (param i32 i32) (result i32)))
  (func (export "update")
    (call $oval (i32.const 9) (i32.const 30) (i32.const 120) (i32.const 71))
    (if (i32.eq (i32.load8_u (i32.const 0x16)) (i32.const 2)) (then unreachable))
    (if (i32.eq (i32.load8_u (i32.const 0x16)) (i32.const 1)) (then
      (call $tone (i32.const 440) (i32.const 10) (i32.const 50) (i32.const 0))
      (drop (call $diskr (i32.const 7000) (i32.const 1)))
      (i32.store (i32.const 7000) (i32.add (i32.load (i32.const 7000)) (i32.const 1)))
      (drop (call $diskw (i32.const 7000) (i32.const 1))))))`);

const guide = readFileSync(join(ROOT, "docs/porting.md"), "utf8");
const project = scratchFolder();
const run = (program, ...args) => execFileSync(program, args, { cwd: project, encoding: "utf8" });
const npx = (program, ...args) => run(join(ROOT, "node_modules/.bin", program), ...args);

beforeAll(() => {
  mkdirSync(join(project, "node_modules"));
  symlinkSync(ROOT, join(project, "node_modules/cartwheel"));
  symlinkSync(join(ROOT, "node_modules/@types"), join(project, "node_modules/@types"));
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  writeFileSync(join(project, "game.wasm"), GAME);
  for (const [, code, name] of guide.matchAll(/^```[jt]s\n(\/\/ (\S+)\n.*?)^```/gms)) {
    writeFileSync(join(project, name), code);
  }
  npx(.../^npx (tsc .*)/m.exec(guide)[1].split(" "), "handheld.ts", "framebuffer.ts");
});

test("the first board prints the picture", () => {
  const lines = run(process.execPath, "first.js", "game.wasm").split("\n");
  expect(lines).toHaveLength(41);
  expect(lines[0]).toBe(" ".repeat(80));
  expect(lines[16]).toMatch(/^ {5}\+{59}# {15}$/);
});

test("the handheld, as one script in a bare context, has a picture, buttons, sound and saves", async () => {
  npx("vite", "build");
  const play = runBare(readFileSync(join(project, "dist/handheld.iife.js"), "utf8"))("handheld.play");
  const machine = await boot(GAME);
  machine.step();

  const glass = new St7789Model();
  const flash = new Map([[machine.hash, Uint8Array.of(41)]]);
  const [levels, watchers, sounding] = [[], [], []];
  const tap = (pin) => [false, true].map(watchers[pin]);
  const hardware = {
    millis: () => glass.time,
    async sleep(milliseconds) {
      glass.wait(milliseconds);
      if (glass.time === 500) tap(6);
      if (glass.time === 1240) tap(7);
    },
    setPin: (pin, isHigh) => Reflect.set(levels, pin, isHigh),
    watchPin: (pin, onChange) => Reflect.set(watchers, pin, onChange),
    writeSpi: (bytes, length) => (levels[8] ? glass.data(bytes, length) : glass.command(bytes[0])),
    queueSound: (samples) => sounding.push(samples.some(Boolean)),
    readFlash: (name) => flash.get(name),
    writeFlash: (name, bytes) => flash.set(name, bytes),
  };
  await expect(play(hardware, GAME)).rejects.toMatchObject({ kind: "trap" });

  const expected = expectedPicture(machine.memory, { width: 240, height: 240, format: "rgb565be" }, true);
  expect(firstDifference(glass.picture({}), expected, 240)).toBeUndefined();
  expect([...flash.get(machine.hash)]).toEqual([42]);
  // The panel takes 240 ms to start, which leaves a second of play.
  expect(Math.abs(sounding.length - 60)).toBeLessThanOrEqual(1);
  expect(sounding.map(Number).join("")).toMatch(/^0+1{10,12}0+$/);
});

test("the framebuffer driver shows the picture", async () => {
  const { openFramebuffer } = await import(pathToFileURL(join(project, "framebuffer.js")));
  const screen = new Uint16Array(320 * 200);
  const panel = openFramebuffer(new Uint8Array(screen.buffer), 320, 200);
  const memory = screenMemory(createRandom(1));
  (await createPresenter(panel, { now: () => 0 }))(memory);
  expect(firstDifference(screen, expectedPicture(memory, panel), 320)).toBeUndefined();
});
