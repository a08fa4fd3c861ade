// The files of `run` and `diff`: what they hold, what they may not replace, and what a failure leaves.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { PNG } from "pngjs";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { BIN } from "../support/cli.js";
import { call, cart, imported } from "../support/wat.js";
import { gameOf, useFolder } from "./support.js";

const { at, everything, put, read, run } = useFolder();
const shell = (script) =>
  spawnSync("bash", ["-c", `cartwheel() { "${process.execPath}" "${BIN}" "$@"; }; ${script}`], {
    cwd: at(),
    encoding: "utf8",
  });

/** The left part of a picture's row, as a letter for each colour in the order in which they come. */
function rowOf(name, y, width) {
  const png = PNG.sync.read(read(name));
  const colors = Array.from({ length: width }, (_, x) => png.data.readUInt32BE(4 * (y * png.width + x)));
  return colors.map((color) => "abcd"[[...new Set(colors)].indexOf(color)]).join("");
}

beforeEach(() => {
  put("game.wasm", gameOf(0b1101));
  put("talker.wasm", cart(`${imported("trace", 1)} (func (export "update") ${call("trace", 0)})`));
  put("r", "cartwheel replay 1\n5 wait");
});

test.each([
  ["run talker.wasm --screenshot talker.wasm", /it is the cartridge/],
  ["run talker.wasm --replay r --gif r", /it is the replay/],
  ["run talker.wasm --gif x --wav x", /it is the output of --gif/],
  ["run talker.wasm --frames 100000 --screenshot /proc/a.png", /cannot write "\/proc\/a.png"/],
  ["diff talker.wasm game.wasm --replay r --screenshots r", /it is the replay/],
])("`%s` fails before a frame has run", (line, message) => {
  const before = everything();
  const { status, stdout, stderr } = run(line);
  expect([status, stdout, stderr]).toEqual([2, "", expect.stringMatching(/^cartwheel: .*\n$/)]);
  expect(stderr).toMatch(message);
  expect(everything()).toEqual(before);
});

test("Ctrl+C leaves the old files, and nothing else", async () => {
  for (const name of ["a.gif", "a.wav"]) put(name, "old");
  const before = everything();
  const args = "run talker.wasm --frames 1000000 --gif a.gif --wav a.wav --screenshot new/a.png".split(" ");
  const child = spawn(process.execPath, [BIN, ...args], { cwd: at() });
  onTestFinished(() => child.kill("SIGKILL"));
  await once(child.stderr, "data");
  child.kill("SIGINT");
  expect(await once(child, "close")).toEqual([null, "SIGINT"]);
  expect(everything()).toEqual(before);
});

test("a pipe and a redirected standard output get just what a file does", () => {
  const flags = "game.wasm --frames 100";
  const { status, stderr } = shell(`set -e; cartwheel run ${flags} --wav a.wav --gif a.gif --screenshot a.png
    cartwheel run ${flags} --wav /dev/stdout --gif /dev/fd/3 3> b.gif | cat > b.wav
    mkfifo queue; cat queue > c.wav & cartwheel run ${flags} --wav queue --screenshot /dev/stdout > b.png; wait`);
  expect([status, stderr]).toEqual([0, expect.stringMatching(/^(Ran 100 frames.*\n){2}$/)]);
  for (const name of ["b.wav", "c.wav", "b.gif", "b.png"])
    expect(read(name).equals(read(`a${name.slice(1)}`))).toBe(true);
});

test.each(["run game.wasm --json > /dev/full", "diff game.wasm snake > /dev/full", "run game.wasm --wav /dev/full"])(
  "`%s` says so, with status 2",
  (line) => {
    expect(shell(`cartwheel ${line}`)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/cannot write.*no space/),
    });
  },
);

test("--scale makes each pixel a square, in a screenshot and in a GIF", () => {
  expect(run("run game.wasm --frames 1 --scale 3 --screenshot a.png --gif a.gif").status).toBe(0);
  expect(PNG.sync.read(read("a.png"))).toMatchObject({ width: 480, height: 480 });
  expect([0, 2, 3].map((y) => rowOf("a.png", y, 9))).toEqual(["aaabbbccc", "aaabbbccc", "aaaaaaaaa"]);
  expect([6, 8].map((offset) => read("a.gif").readUInt16LE(offset))).toEqual([480, 480]);
});

test("diff writes the two pictures of the frame that differs", () => {
  put("other.wasm", gameOf(0b0101));
  const { status, stdout } = run("diff game.wasm other.wasm --screenshots out --scale 2 --json");
  const { screenshots } = JSON.parse(stdout);
  expect([status, screenshots]).toEqual([1, ["out/frame-0-first.png", "out/frame-0-second.png"]]);
  expect(screenshots.map((name) => rowOf(name, 1, 6))).toEqual(["aabbcc", "aaaabb"]);
});
