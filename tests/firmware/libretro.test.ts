// A libretro export under a small frontend: input, sound, saves and save states. Then under RetroArch.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { boot } from "cartwheel";
import { withDpadPointer } from "cartwheel/shim";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { createSynth } from "../../host/machine/synth.js";
import { lacks } from "../setup/tools.js";
import { rgb565 } from "../support/boards.js";
import { cartwheel, ROOT, scratchFolder } from "../support/cli.js";
import { wat } from "../support/wat.js";
import { colorsOf, countDiffering, xServer } from "./x-server.js";

const sample = (name) => readFileSync(join(ROOT, "tests/samples", name));
const COUNTER = wat(`${sample("counter.wat")}`);
const RETRO_A_AND_UP = 0x110;
const A_AND_UP = 0x41;
const RETRO_SELECT = 4;
/** Each of the console's buttons, with the joypad's bit for it. */
const RETRO_BITS = Object.entries({ 1: 256, 2: 1, 16: 64, 32: 128, 64: 16, 128: 32 });
/** Where a state holds the cartridge's memory. */
const STATE_MEMORY = 1266;

describe.skipIf(lacks("runtimes"))("a libretro core", () => {
  const folder = scratchFolder();
  const read = (name) => readFileSync(join(folder, name));

  beforeAll(() => {
    writeFileSync(join(folder, "counter.wasm"), COUNTER);
    writeFileSync(join(folder, "my-cc"), '#!/bin/sh\necho used >> "$0.log"\nexec cc "$@"\n', { mode: 0o755 });
    const args = ["export", "counter.wasm", "--firmware", "libretro", "--out", "core"];
    const env = { ...process.env, CC: join(folder, "my-cc") };
    expect(cartwheel(args, { cwd: folder, env }).stderr).toBe("");
    const source = join(ROOT, "tests/firmware/frontend.c");
    execFileSync("cc", ["-I/usr/include/libretro-common", source, "-ldl", "-o", "frontend"], { cwd: folder });
  });

  /** `files` are `{ name: content }`, for the steps to load. */
  function run(steps, files = {}, variables = {}) {
    for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
    const options = { cwd: folder, encoding: "utf8", env: { ...process.env, ...variables } };
    const { status, stdout } = spawnSync(join(folder, "frontend"), ["core/counter_libretro.so", ...steps], options);
    if (status !== 0) return { status };
    const outputs = ["state", "srm", "pixels", "samples"].map((type) => [type, read(`out.${type}`)]);
    return { ...Object.fromEntries(outputs), messages: stdout };
  }

  const play = (frames, buttons, files = {}) => run([...Object.keys(files), `${frames}:${buttons}`], files);

  const savedCount = ({ srm }) => [srm.readUInt16LE(0), srm.readInt32LE(2)];

  test("is built by the compiler that CC names", () => {
    expect(`${read("my-cc.log")}`.split("\n").length).toBeGreaterThan(10);
  });

  test("gives the picture and the samples of Node", async () => {
    const [machine, synth] = [await boot(COUNTER), await createSynth()];
    const samples = Array.from({ length: 20 }, () => {
      machine.step({ gamepads: [A_AND_UP] });
      return [...synth.render(machine.tones)];
    });
    const played = play(20, RETRO_A_AND_UP);
    expect(played.pixels.equals(Buffer.from(rgb565(machine.memory).buffer))).toBe(true);
    expect(played.samples.equals(Buffer.from(Int16Array.from(samples.flat()).buffer))).toBe(true);
  });

  test("saves to save RAM, and boots from it", () => {
    const first = play(5, RETRO_A_AND_UP);
    expect(savedCount(first)).toEqual([4, 5]);
    expect(savedCount(play(3, RETRO_A_AND_UP, { "in.srm": first.srm }))).toEqual([4, 8]);
  });

  test.each([
    ["that it has just saved", () => play(10, RETRO_A_AND_UP).state],
    ["of version 1", () => gunzipSync(sample("libretro-1.state.gz"))],
  ])("plays on from a state %s, sound and all", (_, state) => {
    const [resumed, straight] = [play(10, RETRO_A_AND_UP, { "in.state": state() }), play(20, RETRO_A_AND_UP)];
    expect(savedCount(resumed)).toEqual([4, 20]);
    expect(resumed.pixels.equals(straight.pixels)).toBe(true);
    expect(resumed.samples.equals(straight.samples.subarray(-resumed.samples.length))).toBe(true);
  });

  test("refuses a state that is cut short or of another cartridge", () => {
    const { state } = play(1, 0);
    expect(play(1, 0, { "in.state": state.subarray(0, -1) }).status).toBe(3);
    expect(play(1, 0, { "in.state": Buffer.from(state).fill("0", 8, 72) }).status).toBe(3);
  });

  test("has the d-pad as a mouse, by its option or by Select, just as the shim has", async () => {
    const holds = fc.array(fc.tuple(fc.integer({ min: 1, max: 70 }), fc.nat(255)), { minLength: 1, maxLength: 6 });
    const property = fc.asyncProperty(holds, fc.boolean(), async (holds, byOption) => {
      const [machine, device] = [await boot(COUNTER), {}];
      const input = { gamepads: new Uint8Array(4), mouse: { x: 0, y: 0, buttons: 0 } };
      const board = withDpadPointer({
        readInput: ({ gamepads }) => gamepads.set([device.pad]),
        present: (memory) => Object.assign(device, { shown: memory }),
      });
      const steps = holds.map(([frames, pad], index) => {
        device.pad = pad;
        for (let frame = 0; frame < frames; frame++) {
          board.readInput(input);
          machine.step(input);
        }
        const bits = RETRO_BITS.reduce((sum, [button, bit]) => (pad & button ? sum | bit : sum), 0);
        return `${frames}:${bits | (index === 0 && !byOption ? RETRO_SELECT : 0)}`;
      });
      board.present(machine.memory);
      const { pixels, state } = run(steps, {}, { OPTION: byOption ? "enabled" : "disabled" });
      expect(pixels.equals(Buffer.from(rgb565(device.shown).buffer))).toBe(true);
      // The memory has the mouse, and no arrow.
      expect(state.subarray(STATE_MEMORY, STATE_MEMORY + 65536).equals(machine.memory)).toBe(true);
    });
    await fc.assert(property, { seed: 13, numRuns: 12 });
  });

  describe("when a state from before the newest save is loaded", () => {
    const asides = () => readdirSync(folder).filter((name) => name.startsWith("counter.aside-"));
    function afterState(...steps) {
      for (const name of asides()) rmSync(join(folder, name));
      const files = { "old.state": play(2, RETRO_A_AND_UP).state, "in.srm": play(43, RETRO_A_AND_UP).srm };
      return run(["in.srm", "1:0", "old.state", ...steps], files);
    }

    test("keeps that save, and a reset boots from it", () => {
      expect(savedCount(afterState("100:0"))).toEqual([4, 43]);
      expect(savedCount(afterState("reset", `1:${RETRO_A_AND_UP}`))).toEqual([4, 44]);
      expect(asides()).toEqual([]);
    });

    test("sets it aside with a message before the game saves over it, once for a whole rewind", () => {
      const rewind = [3, 1, 2, 4].flatMap((frames) => ["old.state", `${frames}:${RETRO_A_AND_UP}`]);
      const result = afterState(...rewind);
      expect(savedCount(result)).toEqual([4, 6]);
      expect(result.messages).toMatch(/^[^\n]*set aside in the saves folder\n$/);
      expect(asides().map((name) => savedCount({ srm: read(name) }))).toEqual([[4, 43]]);
    });

    test("sets aside what was earned since, when a state is loaded again", () => {
      afterState(`100:${RETRO_A_AND_UP}`, "old.state", `1:${RETRO_A_AND_UP}`);
      expect(new Set(asides().map((name) => savedCount({ srm: read(name) })[1]))).toEqual(new Set([43, 102]));
    });
  });

  describe("in RetroArch", () => {
    const env = xServer("480x480", { HOME: folder, XDG_CONFIG_HOME: folder });
    beforeAll(() => void mkdirSync(join(folder, "kept")));

    /** Plays with no button pressed. `content` is a file that the core ignores. */
    function retroarch(game, frames, more = {}, content = []) {
      const drivers = { video: "gl", audio: "null", input: "null", menu: "null", input_joypad: "null" };
      const settings = {
        ...Object.fromEntries(Object.entries(drivers).map(([kind, driver]) => [`${kind}_driver`, driver])),
        ...{ video_font_enable: false, suspend_screensaver_enable: false, config_save_on_exit: false },
        ...{ libretro_directory: join(folder, "core"), libretro_info_path: join(folder, "core") },
        ...{ savefile_directory: join(folder, "kept"), savestate_directory: join(folder, "kept"), ...more },
      };
      const lines = Object.entries(settings).map(([name, value]) => `${name} = "${value}"\n`);
      writeFileSync(join(folder, "retroarch.cfg"), lines.join(""));
      const shot = [`--max-frames=${frames}`, "--max-frames-ss", "--max-frames-ss-path=retroarch.png"];
      const args = ["-c", "retroarch.cfg", "-L", join(folder, `core/${game}_libretro.so`), ...shot, ...content];
      execFileSync("retroarch", args, { cwd: folder, env, timeout: 60_000, stdio: "pipe" });
    }

    test("boots from its .srm file, and saves and loads a state, which its .info file allows", () => {
      // RetroArch's automatic states need content, and then go by its name.
      const automatic = { savestate_auto_save: true, savestate_auto_load: true, savestate_file_compression: false };
      const srm = Buffer.alloc(1026).fill(Buffer.of(4, 0, 43), 0, 3);
      for (const file of ["any.txt", "kept/any.srm"]) writeFileSync(join(folder, file), srm);
      const countAfter = (frames) => {
        retroarch("counter", frames, automatic, ["any.txt"]);
        const file = read("kept/any.state.auto");
        return file.readInt32LE(file.indexOf("CWFS") + STATE_MEMORY + 8000);
      };
      expect(countAfter(60)).toBe(43 + 60);
      // The state arrives on a thread of its own, some frames after the start.
      expect(countAfter(50)).toBeGreaterThanOrEqual(43 + 60);
      expect(read("kept/any.srm")).toEqual(srm);
    });

    test("runs a game, pixel for pixel", () => {
      // The same folder and compiler, so that the cores are not compiled again.
      const env = { ...process.env, CC: join(folder, "my-cc") };
      expect(
        cartwheel(["export", "jumper", "--firmware", "libretro", "--out", "core"], { cwd: folder, env }).status,
      ).toBe(0);
      expect(cartwheel(["run", "jumper", "--frames", "30", "--screenshot", "node.png"], { cwd: folder }).status).toBe(
        0,
      );
      retroarch("jumper", 30);
      expect(countDiffering(colorsOf(read("retroarch.png")), colorsOf(read("node.png")))).toBe(0);
    });
  });
});
