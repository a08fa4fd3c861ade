// Breakpoints, steps, log points, graphs and the lines that ran, in a debug build of game/.
import { parseReplay } from "cartwheel";
import { openTimeline } from "cartwheel/timeline";
import { beforeAll, describe, expect, test } from "vitest";
import { inspectorOf } from "../../host/inspect/inspector.js";
import { loadCartridge } from "../../host/timeline/cartridge.js";
import { Timeline } from "../../host/timeline/timeline.js";
import { compileGame } from "../../host/toolchain/compile.js";
import { expectStepsToReturn } from "./round-trip.js";
import { at, chain, GAME, idle, inspect, START } from "./support.js";

const FRAMES = 12;
const END = { frame: FRAMES - 1 };
let build;
let timeline;
let inspector;

beforeAll(async () => {
  build = await compileGame(GAME, { debug: true });
  timeline = await openTimeline(build, idle(FRAMES));
  inspector = await inspect(build, FRAMES);
});

/** What an expression is at each hit. Searching backwards must find the same hits. */
async function atHits(breakpoints, expression) {
  const hits = await chain(START, (from) => timeline.nextHit(breakpoints, from));
  expect((await chain(END, (from) => timeline.previousHit(breakpoints, from))).toReversed()).toEqual(hits);
  return Promise.all(hits.map(({ moment }) => timeline.value(expression, moment)));
}

describe("a breakpoint", () => {
  test("on a line is hit before the line runs, in each frame that runs it and in the boot", async () => {
    expect(await atHits(at("dawn"), "day")).toEqual([...Array(FRAMES).keys()]);
    expect(await atHits(at("turn"), "day")).toEqual([6, 7]);
    expect((await timeline.nextHit(at("boot"), START)).moment.frame).toBe(-1);
  });

  test("on a loop of one line is hit on each turn", async () => {
    expect(await atHits({ ...at("floor"), condition: "day == 1 && bats.length" }, "day")).toHaveLength(22);
  });

  test("on a line with no code moves to the next", () => {
    const { file, line } = at("before the loop");
    expect(inspector.place({ file: `/elsewhere/${file}`, line }).site.source.line).toBe(line + 1);
    expect(inspector.breakableLines(file)).toEqual(expect.arrayContaining([line - 1, line + 1]));
    expect(inspector.breakableLines(file)).not.toContain(line);
  });

  test("on a function may name it with its class or without, or name one of the SDK", async () => {
    for (const name of ["turn", "Bat.turn", "Bat#turn"])
      expect(await atHits({ function: name }, "this.x")).toEqual([20, 2]);
    expect(await atHits({ function: "drawRect", condition: "width == 4 && x == 2" }, "day")).toEqual([6, 7]);
  });

  test("has a condition, which sees locals and globals", async () => {
    expect(await atHits({ ...at("test"), condition: "next < 0" }, "day")).toEqual([7]);
    expect(await atHits({ ...at("call"), condition: "day == 7 && bats[i].x > 5" }, "i")).toEqual([0, 1]);
  });

  test.each([
    ["3", [3]],
    [">= 11", [11, 12]],
    ["< 3", [1, 2]],
    ["% 5", [5, 10]],
  ])("with the count %s stops on those hits of its condition", async (count, days) => {
    expect(await atHits({ ...at("call"), condition: "i == 2", count }, "day")).toEqual(days);
  });

  test("counts from the start of a long recording, wherever the search begins", async () => {
    const long = await openTimeline(build, idle(2000));
    const breakpoint = { ...at("dawn"), count: "% 700" };
    expect((await long.previousHit(breakpoint, 1999)).moment.frame).toBe(1399);
    expect((await long.nextHit(breakpoint, 600)).moment.frame).toBe(699);
    expect(await long.nextHit(breakpoint, 1399)).toBeUndefined();
  });

  test("on a write is hit just after each change, of a field or of a global", async () => {
    const hit = await timeline.previousHit({ write: "bats[2].speed" }, END);
    expect(hit).toMatchObject({ moment: { frame: 6 }, change: { before: "-3", after: "3" } });
    expect(hit.site).toMatchObject({ function: "Bat#turn", source: at("turn") });
    expect(await timeline.value("this.speed", hit.moment)).toBe(3);
    expect(await atHits({ write: "day", condition: "day % 5 == 0" }, "day")).toEqual([5, 10]);
  });

  test("among several says which it is", async () => {
    const hits = await chain({ frame: 4 }, (from) => timeline.nextHit([at("dusk"), at("turn")], from), 3);
    expect(hits.map(({ breakpoint, moment }) => [breakpoint, moment.frame])).toEqual([
      [1, 5],
      [0, 5],
      [1, 6],
    ]);
  });

  test.each([
    [{ file: "other.ts", line: 1 }, "the cartridge has no code from other.ts"],
    [{ file: "index.ts", line: 999 }, "index.ts has no code on line 999 or after it"],
    [{ function: "swim" }, "the cartridge has no function swim"],
    [{ ...at("dawn"), condition: "next > 1" }, "nothing is named next here"],
    [{ ...at("dawn"), count: "often" }, "a hit count is such as 5"],
    [{ write: { address: 65535, size: 2 } }, "not within memory"],
    [{ write: "day + 1" }, "its writes cannot be watched"],
    [{ ...at("dawn"), condition: "fastest.x > 0" }, "condition failed on frame 0: fastest is a null pointer"],
  ])("%j is refused with the cause", async (breakpoint, cause) => {
    await expect(timeline.nextHit(breakpoint)).rejects.toThrow(cause);
  });
});

