// What the controller keeps inside a frame when the game is edited and built again.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { toggleBreakpoint, toggleWriteBreakpoint } from "../../host/debugger/controller/breaking.js";
import { createController } from "../../host/debugger/controller/controller.js";
import { movedLine } from "../../host/debugger/controller/same-line.js";
import { watchValue } from "../../host/debugger/controller/watching.js";
import { loadCartridge } from "../../host/timeline/cartridge.js";
import { Timeline } from "../../host/timeline/timeline.js";
import { cartwheel, ROOT, scratchFolder } from "../support/cli.js";

const folder = scratchFolder();
const SOURCE = readFileSync(join(ROOT, "tests/editor/bats/index.ts"), "utf8");
const lineIn = (source, text) => source.split("\n").findIndex((line) => line.includes(text)) + 1;

function build(source) {
  writeFileSync(join(folder, "index.ts"), source);
  expect(cartwheel(["build", "--debug", folder]).status).toBe(0);
  const cart = join(folder, "cart.wasm");
  return { bytes: readFileSync(cart), sourceMap: readFileSync(`${cart}.map`, "utf8") };
}

test("a rebuild returns to the same run of the same line, and breakpoints follow their lines and values", async () => {
  const timeline = await Timeline.open(loadCartridge(build(SOURCE)));
  for (let frame = 0; frame < 60; frame++) timeline.step();
  const controls = { now: () => 0, setActive() {} };
  const controller = createController(timeline, { controls, reportFault: (error) => expect.unreachable(error) });
  onTestFinished(controller.dispose);
  const { breakpoints, stepping, transport, builds, view, shown, jobs } = controller;
  const state = () => shown.current.inspector.stateAt(timeline.moment);

  toggleBreakpoint(controller, { file: "index.ts", line: lineIn(SOURCE, "// The planted bug") });
  breakpoints.change(breakpoints.all[0].id, { condition: "next < 0" });
  await transport.seek(0);
  await stepping.continue("forwards");
  watchValue(controller, (await state()).evaluate("bats[2].speed"));
  toggleWriteBreakpoint(controller, view.current.watch);

  const mended = SOURCE.replace("next === 0", "next <= 0").replace(
    "class Bat {",
    "// Mended.\n\nclass Bat {\n  age: f64 = 0;",
  );
  await builds.replace(build(mended));
  await expect.poll(() => jobs.running.length).toBe(0);
  const line = lineIn(mended, "next <= 0");
  const here = await state();
  expect([timeline.frame, here.location.site.source.line, here.evaluate("this.name").summary]).toEqual([
    33,
    line,
    '"Cy"',
  ]);
  expect(breakpoints.all[0]).toMatchObject({ line, condition: "next < 0" });
  const { hit } = await stepping.continue("forwards");
  expect([timeline.frame, hit.change]).toEqual([33, { before: "-3", after: "3" }]);

  toggleBreakpoint(controller, { file: "index.ts", line });
  expect(breakpoints.all.map(({ expression }) => expression)).toEqual(["bats[2].speed"]);
});

test("a line is found again among its namesakes, and after it has itself been edited", () => {
  const old = "a() {\n  x++;\n}\nb() {\n  x++;\n}";
  const moves = (text) => [2, 5].map((line) => movedLine(old, text, line));
  expect(moves(`// new\r\n${old.replaceAll("\n", "\r\n")}`)).toEqual([3, 6]);
  expect(moves(`c() {\n  x++;\n}\n${old}`)).toEqual([5, 8]);
  expect(moves("a() {\n  y = 0;\n  x++;\n}\nb() {\n    x++;\n}")).toEqual([3, 6]);
  expect(moves("a() {\n  x++;\n}\n\nb() {\n  x--;\n}")).toEqual([2, 6]);
});
