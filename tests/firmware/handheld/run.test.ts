// `run --board` on a handheld, as a user types it, and the runner beneath it.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { boot } from "cartwheel";
import { describe, expect, test } from "vitest";
import { Handheld } from "../../../host/firmware/rp2040/handheld.js";
import { playOn } from "../../../host/firmware/rp2040/play.js";
import { lacks } from "../../setup/tools.js";
import { cartwheel, scratchFolder } from "../../support/cli.js";
import { call, cart, imported } from "../../support/wat.js";
import { buildUf2, skip } from "./probe.js";

describe.skipIf(lacks("firmware"))("run --board", () => {
  const folder = scratchFolder();

  test("writes what run does for a replay, and adds flash, RAM and cycles", () => {
    const replay = join(folder, "play.replay");
    writeFileSync(replay, "cartwheel replay 1\n3 wait\n1 a\n20 wait\n10 left mouse 30 40 click\n");
    const run = (name, ...flags) => {
      const files = ["png", "wav", "gif"].map((type) => join(folder, `${name}.${type}`));
      const outputs = ["--screenshot", files[0], "--wav", files[1], "--gif", files[2]];
      const { stdout } = cartwheel(["run", "missile", "--replay", replay, "--json", ...outputs, ...flags]);
      return { report: JSON.parse(stdout), files: files.map((file) => readFileSync(file).toString("base64")) };
    };
    const [here, there] = [run("here"), run("there", "--board", "pico-lcd-1.3")];
    expect(there.files).toEqual(here.files);
    expect(there.report).toMatchObject({ ...here.report, board: "pico-lcd-1.3" });
    const { flash, ram, cyclesPerFrame } = there.report;
    const { mean, median, worst } = cyclesPerFrame;
    // Nearly all of the flash is copied to RAM.
    expect([flash > 10_000, ram > 65_536 + flash, ram < 264 * 1024]).not.toContain(false);
    expect([median > 20_000, mean < worst, median < worst, worst < 200e6 / 60 / 3]).not.toContain(false);
  });

  test("passes on any input, the disk and traces, and ends in the errors of Node", async () => {
    const bytes = cart(`
      ${imported("tracef", 2)} ${imported("diskr", 2, "i32")} ${imported("diskw", 2, "i32")}
      (data (i32.const 8000) "%x %x \\e9\\00")
      (func (export "update")
        (drop ${call("diskr", 8003, 2)}) (drop ${call("diskw", 0x16, 4)}) ${call("tracef", 8000, 0x16)}
        (if (i32.eq (i32.load8_u (i32.const 0x16)) (i32.const 1)) (then (drop (i32.load (i32.const 65533)))))
        (loop (br_if 0 (i32.eq (i32.load8_u (i32.const 0x16)) (i32.const 2)))))`);
    const uf2 = await buildUf2(bytes, "picosystem", folder);
    for (const pad of [1, 2]) {
      const inputs = [{ gamepads: [16, 32, 64, 1], mouse: { x: -3, y: 9, buttons: 2 } }, { gamepads: [pad] }];
      const [ours, theirs] = [[], []];
      const disk = Buffer.from("%d");
      const machine = await boot(bytes, { disk, onTrace: (line) => ours.push(line) });
      const board = new Handheld("picosystem", { uf2 });
      const frames = playOn(board, inputs, {
        disk,
        onTrace: (line) => theirs.push(line),
        shouldStop: async () => true,
      });

      machine.step(inputs[0]);
      expect([...(await frames.next()).value.disk]).toEqual([...machine.disk]);
      const crash = frames.next().catch((error) => error);
      if (pad === 2) setImmediate(() => skip(board, 2500));
      const { message, kind } = await crash;
      expect(() => machine.step(inputs[1])).toThrow(message);
      expect([kind, theirs]).toEqual([pad === 1 ? "trap" : "hang", ours]);
    }
  });
});
