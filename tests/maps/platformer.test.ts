// `new --template platformer`, as its author and its player meet it.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { boot, parseReplay } from "cartwheel";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { PROGRAM_MEMORY } from "../../assembly/abi.js";
import { BUDGETS } from "../../host/firmware/budgets.js";
import { lacks } from "../setup/tools.js";
import { startServer } from "../support/browser.js";
import { cartwheel, scratchFolder } from "../support/cli.js";
import { blocksOf } from "../support/manual.js";
import { bootPeer } from "../support/peer.js";
import { pixelOf } from "./map-files.js";

const folder = scratchFolder();
const read = (name) => readFileSync(join(folder, name));
let cart;

beforeAll(() => {
  expect(cartwheel(["new", folder, "--template", "platformer"]).status).toBe(0);
  expect(cartwheel(["build", folder])).toMatchObject({ status: 0, stderr: "" });
  cart = read("cart.wasm");
});

/** Starts a game. `play` takes lines of a replay, and gives where the fox was on each frame. */
async function startGame() {
  const machine = await boot(cart);
  const memory = Buffer.from(machine.memory.buffer, machine.memory.byteOffset, machine.memory.length);
  // The box that level.tmx gives the fox.
  const hero = memory.indexOf(Buffer.from(Int32Array.of(24, 118, 6, 10).buffer));
  const play = (lines) =>
    [...parseReplay(`cartwheel replay 1\n${lines}`).inputs].map((input) => {
      machine.step(input);
      return { x: memory.readInt32LE(hero), y: memory.readInt32LE(hero + 4) };
    });
  play("1 a\n5 wait");
  return { machine, play };
}

test("it is under 10 KiB and 200 lines, and its own test passes", () => {
  expect(cart.length).toBeLessThan(10 * 1024);
  expect(`${read("index.ts")}`.split("\n").length).toBeLessThan(200);
  expect(spawnSync(process.execPath, ["--test"], { cwd: folder }).status).toBe(0);
});

test.skipIf(lacks("firmware"))(
  "each frame fits the Cortex-M4's budget, with the ending, which counts a whole layer",
  () => {
    const args = ["run", "cart.wasm", "--replay", "way-home.replay", "--board", "mps2-an386", "--json"];
    const { instructionsPerFrame } = JSON.parse(cartwheel(args, { cwd: folder }).stdout);
    expect(instructionsPerFrame.worst).toBeLessThan(BUDGETS.instructions);
  },
);

test("it plays the same on WASM-4, to the ending and into a new game", async () => {
  const [machine, peer] = [await boot(cart), await bootPeer(cart)];
  for (const input of parseReplay(`${read("way-home.replay")}\n90 wait\n1 a\n5 wait`).inputs) {
    for (const runtime of [machine, peer]) runtime.step(input);
  }
  const screenOf = ({ memory }) => Buffer.from(memory.subarray(0, PROGRAM_MEMORY));
  expect(screenOf(peer).equals(screenOf(machine))).toBe(true);
  expect(peer.disk).toEqual(machine.disk);
  expect(screenOf(machine).equals(screenOf((await startGame()).machine))).toBe(true);
});

test("a held jump climbs three tiles, a tap is lower, and a press just before landing counts", async () => {
  const { play } = await startGame();
  const heightOf = (path) => 118 - Math.min(...path.map(({ y }) => y));
  const [full, tap] = [heightOf(play("50 a\n1 wait")), heightOf(play("1 a\n50 wait"))];
  expect(Math.floor(full / 8)).toBe(3);
  expect(tap).toBeLessThan(0.6 * full);
  expect(play("31 a\n1 wait").at(-1).y).toBeLessThan(118);
  expect(heightOf(play("40 a").slice(10))).toBe(full);
});

test("a beetle sends the fox back to the last sign", async () => {
  const { play } = await startGame();
  const path = play("60 right\n25 right a\n30 right\n300 wait");
  expect(Math.max(...path.map(({ x }) => x))).toBeGreaterThan(168);
  expect(path.at(-1)).toEqual({ x: 57, y: 118 });
});

test("its page quotes its source", () => {
  const lines = blocksOf("docs/platformer.md").flatMap(({ language, code }) =>
    language === "ts" ? code.trim().split("\n") : [],
  );
  expect(lines.length).toBeGreaterThan(0);
  for (const line of lines) expect(`${read("index.ts")}`).toContain(line);
});

test("saving the map or its tileset under dev gives a new build", async () => {
  const server = await startServer(["dev", folder]);
  onTestFinished(server.stop);
  const [DARK, LIGHT] = [0, 3];
  const corner = async () => {
    const machine = await boot(new Uint8Array(await (await fetch(new URL("cart.wasm", server.url))).arrayBuffer()));
    machine.step();
    return pixelOf(machine.memory, 0, 0);
  };
  const edit = (name, from, to) => writeFileSync(join(folder, name), `${read(name)}`.replace(from, to));
  const expectCorner = (color) => expect.poll(corner, { timeout: 100_000, interval: 250 }).toBe(color);
  await expectCorner(LIGHT);
  edit("level.tmx", /(name="Ground"[\s\S]*?"csv">\s*)0/, (_, before) => `${before}3`);
  await expectCorner(DARK);
  edit("tiles.tsj", "{", '{ "tileoffset": { "x": 1, "y": 0 },');
  await expectCorner(LIGHT);
});
