// The values of a game in AssemblyScript, in a debug build and in a release build.
import { join } from "node:path";
import { openTimeline } from "cartwheel/timeline";
import { beforeAll, describe, expect, test } from "vitest";
import { compileGame } from "../../host/toolchain/compile.js";
import { chain, idle, inspect, lineMarked } from "../inspect/support.js";
import { expectGarbageToOpen } from "./garbage.js";
import { expectPartsToNameThemselves, expectShown, GAMES, localsSeen } from "./support.js";

const games = {};

beforeAll(async () => {
  for (const kind of ["debug", "release"]) {
    const build = await compileGame(join(GAMES, "assemblyscript"), { debug: kind === "debug" });
    const inspector = await inspect(build, 2);
    games[kind] = { build, inspector, state: await inspector.stateAt({ frame: 1 }) };
  }
});

describe.each(["debug", "release"])("in a %s build", (kind) => {
  test("each kind of global reads as its source would write it", () => {
    expectShown(games[kind].state, {
      bat: '{mood: Flying, friend: {mood: Flying, …}, name: "Ada", x: -2}',
      moods: "[Asleep, Flying]",
      heights: "[4, 9, 200]",
      "wide[298..300]": "[0, -7]",
      buffer: "[0, 0]",
      ages: '{"Ada" => 2.5, "say \\"hi\\"" => 3}',
      seen: "[-1, 1099511627776]",
      sparks: "[{x: 12, heat: 0.1}]",
      title: '"café\\n4"',
      mood: "Flying",
      "Animal.born": "2",
      GRAVITY: "0.1",
      BIG: "18446744073709551615",
      BUTTON_A: "1",
    });
  });

  test("an object opens as its own class, and a long array by pages", () => {
    const { state } = games[kind];
    const [first, second] = state.evaluate("animals").children();
    expect([first.type, second.type]).toEqual(["Bat", "Animal"]);
    expect(first.children().map(({ expression }) => expression)).toEqual(
      ["mood", "friend", "name", "x"].map((name) => `animals[0].${name}`),
    );
    const wide = state.evaluate("wide");
    expect([wide.childCount, wide.isIndexed, wide.children().length]).toEqual([300, true, 100]);
    expect(wide.children(299)).toMatchObject([{ name: "[299]", number: -7, place: { size: 2, type: "i16" } }]);
    expect(expectPartsToNameThemselves(state)).toBeGreaterThan(90);
  });

  test("a script gets plain data", async () => {
    const timeline = await openTimeline(games[kind].build, idle(2));
    expect(await timeline.value("bat.x")).toBe(-3);
    await timeline.seek(1);
    expect(await timeline.value("bat")).toEqual({
      mood: "Flying",
      friend: { mood: "Flying", friend: "<circular>", name: "Bo" },
      name: "Ada",
      x: -2,
    });
    const values = await Promise.all(["ages", "seen", "BIG", "bat.x < 0", "null"].map((text) => timeline.value(text)));
    expect(values).toEqual([{ Ada: 2.5, 'say "hi"': 3 }, [-1, 2 ** 40], "18446744073709551615", true, null]);
    await expect(timeline.value("bat.y")).rejects.toThrow("bat (Bat) has no field y");
  });
});

test("expressions reach into containers as the source does", () => {
  expectShown(games.debug.state, {
    "animals[0].x": "-2",
    "animals.length + ages.size + sparks.count + title.length": "11",
    "bat.friend!.friend == bat": "true",
    'bat.name == "Ada" && mood == Mood.Flying': "true",
    "ages['Ada'] + ages.get(\"Ada\")": "5",
    "owners[bat]": "9",
    "seen.has(-1) && !ages.has('gone')": "true",
    "sparks.at(0).heat == 0.1": "true",
    "sparks.capacity": "4",
    "Spark[&sparks[0]].x": "12",
    "other::count": "102",
    "animals[2]": "error: the index 2 is past the end of animals, whose length is 2",
    "ages['gone']": 'error: ages has no key "gone"',
    "bat.frend": "error: bat (Bat) has no field frend. Did you mean friend?",
    animls: "error: nothing is named animls here. Did you mean animals?",
    count: "error: count is declared more than once: write index::count or other::count",
    "bat.name + 1": 'error: bat.name is "Ada", not a number',
    "bat.fly(1)": "error: an expression cannot call bat.fly, since it runs none of the game's code",
  });
});

describe("within a frame", () => {
  async function statesAt(comment, file = "index.ts") {
    const { inspector } = games.debug;
    const breakpoints = [lineMarked(join(GAMES, "assemblyscript", file), comment)];
    const hits = await chain({ frame: 0 }, (from) => inspector.nextHit(breakpoints, from));
    return Promise.all(hits.map(({ moment }) => inspector.stateAt(moment)));
  }
  const listed = ({ variables }) => Object.fromEntries(variables().map(({ name, summary }) => [name, summary]));

  test("a function has its arguments, and the locals of the blocks that it is in", async () => {
    const states = await statesAt("first loop");
    expect(states.map((state) => state.evaluate("part").number)).toEqual([0, 1.5, 3]);
    const [scopes] = states[2].stack;
    const unset = "not yet set";
    expect(listed(scopes)).toEqual({ limit: "3", scale: "1.5", step: "3", total: "1", left: unset, i: "2", part: "3" });
    expect(scopes.variables().flatMap(({ name, isArgument }) => (isArgument ? name : []))).toEqual(["limit", "scale"]);
    expectShown(scopes, {
      "left + 1": "error: left is not yet set",
      other: expect.stringContaining("nothing is named other"),
    });
  });

  test("an inner name hides an outer one, and a file sees its own globals and those that it imports", async () => {
    expectShown((await statesAt("hidden"))[0], { limit: "-806", count: "0", shared: "0" });
    expectShown((await statesAt("other file", "other.ts"))[0], { count: "101" });
    expectShown((await statesAt("method"))[0], { "this.name": '"Ada"', speed: "0" });
  });

  test("an inlined function has its own place in the stack", async () => {
    const { stack } = (await statesAt("inlined"))[1];
    expect(stack.map(({ site, isInlined }) => `${site.function} ${isInlined}`)).toEqual([
      "Animal.twice true",
      "scopes false",
      "update false",
    ]);
    expect(listed(stack[0])).toEqual({ n: "201", doubled: "402" });
    expectShown(stack[1], { "total + i": "605" });
  });
});

describe("what the optimiser removed", () => {
  test("says so if it is a global", () => {
    expectShown(games.debug.state, { neverRead: "-2" });
    expectShown(games.release.state, {
      neverRead: "optimised away",
      "neverRead == 0": "error: neverRead is optimised away",
    });
    expect(games.release.state.evaluate("neverRead")).toMatchObject({ missing: "removed", number: undefined });
  });

  test("is never guessed: each number that a release build shows is one that the debug build has", async () => {
    const [debug, release] = [await localsSeen(games.debug.inspector), await localsSeen(games.release.inspector)];
    expect(debug.removed).toEqual(new Set());
    expect([...release.removed]).toContain("scopes total");
    expect([...release.numbers]).toContain("scopes scale = 0.5");
    expect([...debug.numbers]).toEqual(expect.arrayContaining([...release.numbers]));
  });
});

test("values open whatever memory holds", () => expectGarbageToOpen(games.release.state));
