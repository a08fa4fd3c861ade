// `run`, `inspect` and `diff` on the game with planted bugs, and a test that the timeline exports from it.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { boot, parseReplay } from "cartwheel";
import { PNG } from "pngjs";
import { beforeAll, describe, expect, test } from "vitest";
import { exportTest } from "../../host/inspect/test-export.js";
import { loadCartridge } from "../../host/timeline/cartridge.js";
import { Timeline } from "../../host/timeline/timeline.js";
import { FLASH, lineOf, plantGame, RED, REPLAY, SOURCE } from "../debugger/support.js";
import { cartwheel, ROOT, scratchFolder } from "../support/cli.js";
import { call, cart, imported } from "../support/wat.js";

const folder = scratchFolder();
const read = (file) => readFileSync(join(folder, file));
const run = (line) => cartwheel(line.split(" "), { cwd: folder });
const ask = (line) => JSON.parse(run(`${line} --json`).stdout);
const lineAt = ({ location }) => location.site.source.line;

beforeAll(() => {
  plantGame(folder);
  writeFileSync(join(folder, "crash.replay"), "cartwheel replay 1\n7 wait\n5 b");
  writeFileSync(join(folder, "index.ts"), SOURCE.replace("HERO_Y, heroX + 8", "heroX + 8, HERO_Y"));
  run("build");
  copyFileSync(join(folder, "cart.wasm"), join(folder, "mended.wasm"));
  writeFileSync(join(folder, "index.ts"), SOURCE);
  run("build");
});

describe("run", () => {
  test("hashes each frame's palette and framebuffer, and writes the picture, the motion and the sound", async () => {
    const [machine, hash] = [await boot(read("cart.wasm"), { onTrace() {} }), createHash("sha256")];
    for (const input of [...parseReplay(REPLAY).inputs].slice(0, 22)) {
      machine.step(input);
      hash.update(machine.memory.subarray(4, 20)).update(machine.memory.subarray(160, 6560));
    }
    const result = run(
      "run cart.wasm --replay bug.replay --frames 22 --screenshot a.png --gif a.gif --wav a.wav --json",
    );
    expect(result).toMatchObject({ status: 0, stderr: "bang <b>\n" });
    expect(JSON.parse(result.stdout)).toEqual({ frames: 22, hash: hash.digest("hex") });

    const at = 4 * (FLASH.y * 160 + FLASH.x);
    expect([...PNG.sync.read(read("a.png")).data.subarray(at, at + 3)]).toEqual(RED);
    expect(read("a.gif").toString("latin1", 0, 6)).toBe("GIF89a");
    const samples = read("a.wav").subarray(44);
    expect(samples).toHaveLength(22 * 735 * 4);
    expect(Math.floor(samples.findIndex(Boolean) / (735 * 4))).toBe(20);
  });

  test("a crash gives its frame, and status 1", () => {
    const { status, stdout, stderr } = run("run cart.wasm --replay crash.replay --json");
    expect([status, JSON.parse(stdout).frames]).toEqual([1, 7]);
    expect(stderr).toMatch(/^cartwheel: crashed on frame 7.*unreachable/);
    expect(JSON.parse(stdout)).toMatchObject({ errorIn: "update", errorAt: `index.ts:${lineOf("crashes")}` });
    expect(run("check cart.wasm --replay crash.replay").stdout).toContain(`in update (index.ts:${lineOf("crashes")})`);
  });
});

