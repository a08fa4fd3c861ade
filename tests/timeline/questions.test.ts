// The answers of `cartwheel/timeline`, on small cartridges whose right answers are known.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { boot, parseReplay } from "cartwheel";
import { openTimeline } from "cartwheel/timeline";
import { describe, expect, test } from "vitest";
import { lacks } from "../setup/tools.js";
import { cartwheel, scratchFolder } from "../support/cli.js";
import { call, cart, imported, wat } from "../support/wat.js";

const idle = (frames) => ({ replay: parseReplay(`cartwheel replay 1\n${frames} wait`) });

test("the profiler gives each function the fuel that it spent", async () => {
  // One turn of this loop is priced at 10 for the loop, 3 for br_if, 1 for sub, 0.5 for tee and 0.25 each for get and
  // const. That is 15 cycles, which is 8 units of fuel when rounded up.
  const spin = (name, body = "") =>
    `(func $${name} (param $turns i32) ${body}
      (loop $again (br_if $again (local.tee $turns (i32.sub (local.get $turns) (i32.const 1))))))`;
  const bytes = cart(`${imported("rect", 4)} ${spin("inner")} ${spin("outer", call("inner", 3000))}
    (func $paint ${call("rect", 0, 0, 160, 160)})
    (func $update (export "update") ${call("outer", 1000)} ${call("outer", 1000)} ${call("inner", 500)} (call $paint))`);
  const { functions } = await (await openTimeline(bytes, idle(1))).detail(0);
  const { inner, outer, paint, update } = Object.fromEntries(functions.map((each) => [each.site.function, each]));
  const machine = await boot(bytes);
  machine.step();

  // Entering a function and calling another cost a little more.
  const expectAbout = (fuel, turns) => expect(fuel - 8 * turns).toSatisfy((rest) => rest >= 0 && rest < 50);
  expect([inner.calls, outer.calls, paint.calls, update.calls]).toEqual([3, 2, 1, 1]);
  expectAbout(inner.code, 6500);
  expectAbout(outer.code, 2000);
  expectAbout(outer.total, 8000);
  expectAbout(update.code, 0);
  expect([inner.drawing, outer.drawing, paint.drawing, update.drawing]).toEqual([0, 0, machine.cost.drawing, 0]);
  expect(update.total).toBe(machine.cost.code + machine.cost.drawing);
  expect(functions[0]).toBe(inner);
});

test("a tone reads the same in a frame's calls and in its channels", async () => {
  for (const [mode, duty] of [0.125, 0.25, 0.5, 0.25].entries()) {
    const bytes = cart(
      `${imported("tone", 4)} (func (export "update") ${call("tone", 70, 0x0a0005, 60, 0x51 | (mode << 2))})`,
    );
    const timeline = await openTimeline(bytes, idle(1));
    const texts = (await timeline.detail(0)).calls[0].arguments.map(({ text }) => text);
    expect(texts).toEqual(["A#4", "decay 10, sustain 5", "60", `pulse 2, duty ${100 * duty}%, left`]);
    expect((await timeline.channels(0))[1]).toMatchObject({ name: "pulse 2", duty, pan: "left", stage: "decay" });
  }
});

test.each([1, 0])("inspecting a cartridge with %i pages of its own memory changes nothing", async (pages) => {
  const guard = pages ? "(if (i32.load (i32.const 0)) (then unreachable))" : "";
  const bytes = wat(`(module (memory ${pages}) (global $count (mut i32) (i32.const 100))
    (func (export "update") ${guard} (global.set $count (i32.add (global.get $count) (i32.const 1)))))`);
  const timeline = await openTimeline(bytes, idle(10));
  for (const frame of [2, 3, 9]) {
    const { globals, error } = await timeline.state(frame);
    expect(error).toBeUndefined();
    expect(globals.map(({ name, value }) => `${name} ${value}`)).toEqual(pages ? [`count ${101 + frame}`] : []);
  }
  expect(await timeline.crashLocation()).toBeUndefined();
});

test("openTimeline says what it takes", async () => {
  await expect(openTimeline("cart.wasm")).rejects.toThrow(/takes a cartridge's bytes/);
  await expect(openTimeline(cart(""), { replay: "cartwheel replay 1" })).rejects.toThrow(/parseReplay/);
  await expect(openTimeline(cart(""), { disk: new ArrayBuffer(5000) })).rejects.toThrow(/1024/);
  await expect((await openTimeline(cart(""), idle(3))).state(3)).rejects.toThrow(/no frame 3.* from -1 to 2/);
});

describe.skipIf(lacks("clang"))("a stack that grows over the screen", () => {
  const folder = scratchFolder();
  const LAYOUT =
    "--no-entry,--import-memory,--initial-memory=65536,--max-memory=65536,-zstack-size=14752,--stack-first";

  function overflowOf(body, level) {
    const source = `static int frame;
      __attribute__((noinline)) static int dig(int depth) { ${body} }
      __attribute__((export_name("update"))) void update(void) { dig(frame++ < 5 ? 3 : 10); }`;
    writeFileSync(join(folder, "game.c"), source);
    // In one step, clang would hand the module to any wasm-opt on the path, which drops its names.
    execFileSync("clang", ["--target=wasm32", level, "-c", "game.c"], { cwd: folder });
    execFileSync("wasm-ld", ["game.o", "-o", "game.wasm", ...LAYOUT.split(",")], { cwd: folder });
    const { status, stdout, stderr } = cartwheel(["inspect", "game.wasm", "--frame", "7", "--json"], { cwd: folder });
    expect(status).toBe(0);
    const { stackOverflow: found } = JSON.parse(stdout);
    expect(/the stack grows over the screen on frame \d, in dig: it has only 8192 bytes/.test(stderr)).toBe(!!found);
    return found && [found.frame, found.site.function];
  }

  const recursing = (size) =>
    `volatile char room[${size}]; room[depth] = 1; return depth ? dig(depth - 1) + room[0] : 0;`;

  test.each(["-O0", "-O1"])("is named with its frame and its function at %s, and one that fits is not", (level) => {
    expect(overflowOf(recursing(1000), level)).toEqual([5, "dig"]);
    expect(overflowOf("volatile char room[9000]; room[depth] = 1; return room[0];", level)).toEqual([0, "dig"]);
    expect(overflowOf(recursing(600), level)).toBeUndefined();
  });

  test.each([
    ["a counter that a game lowers", "(global.set 0 (i32.sub (global.get 0) (i32.const 1600)))"],
    ["a difference that is stored on the stack", "(i32.store (global.get 0) (i32.sub (i32.const 0) (i32.const 16)))"],
  ])("is not seen in %s", (_, lower) => {
    writeFileSync(
      join(folder, "timer.wasm"),
      cart(`(global (mut i32) (i32.const 16000)) (func (export "update") ${lower})`),
    );
    expect(cartwheel(["inspect", "timer.wasm", "--frame", "20"], { cwd: folder })).toMatchObject({
      status: 0,
      stderr: "",
    });
  });
});