describe("a step", () => {
  /** The line after each step, from the call of `fly` in which a bat turns. */
  async function linesAfter(from, steps) {
    let { moment } = await timeline.nextHit({ ...at(from), condition: "day == 6 && bats[0].x == 6" });
    const lines = [];
    for (const [direction, stride] of steps.map((each) => each.split(" "))) {
      moment = await timeline[direction === "back" ? "stepBack" : "stepForward"](moment, stride);
      lines.push((await timeline.stack(moment))[0].source.line);
    }
    return lines;
  }
  const lines = (...comments) => comments.map((comment) => at(comment).line);

  test("goes in, over and out", async () => {
    const steps = ["on in", "on over", "on in", "on out", "on out"];
    expect(await linesAfter("call", steps)).toEqual(lines("fly", "test", "turn", "test", "call"));
    expect(await linesAfter("call", ["on over", "on over"])).toEqual([at("call").line - 1, at("call").line]);
  });

  test("goes back in, over and out", async () => {
    expect(await linesAfter("turn", ["back in", "back over", "back out"])).toEqual(lines("test", "fly", "call"));
    expect(await linesAfter("call", ["on over", "back over"])).toEqual([at("call").line - 1, at("call").line]);
  });

  test("over goes from frame to frame, and as many back pass the same moments", async () => {
    const forwards = await chain({ frame: 4 }, (from) => timeline.stepForward(from, "over"), 80);
    const last = forwards.pop();
    expect(last.frame).toBe(7);
    expect((await chain(last, (from) => timeline.stepBack(from, "over"), 79)).toReversed()).toEqual(forwards);
  });

  test("in, any number of times, is undone by as many back", () => expectStepsToReturn(inspector, 4, 60));

  test("ends at the end of the recording, or at a crash", async () => {
    expect(await timeline.stepForward(await timeline.stepBack(END, "over"), "over")).toEqual(END);
    expect(await timeline.stepForward(END)).toBeUndefined();

    const crashing = await openTimeline(build, { replay: parseReplay("cartwheel replay 1\n2 wait\n3 b") });
    const { moment } = await crashing.nextHit({ ...at("fall"), count: "3" });
    const crash = await crashing.stepForward(moment, "over");
    expect(await crashing.stepForward(crash)).toBeUndefined();
    expect(await crashing.stack(crash)).toMatchObject([
      { function: "fall", source: at("crash"), variables: { height: 1, left: 0 } },
      { function: "fall", source: at("recurse"), variables: { height: 2, left: 1 } },
      { function: "update", source: at("fall") },
    ]);
    expect(await crashing.value("left", 2)).toBe(0);
  });
});