describe("inspect", () => {
  const inspect = (flags) => ask(`inspect cart.wasm --replay bug.replay ${flags}`);

  test("lists a frame's calls with their arguments, each at the game's own line", () => {
    const { calls, traces, functions } = inspect("--frame 20");
    expect(calls.map(({ name }) => name).join(" ")).toMatch(/^diskw tone trace\w* rect rect rect store$/);
    expect(calls[5].arguments.map(({ value }) => value)).toEqual([100, 38, 4, 4]);
    expect([calls[3], calls[5], calls[6]].map(lineAt)).toEqual(["sky", "guilty", "stores"].map(lineOf));
    expect(traces).toEqual(["bang <b>"]);
    expect(functions.length).toBeGreaterThan(0);
  });

  test("names each painter of a pixel, a direct store too", () => {
    const painters = (at) => inspect(`--frame 21 --pixel ${at}`).pixel.painters.map(({ call }) => lineAt(call));
    expect(painters(`${FLASH.x},${FLASH.y}`)).toEqual([lineOf("sky"), lineOf("guilty")]);
    expect(painters("0,0")).toEqual([lineOf("sky"), lineOf("stores")]);
    expect(painters("0,159")).toEqual([]);
  });

  test("finds an address's last and next change, and the line", () => {
    const address = 160 + FLASH.y * 40 + (FLASH.x >> 2);
    const { lastChange, nextChange } = inspect(`--frame 21 --address ${address}`).address;
    expect([lastChange.frame, nextChange.frame]).toEqual([20, 23]);
    expect(lineAt(lastChange.writes.at(-1))).toBe(lineOf("guilty"));
  });

  test("prints values by name, from a release build", () => {
    const prints = "--frame 20 --print shots --print flashLeft>1 --print HERO_Y/8.0";
    expect(inspect(prints).values).toEqual({ shots: 1, "flashLeft>1": true, "HERO_Y/8.0": 12.5 });
    expect(run(`inspect cart.wasm --replay bug.replay ${prints}`).stdout).toBe(
      "shots = 1\nflashLeft>1 = true\nHERO_Y/8.0 = 12.5\n",
    );
    expect(run("inspect cart.wasm --frame 0 --print shot")).toMatchObject({
      status: 2,
      stderr: 'cartwheel: cannot print "shot": nothing is named shot here. Did you mean shots?\n',
    });
    expect(run("inspect cart.wasm --frame 0 --print shots+")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("a value is missing at the end"),
    });
  });

  test("shows the stack of a pixel's painter", () => {
    const { stdout } = run(`inspect cart.wasm --replay bug.replay --frame 21 --pixel ${FLASH.x},${FLASH.y}`);
    expect(stdout).toContain(`  in drawFlash (index.ts:${lineOf("guilty")})\n  in update (index.ts:`);
  });

  test("groups the calls that a loop repeats, unless it is asked for all", () => {
    const turn = `${call("rect", 0, 0, 1, 1)} ${call("oval", 0, 0, 2, 2)}`;
    const looping = cart(`${imported("rect", 4)} ${imported("oval", 4)}
      (func (export "update") (local $turns i32)
        (loop ${turn} (br_if 0 (i32.lt_u (local.tee $turns (i32.add (local.get $turns) (i32.const 1))) (i32.const 400))))
        ${call("rect", 9, 9, 9, 9)})`);
    writeFileSync(join(folder, "tiles.wasm"), looping);
    expect(run("inspect tiles.wasm --frame 0").stdout.split("\n").slice(1, -1)).toEqual([
      "    0  rect(0, 0, 1, 1)  update  and 399 more, up to call 798",
      "    1  oval(0, 0, 2, 2)  update  and 399 more, up to call 799",
      "  800  rect(9, 9, 9, 9)  update",
      "Calls that repeat are grouped. Add --all to list each one.",
    ]);
    expect(run("inspect tiles.wasm --frame 0 --all").stdout.match(/ update$/gm)).toHaveLength(801);
  });

  test("places a crash, and does with functions where there is no source map", () => {
    const crash = run("inspect cart.wasm --replay crash.replay --frame 7");
    expect([crash.status, crash.stdout]).toEqual([1, expect.stringContaining(`index.ts:${lineOf("crashes")}`)]);
    expect(run("inspect mended.wasm --frame 0").stdout).toMatch(/rect\(0, 0, 160, 80\) +\S+/);
  });
});

test("diff finds the first frame that differs", () => {
  expect(ask("diff cart.wasm mended.wasm --replay bug.replay")).toMatchObject({
    frame: 20,
    what: "picture",
    pixels: 32,
  });
  expect(run("diff cart.wasm mended.wasm --replay bug.replay").status).toBe(1);
  expect(run("diff cart.wasm mended.wasm")).toMatchObject({ status: 0, stdout: "They are the same for 600 frames.\n" });
});

test("an exported test passes as written, and fails on a build that looks different", async () => {
  const timeline = await Timeline.open(loadCartridge({ bytes: read("cart.wasm"), name: 'a `"game"` \\\n' }), {
    replay: parseReplay(REPLAY),
  });
  for (const [file, path] of [["carried"], ["same", "cart.wasm"], ["other", "mended.wasm"]]) {
    const source = await exportTest(timeline.replayer, { from: 10, to: 40, path });
    writeFileSync(join(folder, `${file}.test.js`), source);
  }
  mkdirSync(join(folder, "node_modules"), { recursive: true });
  symlinkSync(ROOT, join(folder, "node_modules/cartwheel"));
  symlinkSync(join(ROOT, "node_modules/vitest"), join(folder, "node_modules/vitest"));
  const vitest = [join(ROOT, "node_modules/vitest/vitest.mjs"), "run", "--reporter=json", "--outputFile=report.json"];
  spawnSync(process.execPath, vitest, { cwd: folder });
  const outcomes = JSON.parse(read("report.json")).testResults.map(
    ({ name, assertionResults: [{ status }] }) => `${name.match(/(\w+)\.test/)[1]} ${status}`,
  );
  expect(outcomes.sort()).toEqual(["carried passed", "other failed", "same passed"]);
});
