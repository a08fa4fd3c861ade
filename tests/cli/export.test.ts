// What `export` writes, and what it refuses to replace.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { DEBUG_SECTION, withSection } from "../../host/toolchain/sections.js";
import { BIN } from "../support/cli.js";
import { gameOf, useFolder } from "./support.js";

const { at, everything, put, read, run } = useFolder();

function expectRefusal(line, message) {
  const before = everything();
  expect(run(line)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(everything()).toEqual(before);
}

function expectSiteOf(name) {
  expect(run(`export ${name} --site site`)).toMatchObject({ status: 0, stderr: "" });
  expect(read("site/cart.wasm")).toEqual(read(name));
}

test("--zip holds the page as index.html and nothing else, as itch.io takes it", () => {
  expect(run("export snake --zip snake.zip --html snake.html").status).toBe(0);
  expect(unzipSync(read("snake.zip"))).toEqual({ "index.html": new Uint8Array(read("snake.html")) });
});

test.each([
  ["--html game.zip", /use --zip/],
  ["--site game.zip", /use --zip/],
  ["--zip game.wasm", /it is the cartridge/],
  ["--html game.wasm.map", /source map/],
  ["--site site --html site/index.html", /a file of the site/],
  ["--html a.html --firmware libretro --out /proc/core", /cannot write "\/proc\/core"/],
])("%s is refused, and nothing is written", (flags, message) => {
  put("game.wasm", gameOf(1));
  expectRefusal(`export game.wasm ${flags}`, message);
});

test("a debug build is exported with a warning that says what to run", () => {
  put("game.wasm", withSection(gameOf(1), DEBUG_SECTION, ""));
  expect(run("export game.wasm --html a.html")).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/debug build.*`cartwheel build`/),
  });
});

describe("--site", () => {
  test.each(["index.html", "cart.wasm"])("leaves someone's own %s alone", (name) => {
    put(`site/${name}`, "mine");
    expectRefusal("export snake --site site", name);
  });

  test.each([
    ["an id", "ours", "theirs"],
    ["no id", undefined, undefined],
  ])("takes a new build of a game with %s, and refuses another game", (_, ours, theirs) => {
    put("site/notes.txt", "mine");
    put("ours/cart.wasm", gameOf(1, ours));
    expectSiteOf("ours/cart.wasm");
    put("ours/cart.wasm", gameOf(2, ours));
    expectSiteOf("ours/cart.wasm");
    put("theirs/cart.wasm", gameOf(3, theirs));
    expectRefusal("export theirs/cart.wasm --site site", /another game, "ours"/);
    expect(`${read("site/notes.txt")}`).toBe("mine");
  });

  test("takes a new build over a site of the first release, and refuses another game", () => {
    // The sample is as that release wrote it, but for the text of its player.
    const sample = unzipSync(readFileSync(new URL("../samples/site-1.zip", import.meta.url)));
    for (const [name, content] of Object.entries(sample)) put(`site/${name}`, content);
    expectRefusal("export snake --site site", /another game, "cart"/);
    put("ours/cart.wasm", gameOf(2));
    expectSiteOf("ours/cart.wasm");
  });

  test("may be the game's own folder, and keeps a file that was edited there", () => {
    put("site/cart.wasm", gameOf(1));
    expectSiteOf("site/cart.wasm");
    put("site/icon-192.png", "my icon");
    expect(run("export site/cart.wasm --site site").stderr).toContain("kept your changes to icon-192.png");
    put("site/index.html", `${read("site/index.html")}<p>Thanks for playing`);
    expectRefusal("export site/cart.wasm --site site --title Renamed", /index\.html/);
  });

  test("stays as it was when an export fails half way", () => {
    put("game.wasm", gameOf(1));
    expectSiteOf("game.wasm");
    put("game.wasm", gameOf(2));
    const before = everything();
    // The icons fit in this limit on a file's size, and the page of --html does not.
    const script = 'ulimit -f 16; "$0" "$1" export game.wasm --site site --html game.html';
    const { status, stderr } = spawnSync("bash", ["-c", script, process.execPath, BIN], {
      cwd: at(),
      encoding: "utf8",
    });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^cartwheel: cannot write .*too large\n$/)]);
    expect(everything()).toEqual(before);
  });
});
