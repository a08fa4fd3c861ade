// Finding the files that DWARF names: in a project that has moved, and never outside it.
import { mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { openTimeline, readGame } from "cartwheel/timeline";
import { describe, expect, onTestFinished, test } from "vitest";
import { useFolder } from "../cli/support.js";
import { lacks } from "../setup/tools.js";
import { startServer } from "../support/browser.js";
import { compileC, copyGame } from "../support/languages.js";

const UPDATE = '__attribute__((export_name("update"))) void update(void) {}\n';

describe.skipIf(lacks("clang"))("the sources of a cartridge", () => {
  const { at, put, read } = useFolder();
  const found = async (cartridge = "game/build/cart.wasm") => (await readGame(at(cartridge))).sources ?? {};

  function buildBats(recordedFolder, cartridge = "game/build/cart.wasm") {
    copyGame("c", at("game"));
    mkdirSync(dirname(at(cartridge)), { recursive: true });
    const flags = ["-g", `-fdebug-compilation-dir=${recordedFolder}`];
    compileC(at("game"), ["src/bat.c", "src/main.c"], at(cartridge), flags);
  }

  /** A cartridge whose debug information names whatever its author likes. */
  function buildNaming(paths) {
    const functions = paths.map((path, index) => `#line 1 ${JSON.stringify(path)}\nvoid f${index}(void) {}\n`);
    put("game/main.c", UPDATE + functions.join(""));
    mkdirSync(at("game/build"), { recursive: true });
    compileC(at("game"), ["main.c"], at("game/build/cart.wasm"));
  }

  test.each([
    ["/home/ann/bats", "game/build/cart.wasm"],
    ["C:\\Users\\ann\\bats", "game/cart.wasm"],
    [".", "game/target/wasm32-unknown-unknown/my-profile/cart.wasm"],
    ["/ci/.work/bats", "game/web/cart.wasm"],
  ])("are found when it was built in %s, and is at %s", async (recordedFolder, cartridge) => {
    buildBats(recordedFolder, cartridge);
    const timeline = await openTimeline(await readGame(at(cartridge)));
    timeline.step();
    const { file, line } = (await timeline.detail(0)).calls[0].location.site.source;
    expect(file).toBe("src/main.c");
    expect(timeline.sourceText(file).split("\n")[line - 1]).toContain("fill(2,");
  });

  test("are found right beside it, however they were saved", async () => {
    buildBats("/home/ann/bats");
    const text = `${read("game/src/bat.c")}`;
    put("download/bat.c", `\ufeff${text.replaceAll("\n", "\r\n")}`);
    renameSync(at("game/build/cart.wasm"), at("download/bats.wasm"));
    expect(await found("download/bats.wasm")).toEqual({ "src/bat.c": text });
  });

  test("include no file outside the project, by any path or link, and no hidden one", async () => {
    for (const name of ["outside/secret.c", "game-2/secret.c", "game/.env", "game/.keys/key.c"]) put(name, "secret");
    put("game/inside.c", "inside");
    symlinkSync(at("outside/secret.c"), at("game/link.c"));
    symlinkSync(at("outside"), at("game/linked"));
    symlinkSync(at("game/.env"), at("game/settings.c"));
    symlinkSync(at("game/loop.c"), at("game/loop.c"));
    const outside = [at("outside/secret.c"), "../outside/secret.c", "../game-2/secret.c", "..\\outside\\secret.c"];
    buildNaming([
      ...outside,
      "link.c",
      "linked/secret.c",
      ".env",
      ".keys/key.c",
      "settings.c",
      "loop.c",
      "build",
      "inside.c",
    ]);
    expect(Object.keys(await found()).sort()).toEqual(["inside.c", "main.c"]);
  });

  test("do not give one file's text for another of the same name", async () => {
    put("game/cave/util.c", "the cave's");
    put("game/either.c", "either");
    buildNaming(["cave/util.c", "/elsewhere/cave2/cave/util.c", "a/either.c", "b/either.c"]);
    expect(await found()).toEqual({ "main.c": expect.any(String), "cave/util.c": "the cave's" });
  });

  test.each([
    ["debug", "cart.wasm.sources"],
    ["play", "carts/0/cart.wasm.sources"],
  ])("are served by %s, and nothing else of the project is", async (command, route) => {
    buildBats("/home/ann/bats");
    rmSync(at("game/src/bat.h"));
    put("game/src/notes.c", "not in the game");
    const server = await startServer([command, at("game/build/cart.wasm")]);
    onTestFinished(server.stop);
    const served = await (await fetch(server.url + route)).json();
    expect(Object.keys(served).sort()).toEqual(["src/bat.c", "src/main.c", "src/wasm4.h"]);
    expect(served["src/main.c"]).toBe(`${read("game/src/main.c")}`);
    expect((await fetch(`${server.url}src/notes.c`)).status).toBe(404);
  });
});
