// All of `cartwheel/shim`, where there is nothing but ECMAScript, WebAssembly and TextDecoder.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as shim from "cartwheel/shim";
import { build } from "vite";
import { expect, test } from "vitest";
import { ROOT } from "../support/cli.js";
import { cart } from "../support/wat.js";
import { runBare } from "./bare-context.js";

const lib = { entry: join(ROOT, "host/shim/index.ts"), formats: ["iife"], name: "shim" };
const [{ output }] = await build({ configFile: false, logLevel: "silent", build: { lib, write: false } });
const evaluate = runBare(output[0].code);

/** Plays five seconds, and sums up all that the board was given. Its source is evaluated in the bare context too. */
async function play(shim, bytes) {
  const seen = { frames: 0, st7789: 0, sharp: 0, sound: 0, traces: [], saves: [] };
  const digest = (name, values, length) => {
    for (let i = 0; i < length; i++) seen[name] = (seen[name] * 31 + values[i]) | 0;
  };
  let time = 0;
  const now = () => time;
  const panels = [
    await shim.openSt7789({ command() {}, wait() {}, data: (data, length) => digest("st7789", data, length) }),
    shim.openSharpMemory({ transfer: (data, length) => digest("sharp", data, length) }),
  ];
  const presenters = await Promise.all(panels.map((panel) => shim.createPresenter(panel, { now })));
  const latch = new shim.InputLatch();
  const board = {
    now,
    readInput: (input) => latch.read(input),
    present: (memory) => presenters.map((present) => present(memory)),
    play: (samples) => digest("sound", samples, samples.length),
    load: () => Uint8Array.of(7),
    save: (disk) => seen.saves.push([...disk]),
  };
  const pointing = shim.withDpadPointer(board, () => time > 4000);
  const onTrace = (line) => seen.traces.push(line);
  const loop = await shim.bootBoard(shim.prepare(Uint8Array.from(bytes)), pointing, { onTrace });
  try {
    for (; time < 4990; time += 5) {
      latch.setButtons("pins", time % 1000 === 500 ? shim.BUTTON_A : 0);
      seen.frames += loop.tick();
    }
  } catch (error) {
    if (!(error instanceof shim.CartError)) throw error;
    seen.crash = error.kind;
  }
  return seen;
}

const playBare = (bytes) => evaluate(`(${play})(shim, [${bytes.join()}])`);

test("the context has none of a host's globals", () => {
  const names = ["console", "process", "require", "Buffer", "setTimeout", "performance", "TextEncoder", "atob", "URL"];
  expect(names.filter((name) => evaluate(`typeof ${name}`) !== "undefined")).toEqual([]);
});

test("Snake gives the same pixels and samples there as in Node", async () => {
  const snake = readFileSync(join(ROOT, "roms/snake.wasm"));
  const seen = await playBare(snake);
  expect(seen).toEqual(await play(shim, snake));
  expect(seen.frames).toBe(300);
  expect([seen.st7789, seen.sharp, seen.sound]).not.toContain(0);
});

test("traces, saves and crashes work there", async () => {
  const seen = await playBare(
    cart(`
      (import "env" "traceUtf8" (func $trace (param i32 i32)))
      (import "env" "diskr" (func $diskr (param i32 i32) (result i32)))
      (import "env" "diskw" (func $diskw (param i32 i32) (result i32)))
      (data (i32.const 7000) "\\c3\\a9")
      (func (export "update")
        (call $trace (i32.const 7000) (i32.const 2))
        (drop (call $diskr (i32.const 7000) (i32.const 1)))
        (drop (call $diskw (i32.const 7000) (i32.const 2)))
        unreachable)`),
  );
  expect(seen).toMatchObject({ traces: ["é"], saves: [[7, 0xa9]], crash: "trap" });
});
