// The guard that every command passes its outputs through.
import { linkSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { guardOutputs } from "../../host/files/guard.js";
import { scratchFolder } from "../support/cli.js";

const folder = scratchFolder();
const at = (name) => (name.startsWith("/") ? name : `${folder}/${name}`);
mkdirSync(at("deep/er"), { recursive: true });
writeFileSync(at("game.wasm"), "game");
linkSync(at("game.wasm"), at("hard"));
symlinkSync("game.wasm", at("soft"));
symlinkSync("deep/er", at("shortcut"));
symlinkSync("later.gif", at("dangling"));
symlinkSync("loop", at("loop"));
const before = readdirSync(folder, { recursive: true });

const named = (role) => (name) => ({ path: at(name), role });
const guard = (outputs) => () =>
  guardOutputs(outputs.map(named("an output")), ["game.wasm", "game.wasm.map"].map(named("an input")));

test.each([
  "game.wasm",
  "./game.wasm",
  "hard",
  "soft",
  "GAME.wasm",
  "shortcut/../../game.wasm",
  "missing/../hard",
  "game.wasm.map",
])("%s is refused as an input", (name) => {
  expect(guard([name])).toThrow(/an input/);
});

test.each([
  ["a.gif", "a.gif"],
  ["a.gif", "A.GIF"],
  ["\u00e9.gif", "e\u0301.gif"],
  ["later.gif", "dangling"],
  ["deep/er/new/a", "shortcut/new/a"],
  ["a", "a/b"],
  ["a/b", "a"],
])("%s and %s are refused together", (...names) => {
  expect(guard(names)).toThrow(/an output/);
});

test.each([
  ["deep", /it is a folder/],
  ["new/", /it is a folder/],
  ["game.wasm/a", /not a directory/],
  ["loop", /symbolic links/],
  ["x".repeat(300), /too long/],
  ["/proc/a.png", /cannot write "\/proc\/a.png"/],
])("%s cannot be written", (name, reason) => {
  expect(guard([name])).toThrow(reason);
});

test("other names pass, /dev/null any number of times, and the guard leaves nothing behind", () => {
  expect(guard(["game.png", "shortcut/../game.wasm", "new/folder/a", "/dev/null", "/dev/null"])).not.toThrow();
  expect(readdirSync(folder, { recursive: true })).toEqual(before);
});
