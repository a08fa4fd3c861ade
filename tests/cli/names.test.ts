// What a game is called, and that a refusal says which file it is about.
import { expect, onTestFinished, test } from "vitest";
import { nameOfCartridge } from "../../host/cli/game-name.js";
import { startServer } from "../support/browser.js";
import { cart } from "../support/wat.js";
import { gameOf, useFolder } from "./support.js";

const { at, put, read, run } = useFolder();

test.each([
  ["Moon Walk/cart.wasm", undefined, "Moon Walk"],
  ["moon/cart.wasm", '\ufeff{ "name": "@zoe/moon-walk" }', "moon-walk"],
  ["moon/build/cart.wasm", '{ "name": "cart" }', "moon"],
  ["moon/build/cart.wasm", '{ "name": "moon-walk" }', "moon-walk"],
  ["moon/target/wasm32-unknown-unknown/release/cart.wasm", undefined, "moon"],
  ["moon/zig-out/bin/cart.wasm", "{ damaged", "moon"],
  ["moon/old.wasm", '{ "name": "moon-walk" }', "old"],
])("%s, with the package.json %s, is called %s", (path, manifest, name) => {
  if (manifest) put("moon/package.json", manifest);
  expect(nameOfCartridge(at(path))).toBe(name);
});

test("a page, the player and the debugger use that name", async () => {
  put("moon/cart.wasm", gameOf(1));
  run("export moon/cart.wasm --html a.html");
  expect(`${read("a.html")}`).toContain("<title>moon</title>");

  const [player, debug] = await Promise.all(["play", "debug"].map((name) => startServer([name, at("moon/cart.wasm")])));
  for (const server of [player, debug]) onTestFinished(server.stop);
  expect(await (await fetch(`${debug.url}build.json`)).json()).toMatchObject({ name: "moon" });
  const [{ name, url }] = await (await fetch(`${player.url}carts.json`)).json();
  expect(name).toBe("moon");
  for (const route of [url, "carts/0/cart.wasm"]) expect((await fetch(player.url + route)).status).toBe(200);
});

test.each([
  "run odd.wasm",
  "inspect odd.wasm --frame 0",
  "diff snake odd.wasm",
  "play snake odd.wasm --port 0 --no-open",
  "debug odd.wasm --port 0 --no-open",
  "term odd.wasm",
  "export odd.wasm --html a.html",
  "export odd.wasm --firmware libretro --out core",
])("`%s` names the file that lacks an import", (line) => {
  put("odd.wasm", cart('(import "env" "teleport" (func)) (func (export "update"))'));
  expect(run(line)).toMatchObject({ status: 2, stderr: expect.stringMatching(/^cartwheel: odd\.wasm: the.*teleport/) });
});