test("a log point prints each hit of the whole recording, and stops nothing", async () => {
  const points = [
    { ...at("turn"), log: "{{day {day}}} at {this.x}" },
    { ...at("choose"), log: "{fastest.speed}", condition: "day == 4 || day == 5" },
  ];
  const { entries, complete } = await inspector.log(points);
  expect(entries.map(({ moment, breakpoint, text }) => [moment.frame, breakpoint, text])).toEqual([
    [3, 1, "<fastest is a null pointer>"],
    [4, 1, "-3"],
    [5, 0, "{day 6} at 20"],
    [6, 0, "{day 7} at 2"],
  ]);
  expect(complete).toBe(true);
  expect(entries[2].moment).toEqual((await timeline.nextHit(at("turn"))).moment);
  expect(await inspector.nextHit(points, START)).toBeUndefined();
});

test("a log holds its first 100,000 entries, and says that it is cut short", async () => {
  const { entries, complete } = await (await inspect(build, 5000)).log([{ ...at("floor"), log: "" }]);
  expect([entries.length, complete]).toEqual([100_000, false]);
});

test("a graph has a number for each frame that has one, and the range of each bucket of a long recording", async () => {
  const { min, max } = await inspector.graph("fastest.x");
  expect(min).toEqual([NaN, NaN, NaN, 8, 5, 2, 2, 5, 8, 11, 14, 17]);
  expect(max).toEqual(min);
  const long = await (await inspect(build, 3000)).graph("day");
  expect(long).toMatchObject({ from: 0, to: 2999, framesPerBucket: 4 });
  expect([long.min.length, long.min[100], long.max[100]]).toEqual([750, 401, 404]);
  await expect(inspector.graph("next")).rejects.toThrow("nothing is named next");
});

test("logs, graphs and searches follow a recording as it grows", async () => {
  const live = await Timeline.open(loadCartridge(build));
  const point = { ...at("dusk"), log: "{day}" };
  for (let frame = 0; frame < 7; frame++) {
    live.step();
    const asked = inspectorOf(live);
    const days = Array.from({ length: frame + 1 }, (_, index) => index + 1);
    expect((await asked.log([point])).entries.map(({ text }) => Number(text))).toEqual(days);
    expect((await asked.graph("day")).max).toEqual(days);
    expect(!!(await asked.nextHit([at("turn")], { frame: frame - 1 }))).toBe(frame >= 5);
  }
});

test("each line that ran in a frame is counted", async () => {
  const countsIn = async (frame) => {
    const counts = (await inspector.linesRun(frame)).get("index.ts");
    return ["dawn", "fly", "move", "turn", "crash"].map((comment) => counts.get(at(comment).line));
  };
  expect(await countsIn(4)).toEqual([1, 3, 3, undefined, undefined]);
  expect(await countsIn(5)).toEqual([1, 3, 2, 1, undefined]);
});

describe("long work", () => {
  const LAST = 9999;
  const first = { ...at("dawn"), condition: "day == 0" };
  const last = { ...at("dawn"), condition: `day == ${LAST}` };
  const QUESTIONS = {
    previousHit: async (asked, options) =>
      (await asked.previousHit([first], { frame: LAST }, options)).moment.frame + LAST,
    nextHit: async (asked, options) => (await asked.nextHit([last], START, options)).moment.frame,
    log: async (asked, options) => (await asked.log([{ ...at("dawn"), log: "" }], options)).entries.length - 1,
    graph: async (asked, options) => (await asked.graph("day", options)).to,
  };

  test.each(Object.keys(QUESTIONS))("of %s shows progress, can be cancelled, and can be asked again", async (name) => {
    const asked = await inspect(build, LAST + 1);
    const controller = new AbortController();
    const cancelled = QUESTIONS[name](asked, { signal: controller.signal, onProgress: () => controller.abort("no") });
    await expect(cancelled).rejects.toBe("no");
    const parts = [];
    expect(await QUESTIONS[name](asked, { onProgress: (done) => parts.push(done) })).toBe(LAST);
    expect(parts).toEqual(parts.filter((done) => done >= 0 && done <= 1).sort((a, b) => a - b));
  });
});
