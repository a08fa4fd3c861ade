// A script and the commands find the bugs of the games in C and in Rust, with only their DWARF.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openTimeline } from "cartwheel/timeline";
import { describe, expect, test } from "vitest";
import { lacks } from "../setup/tools.js";
import { cartwheel, scratchFolder } from "../support/cli.js";
import { buildGame, compileC, lineOf } from "../support/languages.js";
import { expectStepsToReturn } from "./round-trip.js";
import { chain, idle, inspect } from "./support.js";

const folder = scratchFolder();
const placeOf = (language, file, text) => ({ file, line: lineOf(language, file, text) });

const LANGUAGES = {
  c: { tools: "clang", file: "src/bat.c", move: "bat->x = next", fly: "move_bat", bat: "bat", game: "" },
  rust: { tools: "rust", file: "src/bat.rs", move: "self.x = next", fly: "Bat::fly", bat: "self", game: "GAME." },
};

for (const [language, { tools, file, move, fly, bat, game }] of Object.entries(LANGUAGES)) {
  describe.skipIf(lacks(tools))(`in ${language}`, () => {
    const bytesOf = (optimise = false) => readFileSync(buildGame(language as "c", { optimise }));

    test("a script finds the planted bug by a condition, a step back and the locals", async () => {
      const timeline = await openTimeline(bytesOf(), idle(40));
      const line = placeOf(language, file, move);
      const { moment } = await timeline.nextHit({ ...line, condition: "next < 0" });
      expect(moment.frame).toBe(33);
      const [innermost] = await timeline.stack(await timeline.stepBack(moment, "over"));
      expect(innermost).toMatchObject({ source: { file }, variables: { next: -2, at_wall: false } });
      expect(await timeline.value(`${bat}.name`, moment)).toBe("Cy");

      const write = await timeline.previousHit({ write: `${game}bats[2].x` }, 33);
      expect(write).toMatchObject({ site: { source: line }, change: { before: "1", after: "-2" } });
      const call = await timeline.previousHit({ function: fly, condition: `${bat}.x == 1`, count: "1" }, 39);
      expect(call.moment.frame).toBe(33);
    });

    test.each([false, true])("steps return to the same state (optimised: %s)", async (optimise) => {
      await expectStepsToReturn(await inspect(bytesOf(optimise), 10), 2, 30);
    });

    test("inspect prints values of an optimised build", () => {
      const expressions = [`${game}hero.x`, `${game}bats[2].x`, `${game}bats[2].name`];
      const prints = expressions.flatMap((text) => ["--print", text]);
      const cart = buildGame(language as "c", { optimise: true });
      const { values } = JSON.parse(cartwheel(["inspect", cart, "--frame", "33", "--json", ...prints]).stdout);
      expect(expressions.map((text) => values[text])).toEqual([76, -2, "Cy"]);
    });
  });
}

/** `run` and `check` must each name this place. */
function expectCrashAt(cart, flags, name, place) {
  const run = cartwheel(["run", cart, "--json", ...flags]);
  expect(JSON.parse(run.stdout)).toMatchObject({ errorIn: name, errorAt: place });
  expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining(`${place}, in ${name}.`) });
  expect(cartwheel(["check", cart, ...flags]).stdout).toContain(`It was in ${name} (${place})`);
}

describe.skipIf(lacks("clang"))("in C", () => {
  test("a breakpoint on a loop of one line is hit on each turn", async () => {
    const timeline = await openTimeline(readFileSync(buildGame("c")), idle(1));
    const line = { ...placeOf("c", "src/main.c", "rocks[side][i]"), condition: "i == 1" };
    const hits = await chain({ frame: -1 }, (from) => timeline.nextHit(line, from));
    expect(await Promise.all(hits.map(({ moment }) => timeline.value("rocks[side][i]", moment)))).toEqual([9, 3]);
  });

  test("run and check name the function and the line that crashed", () => {
    const source = ["int lives = 3, share;", "void divide(int by) {", "  share = 60 / by;", "}"];
    source.push('__attribute__((export_name("update"))) void update(void) { divide(--lives); }');
    writeFileSync(join(folder, "lives.c"), source.join("\n"));
    compileC(folder, ["lives.c"], join(folder, "lives.wasm"));
    expectCrashAt(join(folder, "lives.wasm"), [], "divide", "lives.c:3");
  });
});

test.skipIf(lacks("rust"))("the commands pass over a Rust panic to the game's own line", () => {
  const replay = join(folder, "panic.replay");
  writeFileSync(replay, "cartwheel replay 1\n2 wait\n1 z");
  const place = `src/lib.rs:${lineOf("rust", "src/lib.rs", "take().unwrap()")}`;
  expectCrashAt(buildGame("rust"), ["--replay", replay], "cart::Game::release", place);
  const { stdout } = cartwheel(["inspect", buildGame("rust"), "--replay", replay, "--frame", "2"]);
  expect(stdout).toContain(`It crashes at ${place}.`);
  expect(stdout).toMatch(/in cart::Game::steer .*\n.*\n +buttons = 2\n/);
});
