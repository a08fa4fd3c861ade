// The values of games in C, C++ and Rust.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { inspect, lineMarked, START } from "../inspect/support.js";
import { lacks } from "../setup/tools.js";
import { scratchFolder } from "../support/cli.js";
import { buildGame, compileC, compileRust } from "../support/languages.js";
import { expectGarbageToOpen } from "./garbage.js";
import { expectPartsToNameThemselves, expectShown, GAMES, localsSeen } from "./support.js";

const output = join(scratchFolder(), "cart.wasm");

async function afterTwoFrames() {
  const inspector = await inspect(readFileSync(output), 2);
  return { inspector, state: await inspector.stateAt({ frame: 1 }) };
}

/** An optimised build may show any number that the plain one has at some time, and must say that others are gone. */
async function expectNoGuess(language) {
  const seenIn = async (optimise) => localsSeen(await inspect(readFileSync(buildGame(language, { optimise })), 1));
  const [plain, optimised] = [await seenIn(false), await seenIn(true)];
  expect(optimised.removed.size).toBeGreaterThan(0);
  expect(optimised.numbers.size).toBeGreaterThan(5);
  // The plain build has no step between the last turn of this loop and the end of its counter's scope.
  plain.numbers.add("draw_cave side = 2");
  expect([...optimised.numbers].filter((each) => !plain.numbers.has(each))).toEqual([]);
}

describe.skipIf(lacks("clang"))("in C", () => {
  let state;
  beforeAll(async () => {
    compileC(GAMES, ["shapes.c"], output);
    ({ state } = await afterTwoFrames());
  });

  test("each kind of global reads as its source would write it", () => {
    expectShown(state, {
      "trees[2]": "{x: -1, mood: 9, next: 0x7fff0000}",
      tree: expect.stringMatching(/^0x\w+ → \{x: 95, mood: FLYING, next: 0x\w+\}$/),
      none: "null",
      packed: "{low: 5, tilt: -200, on: true, word: 4660, halves: [52, 18]}",
      title: '"BAT \\x80 CAVE"',
      name: '"Ada"',
      tiles: "[1, 0, 2, 1]",
      grid: "[[4, 9, 6], [7, 3, 200]]",
      debt: "-9007199254740993",
      stamina: "0.1",
      precise: "-1.5",
      unused: "optimised away",
    });
    expect(state.evaluate("tree").children()[2].children()[0]).toMatchObject({ expression: "tree.next.x", number: 10 });
    expect(expectPartsToNameThemselves(state)).toBeGreaterThan(60);
  });

  test("expressions follow pointers", () => {
    expectShown(state, {
      "day == 7 && tree->x > 90": "true",
      "(*tree).next->mood == ASLEEP && state == PLAYING": "true",
      "(tree + 1)->x": "-1",
      "tree - &trees[0]": "1",
      "tree == &trees[1] && none == NULL": "true",
      "none && none->x": "false",
      "row[0..3]": "[7, 3, 200]",
      "u8[anything]": "4",
      "name == \"Ada\" && name[0] == 'A'": "true",
      "trees[2].next->x": "outside memory, at 0x7fff0000",
      "none->x": "error: none is a null pointer",
      "trees[3]": "error: the index 3 is past the end of trees, whose length is 3",
      "*anything": "error: anything points at no known type: write u8[anything] to read there",
    });
  });

  test("values open whatever memory holds", () => expectGarbageToOpen(state));

  test("what the optimiser removed is never guessed", () => expectNoGuess("c"));
});

test.skipIf(lacks("clang"))("C++ has namespaces, base classes, references and the fields of this", async () => {
  compileC(GAMES, ["shapes.cpp"], output);
  const { inspector, state } = await afterTwoFrames();
  expectShown(state, { "cave::bat": "{x: 43, speed: 2}", "mood == Mood::Flying": "true" });
  const { moment } = await inspector.nextHit(
    [{ ...lineMarked(join(GAMES, "shapes.cpp"), "method"), condition: "x > 3" }],
    START,
  );
  expectShown(await inspector.stateAt(moment), { "this->x": "23", "speed * steps": "20" });
});

describe.skipIf(lacks("rust"))("in Rust", () => {
  let state;
  beforeAll(async () => {
    compileRust(GAMES, "shapes.rs", output);
    ({ state } = await afterTwoFrames());
  });

  test("each of the library's containers shows what it holds", () => {
    const squares = Object.fromEntries(Array.from({ length: 40 }, (_, n) => [n, n * n]));
    expect(state.evaluate("ALL").toJSON()).toEqual({
      word: "héllo",
      owned: "BAT CAVE",
      points: [
        { x: 1, y: 2 },
        { x: 3, y: 4 },
      ],
      queue: [1, 2, 3],
      slice: [-1, 0, 1],
      boxed: { x: 5, y: 6 },
      shared: { x: 7, y: 8 },
      some: 7,
      none: null,
      mood: "Flying",
      cell: 0.1,
      late: 9,
      ages: { Ada: 3, Bo: 4 },
      places: { "{x: 1, y: 2}": 233 },
      seen: [-5],
      squares,
      pair: [-1, [true, 120]],
      events: ["Nothing", { Walked: -2 }, { Caught: { bat: 1, at: { x: 0, y: 9 } } }],
      result: { Err: "lost" },
    });
    expect(expectPartsToNameThemselves(state)).toBeGreaterThan(80);
  });

  test("enums and tuples read as the source would write them", () => {
    expectShown(state, {
      "ALL.some": "Some(7)",
      "ALL.none": "None",
      "ALL.events": "[Nothing, Walked(-2), Caught {bat: 1, at: {x: 0, y: 9}}]",
      "ALL.pair": "(-1, (true, 120 'x'))",
      "ALL.pair.1.0": "true",
      'ALL.ages["Bo"] + ALL.points.len() + ALL.shared.borrow().x': "13",
      "ALL.some == Some(7) && ALL.none == None && ALL.mood == Mood::Flying": "true",
      "ALL.events[1] == Event::Walked": "true",
      "left::COUNT": "15",
      "ALL.events[1].bat": "error: ALL.events[1] is Walked, which has no bat",
      "ALL.none.x": "error: ALL.none is None",
      COUNT: "error: COUNT is declared more than once: write left::COUNT or right::COUNT",
    });
    expect(state.evaluate("ALL.squares[39]")).toMatchObject({ type: "u32", number: 1521 });
  });

  test("values open whatever memory holds", () => expectGarbageToOpen(state));

  test("what the optimiser removed is never guessed", () => expectNoGuess("rust"));
});
