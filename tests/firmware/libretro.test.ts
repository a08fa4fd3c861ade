// A libretro export under a small frontend: input, sound, saves and save states.
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { boot } from "cartwheel";
import { beforeAll, describe, expect, test } from "vitest";
import { createSynth } from "../../host/machine/synth.js";
import { lacks } from "../setup/tools.js";
import { rgb565 } from "../support/boards.js";
import { cartwheel, ROOT, scratchFolder } from "../support/cli.js";
import { wat } from "../support/wat.js";

const sample = (name) => readFileSync(join(ROOT, "tests/samples", name));
const COUNTER = wat(`${sample("counter.wat")}`);
const RETRO_A_AND_UP = 0x110;
const A_AND_UP = 0x41;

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

  /** `files` are `{ name: content }` to load first. */
  function play(frames, buttons, files = {}) {
    for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
    const args = ["core/counter_libretro.so", frames, buttons, ...Object.keys(files)];
    const { status } = spawnSync("./frontend", args, { cwd: folder });
    if (status !== 0) return { status };
    return Object.fromEntries(["state", "srm", "pixels", "samples"].map((type) => [type, read(`out.${type}`)]));
  }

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
});
