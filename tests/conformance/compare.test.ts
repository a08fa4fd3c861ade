// `npm run compare`, on cartridges that agree with the peer, part from it, crash it and hang it.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/cli.js";
import { runScript } from "../support/script.js";
import { cart } from "../support/wat.js";

const compare = (...args) => runScript("tests/conformance/compare.ts", args);

function folderOf(cartridges) {
  const folder = scratchFolder();
  for (const [name, bytes] of Object.entries(cartridges)) writeFileSync(join(folder, `${name}.wasm`), bytes);
  return folder;
}

const drawing = (name, ...args) =>
  cart(`(import "env" "${name}" (func $draw (param i32 i32 i32 i32)))
    (func (export "update") (call $draw ${args.map((value) => `(i32.const ${value})`).join(" ")}))`);

const agreeing = folderOf({
  box: drawing("rect", 1, 2, 30, 40),
  junk: "not a cartridge",
  trap: cart(`(func (export "update") unreachable)`),
});
// An oval of this size is a fault for us alone.
const parting = folderOf({ "huge-oval": drawing("oval", 0, 0, 70000, 9) });
const hanging = folderOf({
  endless: cart(`(func (export "update") (loop (br 0)))`),
  later: drawing("line", 0, 0, 9, 9),
});

test("cartridges that behave alike match, in failure too", () => {
  const { status, stdout } = compare(agreeing, "--frames", "20");
  expect(stdout).toMatch(/^same +box\nsame +junk: both fail while booting.*\nsame +trap: both fail on frame 0/);
  expect(stdout).toContain("3 of 3 match over 20 frames");
  expect(status).toBe(0);
});

test("a difference is named, and fails the command", () => {
  const { status, stdout } = compare(parting);
  expect(stdout).toMatch(/^differs huge-oval: only we fail: crashed on frame 0, in oval/);
  expect(status).toBe(1);
});

test("a peer that hangs is left behind", () => {
  const { status, stdout } = compare(hanging, "--frames", "1", "--patience", "3");
  expect(stdout).toMatch(/^same +endless: both hang on frame 0\nsame +later\n/);
  expect(status).toBe(0);
});

test("a folder that is missing is a wrong call", () => {
  const { status, stderr } = compare(join(agreeing, "nowhere"));
  expect(stderr).toContain("cannot be read as a folder");
  expect(status).toBe(2);
});
