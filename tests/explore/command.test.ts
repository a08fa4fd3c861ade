// `cartwheel explore` as an author uses it, on a small game with three planted faults.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { boot, parseReplay } from "cartwheel";
import { beforeAll, describe, expect, test } from "vitest";
import { lacks } from "../setup/tools.js";
import { useBrowser } from "../support/browser.js";
import { BIN, cartwheel, scratchFolder } from "../support/cli.js";
import { cart } from "../support/wat.js";
import { failingFrameOnPeer } from "./peer.js";

const SOURCE = `import {
  BUTTON_A, BUTTON_B, BUTTON_DOWN, BUTTON_RIGHT, BUTTON_UP, drawRect, isHeld, isPressed, LIGHT, openSave, readButtons, saved, saveIfHigher,
} from "cartwheel/sdk";

let x = 0;
let lives = 3;
let share = 0;
let bestAtBoot = 0;
let secret = 1;

export function start(): void {
  openSave(1, 1);
  bestAtBoot = saved(0);
}

function divide(): void {
  share = 60 / lives; // divides
}

function celebrate(): void {
  drawRect(0, 0, 9, 9, LIGHT); // never <img src=x onerror="document.title='run'">
}

export function update(): void {
  readButtons();
  if (isHeld(BUTTON_RIGHT) && x < 100) x++;
  if (x === 100 && isPressed(BUTTON_A)) saveIfHigher(0, 100);
  if (bestAtBoot === 100 && isPressed(BUTTON_UP)) unreachable(); // second run
  if (x > 20 && isPressed(BUTTON_B)) lives--;
  divide();
  while (x === 50 && isPressed(BUTTON_DOWN)) share++; // hangs
  if (secret * secret === 2) celebrate();
  for (let bar = 0; bar <= x; bar++) drawRect(bar, 0, 1, 160, LIGHT);
}
`;
const lineOf = (mark) => SOURCE.split("\n").findIndex((line) => line.includes(`// ${mark}`)) + 1;

const folder = scratchFolder();
const read = (file) => readFileSync(join(folder, file), "utf8");
const run = (line) => cartwheel(line.split(" "), { cwd: folder });
const ask = (line) => JSON.parse(run(`${line} --json`).stdout);
const SEARCH = "explore cart.wasm --frames 200000";
let bytes;
/** WASM-4 has no `abort` for a debug build to import. */
let release;
let found;

beforeAll(() => {
  writeFileSync(join(folder, "index.ts"), SOURCE);
  expect(run("build").status).toBe(0);
  release = readFileSync(join(folder, "cart.wasm"));
  expect(run("build --debug").status).toBe(0);
  bytes = readFileSync(join(folder, "cart.wasm"));
  found = ask(`${SEARCH} --jobs 2`);
});

const crashAt = (mark) => found.crashes.find(({ errorAt }) => errorAt === `index.ts:${lineOf(mark)}`);

async function crashes(text) {
  const { disk, inputs } = parseReplay(text);
  const machine = await boot(bytes, { disk });
  try {
    for (const input of inputs) machine.step(input);
    return false;
  } catch {
    return true;
  }
}

describe("the crashes", () => {
  test("are each found once, with their function and line", () => {
    expect(found.crashes).toHaveLength(3);
    expect(crashAt("divides")).toMatchObject({ errorIn: "divide", error: expect.stringMatching(/zero/) });
    expect(crashAt("second run")).toMatchObject({ errorIn: "update" });
    expect(found.crashes.filter(({ kind }) => kind === "hang")).toHaveLength(1);
  });

  test("end their replays, in `run` and on WASM-4", async () => {
    for (const { replay, frame, error, kind } of found.crashes) {
      expect(ask(`run cart.wasm --replay ${replay}`)).toMatchObject({ frames: frame, error });
      expect(parseReplay(read(replay)).inputs).toHaveLength(frame + 1);
      if (kind !== "hang") expect(await failingFrameOnPeer(release, parseReplay(read(replay)))).toBe(frame);
    }
  });

  test("have no line to spare", async () => {
    for (const { replay, minimal } of found.crashes) {
      const lines = read(replay)
        .replace(/^check .*/m, "")
        .split("\n");
      const inputLines = [...lines.keys()].filter((index) => /^\d/.test(lines[index]));
      expect([minimal, inputLines.length <= 7]).toEqual([true, true]);
      // A replay with no frame is no replay, so an only line cannot go.
      if (inputLines.length === 1) continue;
      for (const index of inputLines) expect(await crashes(lines.toSpliced(index, 1).join("\n"))).toBe(false);
    }
  });

  test("carry a save only if they need one", () => {
    const diskOf = (mark) => parseReplay(read(crashAt(mark).replay)).disk;
    expect(diskOf("second run").length).toBeGreaterThan(0);
    expect(diskOf("divides")).toHaveLength(0);
  });
});

test("the costliest frame is the one with every bar, and its replay ends there", () => {
  const { replay, frame, fuel } = found.costliestFrame;
  const { calls, cost } = ask(`inspect cart.wasm --replay ${replay} --frame ${frame}`);
  expect(calls.filter(({ name }) => name === "rect")).toHaveLength(101);
  expect(cost.code + cost.drawing).toBe(fuel);
});

test("lcov has the game's lines and functions, and leaves out the SDK's", () => {
  const lcov = read(found.coverage.lcov).split("\n");
  expect(lcov.filter((line) => line.startsWith("SF:"))).toEqual(["SF:index.ts"]);
  expect(lcov.filter((line) => /^DA:.*,0$/.test(line))).toEqual([`DA:${lineOf("never")},0`]);
  expect(lcov).toEqual(expect.arrayContaining(["FNDA:0,celebrate", "FNDA:1,divide", `DA:${lineOf("divides")},1`]));
});

