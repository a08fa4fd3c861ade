// What a release build takes beside the compiler alone, as a game grows.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { ASC_RELEASE, makeProject } from "../../support/wasm4-project.js";
import { median, table, times } from "../report.js";

const BUILD = [fileURLToPath(new URL("../../../dist/host/cli/main.js", import.meta.url)), "build"];
const ENEMY_KINDS = [1, 40, 80, 160];
const REPORT_TIME = `import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => console.log(process.cpuUsage().user + process.cpuUsage().system));`;

/** A class, a list, a text and a function that is called once, which tempts an optimiser to make one huge function. */
const enemy = (n) => `
class Enemy${n} {
  x: f32 = ${(n * 37) % 160};
  y: f32 = ${(n * 91) % 160};
  life: i32 = ${20 + n};
}
const enemies${n}: Enemy${n}[] = [];
function update${n}(frame: i32): void {
  if (frame % ${30 + n} == 0) enemies${n}.push(new Enemy${n}());
  for (let i = enemies${n}.length - 1; i >= 0; i--) {
    const enemy = enemies${n}[i];
    enemy.x += Mathf.sin(f32(frame + i) / ${n + 2});
    enemy.y += load<u8>(w4.GAMEPAD1) & ${1 << (n % 8)} ? ${n % 5} : -1;
    if (enemy.y < ${n % 9}) enemy.y = ${160 - (n % 11)};
    if (--enemy.life < 0) enemies${n}.splice(i, 1);
    w4.${n % 2 ? "rect" : "oval"}(i32(enemy.x), i32(enemy.y), ${3 + (n % 7)}, ${2 + (n % 13)});
  }
  if (enemies${n}.length > ${n % 4}) w4.text("WAVE ${n}", 0, ${n % 150});
}
`;

function gameWith(kinds) {
  const numbers = [...Array(kinds).keys()];
  const calls = numbers.map((n) => `  update${n}(frame);\n`).join("");
  return `import * as w4 from "./wasm4";${numbers.map(enemy).join("")}
let frame = 0;
export function update(): void {\n  frame++;\n${calls}}`;
}

/** Of the processor, in all threads. */
function secondsOf(args, cwd, rounds) {
  const preload = ["--import", `data:text/javascript,${encodeURIComponent(REPORT_TIME)}`];
  const once = () => {
    const { status, stdout, stderr } = spawnSync(process.execPath, [...preload, ...args], { cwd, encoding: "utf8" });
    if (status !== 0) throw new Error(stderr);
    return Number(stdout.trim().split("\n").at(-1)) / 1e6;
  };
  return median(Array.from({ length: rounds }, once));
}

function measureGame(source, rounds) {
  const folder = makeProject(mkdtempSync(join(tmpdir(), "cartwheel-")), source);
  try {
    const asc = secondsOf(ASC_RELEASE, folder, rounds);
    const asProject = secondsOf(BUILD, folder, rounds);
    // With an index.ts the same code is a game on our runtime.
    writeFileSync(join(folder, "index.ts"), 'export { update } from "./src/main";');
    const asGame = secondsOf(BUILD, folder, rounds);
    const lines = source.split("\n").length.toLocaleString("en");
    return [lines, asc, asGame, times(asGame / asc), asProject, times(asProject / asc)];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export default function measure({ rounds }) {
  return table(
    ["Lines", "`asc`, s", "`build`, s", "Ratio", "`build` of a WASM-4 project, s", "Ratio"],
    ENEMY_KINDS.map((kinds) => measureGame(gameWith(kinds), Math.min(rounds, 3))),
  );
}
