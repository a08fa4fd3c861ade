// `new` and `build`, and what authors will do with arrays, classes and strings.
import { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { boot } from "cartwheel";
import { beforeAll, describe, expect, test } from "vitest";
import { cartwheel, ROOT, scratchFolder } from "../support/cli.js";
import { codeOf } from "../support/manual.js";
import { bootPeer } from "../support/peer.js";

const TEMPLATES = join(ROOT, "assembly/templates");
const folder = scratchFolder();
const run = (...args) => cartwheel(args, { cwd: folder });
const read = (path) => readFileSync(join(folder, path));

function build(name, source, ...flags) {
  mkdirSync(join(folder, name));
  writeFileSync(join(folder, name, "index.ts"), source);
  expect(run("build", name, ...flags)).toMatchObject({ status: 0, stderr: "" });
  return read(`${name}/cart.wasm`);
}

test("a new game builds to under 3 KiB, or less with --smallest, and a compile error shows its line and leaves that", () => {
  expect(run("new", "game").status).toBe(0);
  expect(run("build", "game")).toMatchObject({ status: 0, stderr: "" });
  const quick = read("game/cart.wasm");
  const { stdout, stderr } = run("build", "game", "--smallest");
  const good = read("game/cart.wasm");
  expect(stderr).toMatch(/: 0%\n.*: \d+%\n/);
  expect(good.length).toBeLessThan(quick.length);
  expect(quick.length).toBeLessThan(3 * 1024);
  expect(stdout).toMatch(new RegExp(`: ${good.length} bytes, \\d+ bytes of memory left`));

  writeFileSync(join(folder, "game/index.ts"), "export function update(): void {\n  jump();\n}\n");
  expect(run("build", "game")).toMatchObject({ status: 1, stderr: expect.stringMatching(/game\/index\.ts:2:3.*jump/) });
  expect(read("game/cart.wasm")).toEqual(good);
});

test("new writes nothing where one of its files is already", () => {
  mkdirSync(join(folder, "mine"));
  writeFileSync(join(folder, "mine/index.ts"), "mine");
  expect(run("new", "mine")).toMatchObject({ status: 2, stderr: expect.stringContaining("index.ts") });
  expect([readdirSync(join(folder, "mine")), `${read("mine/index.ts")}`]).toEqual([["index.ts"], "mine"]);
});

test.each(readdirSync(TEMPLATES))("new --template %s writes all of that template, with an id", (template) => {
  expect(run("new", template, "--template", template).status).toBe(0);
  for (const name of readdirSync(join(TEMPLATES, template), { recursive: true })) {
    const path = join(TEMPLATES, template, name);
    if (name === "package.json")
      expect(JSON.parse(read(join(template, name)))).toMatchObject(JSON.parse(readFileSync(path)));
    else if (statSync(path).isFile() && !/^(\.cartwheel|cart\.wasm)/.test(name))
      expect(read(join(template, name))).toEqual(readFileSync(path));
  }
  expect(JSON.parse(read(`${template}/package.json`)).cartwheel.id).toMatch(`${template}-`);
});

test("build does not write through a link to the game's own source", () => {
  const source = "export function update(): void {}";
  mkdirSync(join(folder, "linked"));
  writeFileSync(join(folder, "linked/index.ts"), source);
  symlinkSync("index.ts", join(folder, "linked/cart.wasm"));
  expect(run("build", "linked", "--debug")).toMatchObject({ status: 2, stderr: expect.stringContaining("a source") });
  expect(`${read("linked/index.ts")}`).toBe(source);
});

test("the SDK page's game keeps a best score", async () => {
  const machine = await boot(build("taps", codeOf("docs/sdk.md", "ts")));
  for (let frame = 0; frame <= 300; frame++) machine.step({ gamepads: [frame % 10 === 0 ? 1 : 0] });
  expect(Buffer.from(machine.disk).readInt32LE(4)).toBe(30);
});

test("strings and objects made on each of 100,000 frames fit beside a 160×160 array, on WASM-4 too", async () => {
  const bytes = build(
    "heap",
    `import { drawText, LIGHT } from "cartwheel/sdk";
    class Spark { constructor(public name: string, public trail: i32[]) {} }
    const world = new Uint8Array(160 * 160).fill(7);
    const sparks: Spark[] = [];
    const names = new Map<i32, string>();
    let score = 0;
    export function update(): void {
      drawText("SCORE " + (++score).toString(), 0, 0, LIGHT);
      sparks.push(new Spark("spark " + score.toString(), new Array<i32>(score % 23).fill(score)));
      if (sparks.length > 20) sparks.shift();
      names.set(score % 10, score.toString(16));
      if (score % 1000 !== 0) return;
      const total = world.reduce((sum: i32, cell: u8) => sum + cell, 0);
      trace([sparks[0].name, sparks[0].trail.length.toString(), names.get(1), total.toString()].join("/"));
    }`,
  );
  for (const [start, frames] of [
    [boot, 100_000],
    [bootPeer, 2000],
  ]) {
    const traces = [];
    const machine = await start(bytes, { onTrace: (line) => traces.push(line) });
    for (let frame = 0; frame < frames; frame++) machine.step();
    expect(traces.at(-1)).toBe(`spark ${frames - 19}/${(frames - 19) % 23}/${(frames - 9).toString(16)}/179200`);
  }
});

describe("in a debug build", () => {
  const SOURCE = `import { GAMEPADS } from "cartwheel/sdk";
    const kept: Uint8Array[] = [];
    function nest(list: i32[]): i32 { return nest([1]) + list[0]; }
    export function update(): void {
      const pad = load<u8>(GAMEPADS);
      if (pad === 16) kept[3][0] = 1;
      if (pad === 32) kept.push(new Uint8Array(9000));
      if (pad === 64) nest([0]);
    }`;
  beforeAll(() => void build("faults", SOURCE, "--debug"));

  test.each([
    ["left", /index out of range/i, 6],
    ["right", /out of memory/i, 7],
    ["up", /stack overflow/i, 3],
  ])("holding %s gives %s, at line %i", (button, cause, line) => {
    writeFileSync(join(folder, "hold.replay"), `cartwheel replay 1\n60 ${button}`);
    const { status, stderr } = run("run", "faults/cart.wasm", "--replay", "hold.replay");
    expect([status, stderr]).toEqual([1, expect.stringMatching(cause)]);
    expect(stderr).toContain(`index.ts:${line}`);
  });
});
