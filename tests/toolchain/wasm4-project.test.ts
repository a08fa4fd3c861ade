// `build` and `dev` on a WASM-4 AssemblyScript project, against the project's own release build.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { boot } from "cartwheel";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { randomPlay } from "../../host/replay/random-play.js";
import { startServer } from "../support/browser.js";
import { cartwheel, scratchFolder } from "../support/cli.js";
import { ASC_RELEASE, makeProject } from "../support/wasm4-project.js";

// The picture depends on the seed, on where the heap puts things, on a line end in a string, and on a dropped assertion.
const MAIN = `import * as w4 from "./wasm4";
class Spark { x: i32 = i32(Math.random() * 160); }
let sparks: Spark[] = [];
const BANNER = \`A
B\`;
export function update(): void {
  assert(sparks.length < 3);
  sparks.push(new Spark());
  if (sparks.length > 9) sparks.shift();
  w4.text("Hello", 10, 10);
  w4.text(changetype<usize>(sparks[0]).toString(), sparks[0].x, BANNER.length);
  w4.trace("done");
}`.replaceAll("\n", "\r\n");

const folder = makeProject(scratchFolder(), MAIN);
const read = (name) => readFileSync(join(folder, name));
const edit = (name, from, to) => writeFileSync(join(folder, name), `${read(name)}`.replace(from, to));

async function picturesOf(bytes) {
  const machine = await boot(bytes, { onTrace() {} });
  return Array.from(randomPlay(200), (input) => {
    machine.step(input);
    return Buffer.from(machine.memory.subarray(0, 6560)).toString("base64");
  });
}

function linesOfCalls() {
  const { calls } = JSON.parse(cartwheel(["inspect", join(folder, "cart.wasm"), "--frame", "0", "--json"]).stdout);
  return calls.map(({ location }) => `${location.site.source.file}:${location.site.source.line}`);
}

const LINES = ["src/main.ts:10", "src/main.ts:11", "src/main.ts:12"];
let own;

beforeAll(async () => {
  execFileSync(process.execPath, ASC_RELEASE, { cwd: folder });
  own = await picturesOf(read("build/cart.wasm"));
  // As older projects have it.
  edit("asconfig.json", "outFile", "binaryFile");
});

test("build plays as the project's own build does, credits the game's lines, and links nothing", async () => {
  expect(cartwheel(["build", folder])).toMatchObject({ status: 0, stderr: "" });
  expect(new Set(own).size).toBeGreaterThan(100);
  expect(await picturesOf(read("cart.wasm"))).toEqual(own);
  expect(linesOfCalls()).toEqual(LINES);
  expect(existsSync(join(folder, "node_modules"))).toBe(false);
});

test("so does dev, which goes on to build what only an older compiler accepts, and to show a mistake", async () => {
  const server = await startServer(["dev", folder]);
  onTestFinished(server.stop);
  const served = async () => Buffer.from(await (await fetch(`${server.url}cart.wasm`)).arrayBuffer());
  const patiently = { timeout: 60_000, interval: 200 };
  expect(await picturesOf(await served())).toEqual(own);
  expect(linesOfCalls()).toEqual(LINES);
  expect(cartwheel(["export", "cart.wasm", "--html", "a.html"], { cwd: folder }).stderr).toContain("debug build");

  const older = `import * as w4 from "./wasm4";
    class Hero { speed: i32 = FAST; }
    let hero: Hero;
    const first = new Hero();
    const FAST = 7;
    export function update(): void {
      if (!hero) hero = first;
      store<u8>(w4.FRAMEBUFFER, hero.speed);
    }`;
  writeFileSync(join(folder, "src/main.ts"), older);
  const firstByte = async () => Buffer.from((await picturesOf(await served()))[0], "base64")[160];
  await expect.poll(firstByte, patiently).toBe(7);

  edit("src/main.ts", "hero.speed", "hero.sped");
  await expect.poll(server.stderr, patiently).toMatch(/src\/main\.ts:8:.*sped/);
  edit("asconfig.json", "{", "{,");
  await expect.poll(server.stderr, patiently).toMatch(/asconfig\.json: .*JSON/);
});