test("the same seed gives the same files on any number of threads, and the terminal says what was found", () => {
  const { status, stdout } = run(`${SEARCH} --jobs 1 --out again`);
  for (const name of readdirSync(join(folder, "explored")).filter((name) => /replay|lcov/.test(name))) {
    expect(read(`again/${name}`)).toBe(read(`explored/${name}`));
  }
  expect(status).toBe(1);
  expect(stdout).toContain(`Found 3 crashes in ${found.frames.toLocaleString("en")} frames`);
  expect(stdout).toContain(`It is in divide (index.ts:${lineOf("divides")}).`);
  expect(stdout).toContain("cartwheel debug cart.wasm --replay again/crash-1.replay");
  expect(stdout).toContain(
    `Functions that never ran:\n  celebrate\nLines that never ran:\n  index.ts: ${lineOf("never")}`,
  );
});

describe.skipIf(lacks("browser"))("the page", () => {
  const openPage = useBrowser();

  test("shows each crash, different screens, and the source as text", async () => {
    const page = await openPage(pathToFileURL(join(folder, found.page)).href);
    expect(await page.locator("h3.bad").count()).toBe(3);
    const pictures = await page.$$eval(".screens img", (all) =>
      all.map(({ src, naturalWidth }) => [src, naturalWidth]),
    );
    expect(new Set(pictures.map(([source]) => source)).size).toBeGreaterThan(3);
    expect(pictures.every(([, width]) => width === 160)).toBe(true);
    await page.locator("summary").click();
    expect(await page.locator(".missed").innerText()).toContain("<img src=x");
    expect(await page.title()).toMatch(/: 3 crashes$/);
  });
});

describe("other cartridges", () => {
  const write = (name, fields) => writeFileSync(join(folder, name), cart(fields));

  test("a replay leads it to where no search would get", () => {
    // Only two points of the mouse, on the first two frames, give the hash that arms the Z button.
    write(
      "locked.wasm",
      `(global $hash (mut i32) (i32.const 0)) (global $armed (mut i32) (i32.const 0))
      (func (export "update")
        (if (i32.and (global.get $armed) (i32.eq (i32.load8_u (i32.const 0x16)) (i32.const 2))) (then unreachable))
        (global.set $hash (i32.add (i32.mul (global.get $hash) (i32.const 0x01000193)) (i32.load (i32.const 0x1a))))
        (if (i32.eq (global.get $hash) (i32.const ${Math.imul(0x004d_0021, 0x01000193) + 0x0005_0063}))
          (then (global.set $armed (i32.const 1)))))`,
    );
    writeFileSync(join(folder, "key.replay"), "cartwheel replay 1\n1 mouse 33 77\n1 mouse 99 5\n5 wait");
    expect(run("explore locked.wasm --frames 100000 --out locked").status).toBe(0);
    expect(ask("explore locked.wasm --frames 100000 --out locked --replay key.replay").crashes).toMatchObject([
      { frame: 2 },
    ]);
    // The next report takes away the files of this one.
    run("explore locked.wasm --frames 100 --out locked");
    expect(existsSync(join(folder, "locked/crash-1.replay"))).toBe(false);
  });

  test("a crash of the boot is reported, and ends the search", () => {
    write("broken.wasm", '(func (export "start") unreachable) (func (export "update"))');
    expect(ask("explore broken.wasm --seconds 1000 --out broken").crashes).toMatchObject([
      { errorIn: expect.any(String) },
    ]);
  });

  test("it refuses to replace a file of the user's, before it searches", () => {
    mkdirSync(join(folder, "site"));
    writeFileSync(join(folder, "site/index.html"), "mine");
    expect(run("explore snake --seconds 1000 --out site")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("index.html"),
    });
    expect(read("site/index.html")).toBe("mine");
  });

  test("Ctrl+C keeps what it has", async () => {
    const child = spawn(process.execPath, [BIN, ..."explore snake --seconds 1000 --out cut --json".split(" ")], {
      cwd: folder,
    });
    const output = child.stdout.toArray();
    expect(`${await once(child.stderr, "data")}`).toMatch(/^Exploring, \d+% done: .* of the code, no crash/);
    child.kill("SIGINT");
    expect(await once(child, "close")).toEqual([0, null]);
    const { coverage, page } = JSON.parse((await output).join(""));
    expect(coverage.instructions.reached).toBeGreaterThan(0);
    expect(read(page)).toContain("no crash");
  });
});

test("check gets past a mouse menu to the costly frames, and says how much it reached", () => {
  // One button of 4 by 4 pixels begins a game that draws 200 rectangles.
  const isAt = (address, at) =>
    `(i32.lt_u (i32.sub (i32.load16_s (i32.const ${address})) (i32.const ${at})) (i32.const 4))`;
  const menu = cart(`(import "env" "rect" (func $rect (param i32 i32 i32 i32))) (global $plays (mut i32) (i32.const 0))
    (func (export "update") (local $i i32)
      (if (i32.load8_u (i32.const 0x1e)) (then (if ${isAt(0x1a, 131)} (then (if ${isAt(0x1c, 17)}
        (then (global.set $plays (i32.const 1))))))))
      (if (global.get $plays) (then (loop $again
        (call $rect (i32.const 0) (i32.const 0) (i32.const 160) (i32.const 160))
        (br_if $again (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const 200)))))))`);
  writeFileSync(join(folder, "menu.wasm"), menu);
  const { coverage, findings } = ask("check menu.wasm");
  expect(coverage.reached).toBe(coverage.total);
  expect(findings).toContainEqual(
    expect.objectContaining({ subject: "coverage", text: expect.stringMatching(/100%/) }),
  );
  expect(findings).toContainEqual(expect.objectContaining({ subject: "speed", verdict: "warning" }));
});
