// Games in C, C++ and Rust, as a script sees them through their DWARF.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseReplay } from "cartwheel";
import { openTimeline } from "cartwheel/timeline";
import { describe, expect, test } from "vitest";
import { DebugInfo } from "../../host/symbols/debug-info.js";
import { lacks } from "../setup/tools.js";
import { ROOT, scratchFolder } from "../support/cli.js";
import { buildGame, compileC, compileRust, lineOf } from "../support/languages.js";
import { compareLines } from "../support/symbolizer.js";

const open = (path, inputs = "40 wait") =>
  openTimeline(readFileSync(path), { replay: parseReplay(`cartwheel replay 1\n${inputs}\n`) });

const placeOf = ({ function: name, source }) => `${name} ${source.file}:${source.line}`;

function expectLlvmLines(path) {
  const { differences, warnings, withLine, inlined } = compareLines(path);
  expect([...differences.slice(0, 3), ...warnings]).toEqual([]);
  expect(withLine).toBeGreaterThan(100);
  expect(inlined).toBeGreaterThan(0);
}

describe.skipIf(lacks("clang") || lacks("llvm")).each([4, 5])("C with DWARF %i", (dwarfVersion) => {
  const game = (optimise = false) => buildGame("c", { dwarfVersion, optimise });
  const at = (file, text) => `${file}:${lineOf("c", file, text)}`;

  test.each([false, true])("has the lines of llvm-symbolizer (optimised: %s)", (optimise) => {
    expectLlvmLines(game(optimise));
  });

  test("has globals of every kind", async () => {
    const timeline = await open(game());
    const value = (expression) => timeline.value(expression, 33);
    expect(await value("bats[2]")).toMatchObject({ x: -2, y: 70, speed: -3, mood: "FLYING", bounces: 0, name: "Cy" });
    expect(await value("bats[1].bounces")).toBe(1);
    expect(await value("hero")).toEqual({ x: 76, score: 0, stamina: 1.5 });
    expect(await value("rocks[1]")).toEqual([7, 3, 8]);
    expect(await value("title")).toBe("BAT CAVE");
    expect(await value("last_caught")).toBe(null);
  });

  test("has an inlined call on the stack, and each function's own locals", async () => {
    const timeline = await open(game());
    const { moment } = await timeline.nextHit({ file: "src/bat.c", line: lineOf("c", "src/bat.c", "bounces++") });
    const stack = await timeline.stack(moment);
    expect(stack.map(placeOf)).toEqual([
      `turn ${at("src/bat.c", "bounces++")}`,
      `move_bat ${at("src/bat.c", "if (at_wall)")}`,
      `update ${at("src/main.c", "move_bat(")}`,
    ]);
    expect(stack[1].variables).toMatchObject({ next: 0, at_wall: true });
    expect(stack[2].variables).toEqual({ i: 1 });
  });

  test("credits a call through the bindings to the game's line", async () => {
    const { calls } = await (await open(game())).detail(0);
    expect(placeOf(calls[0].location.stack[0])).toMatch(/^fill src\/wasm4.h/);
    expect(placeOf(calls[0].location.site)).toBe(`draw_cave ${at("src/main.c", "fill(2,")}`);
  });

  test("gives a local of an optimised build its true value, or says that it is gone", async () => {
    let known = 0;
    const [plain, optimised] = [await open(game()), await open(game(true))];
    for (const text of ["bool at_wall", "bat->is_flapping = next", "fill(3"]) {
      const where = { file: "src/bat.c", line: lineOf("c", "src/bat.c", text) };
      const [truth, hit] = [await plain.nextHit(where, 5), await optimised.nextHit(where, 5)];
      for (const name of text === "fill(3" ? ["wings", "bat->y"] : ["next", "bat->speed"]) {
        const found = await optimised.value(name, hit.moment).catch((error) => error.message);
        if (/optimised away/.test(JSON.stringify(found))) continue;
        expect(found).toBe(await plain.value(name, truth.moment));
        known++;
      }
    }
    expect(known).toBeGreaterThan(0);
  });
});

describe.skipIf(lacks("clang"))("C++", () => {
  const path = join(scratchFolder(), "cart.wasm");

  test("has namespaces, base classes, references and templates", async () => {
    compileC(join(ROOT, "tests/languages/cpp"), ["main.cpp"], path, ["-g", "-std=c++17"]);
    const timeline = await open(path);
    expect(await timeline.value("cave::bat", 1)).toEqual({ x: 24, y: 30, mood: "flying" });
    expect(await timeline.value("trail.items", 1)).toEqual([22, 24, 0]);
    const { moment } = await timeline.nextHit({ function: "move" });
    const [method, caller] = await timeline.stack(moment);
    expect(method).toMatchObject({ function: "cave::Bat::move", variables: { by: 2 } });
    expect(caller.variables.own).toMatchObject({ x: 20 });
    expect(await timeline.value("this->y", moment)).toBe(30);
  });
});

describe.skipIf(lacks("rust") || lacks("llvm"))("Rust", () => {
  const at = (file, text) => `${file}:${lineOf("rust", file, text)}`;

  const folder = scratchFolder();

  test.each([
    [["-g"], { function: "cart::pick", source: { file: "lib.rs", line: 5 } }],
    [["-Cdebuginfo=0"], { function: "cart::pick" }],
  ])("passes over the game's own panic handler too (%s)", async (flags, site) => {
    const source = `#![no_std]
      #[panic_handler]
      fn stop(_: &core::panic::PanicInfo) -> ! { core::arch::wasm32::unreachable() }
      fn pick(index: usize) -> u8 {
        [1, 2, 3][index]
      }
      #[no_mangle]
      fn update() { pick(3); }`;
    writeFileSync(join(folder, "lib.rs"), source);
    compileRust(folder, "lib.rs", "cart.wasm", flags);
    expect((await (await open(join(folder, "cart.wasm"))).crashLocation()).site).toMatchObject(site);
  });

  test("has the lines of llvm-symbolizer", () => expectLlvmLines(buildGame("rust", { optimise: true })));

  test("has globals, and does not list a constant as the game's state", async () => {
    const timeline = await open(buildGame("rust"), "3 right");
    expect(await timeline.value("GAME.bats[2]", 2)).toMatchObject({ x: 91, mood: "Flying", name: "Cy" });
    expect(await timeline.value("GAME.title", 2)).toBe("BAT CAVE");
    expect(await timeline.value("ROCKS[1][2]", 2)).toBe(8);
    const globals = new DebugInfo(readFileSync(buildGame("rust"))).program.globals();
    expect(globals.filter(({ isConstant }) => isConstant).map(({ name }) => name)).toContain("ROCKS");
    expect(globals.filter(({ isConstant }) => !isConstant).map(({ name }) => name)).toContain("FRAME");
  });

  test.each([false, true])("passes over the library to the line of a panic (optimised: %s)", async (optimise) => {
    const timeline = await open(buildGame("rust", { optimise }), "2 wait\n1 b");
    const { site, stack } = await timeline.crashLocation();
    expect(placeOf(site)).toBe(`cart::Game::release ${at("src/lib.rs", "self.caught.take()")}`);
    expect(stack.map((each) => each.function)).toContain("core::panicking::panic");
    const steer = (await timeline.stack(2)).find((each) => each.function === "cart::Game::steer");
    if (optimise) expect(JSON.stringify(steer.variables)).toContain("optimised away");
    else expect(steer.variables).toMatchObject({ buttons: 2, pressed: 2, step: 0 });
  });
});
