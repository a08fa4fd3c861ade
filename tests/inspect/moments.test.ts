// Every kind of probed build gives the same moments, and steps and searches are the same in both directions. These
// hold for any code, so they are tried on random programs with random lines.
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compareMoments } from "../../host/timeline/moment.js";
import { GAMES } from "../games/support/demo.js";
import { createRandom } from "../support/random.js";
import { cart } from "../support/wat.js";
import { DATA, randomProgram } from "../wasm/random-program.js";
import { RANDOM_BREAKPOINTS, randomSourceMap } from "../wasm/random-source-map.js";
import { expectStepsToReturn } from "./round-trip.js";
import { chain, inspect, START } from "./support.js";

const FRAMES = 2;
const MOST = 150;

function forRandomPrograms(numRuns, check) {
  const property = fc.asyncProperty(fc.noBias(fc.nat()), async (seed) => {
    const random = createRandom(seed);
    const bytes = cart(randomProgram(random));
    await check(await inspect({ bytes, sourceMap: randomSourceMap(bytes, random) }, FRAMES));
  });
  return fc.assert(property, { seed: 5, numRuns, endOnFailure: true });
}

const stepping = (inspector, stride, direction) => (from) => inspector.stepFrom(from, stride, direction);
const isInOrder = (moments) => moments.slice(1).every((each, at) => compareMoments(moments[at], each) < 0);

test("any steps in, and as many back, pass the same moments, and a breakpoint is hit where a step stops", async () => {
  let [steps, hits] = [0, 0];
  await forRandomPrograms(25, async (inspector) => {
    const forwards = await chain(START, stepping(inspector, "in", "forwards"), MOST);
    expect(isInOrder(forwards)).toBe(true);
    const last = forwards.pop();
    expect((await chain(last, stepping(inspector, "in", "backwards"))).toReversed()).toEqual(forwards);

    const breakpoint = { file: "game.ts", line: 2 };
    const { line } = inspector.place(breakpoint).site.source;
    const onLine = [];
    for (const moment of forwards) {
      if ((await inspector.stateAt(moment)).stack[0].site.source.line === line) onLine.push(moment);
    }
    const found = await chain(last, (from) => inspector.previousHit([breakpoint], from));
    expect(found.map(({ moment }) => moment).toReversed()).toEqual(onLine);
    steps += forwards.length;
    hits += onLine.length;
  });
  expect(steps).toBeGreaterThan(1000);
  expect(hits).toBeGreaterThan(100);
});

test("hits are the same in both directions, with counts too", async () => {
  const kinds = new Set();
  let turn = 0;
  await forRandomPrograms(20, async (inspector) => {
    // Each breakpoint has another count in each program, since some are hit too seldom for one.
    const breakpoints = RANDOM_BREAKPOINTS.map((each) => ({ ...each, count: ["", "% 3", "> 1"][turn++ % 3] }));
    const forwards = await chain(START, (from) => inspector.nextHit(breakpoints, from), MOST);
    const last = forwards.pop();
    if (!last) return;
    expect((await chain(last.moment, (from) => inspector.previousHit(breakpoints, from))).toReversed()).toEqual(
      forwards,
    );
    for (const { breakpoint } of forwards) kinds.add(breakpoint);
  });
  expect([...kinds].sort()).toEqual([...RANDOM_BREAKPOINTS.keys()]);
});

test("a write and a call have the moment at which a breakpoint finds them, and the state there shows them", async () => {
  let [writes, calls] = [0, 0];
  await forRandomPrograms(25, async (inspector) => {
    for (const watch of [{ global: 0 }, { address: DATA.start, type: "i32" }]) {
      const change = await inspector.nextChange(watch, -1);
      for (const { moment, before, after, location } of change?.writes ?? []) {
        const hit = await inspector.nextHit([{ write: watch }], { ...moment, step: moment.step - 1 });
        expect(hit).toMatchObject({ moment, change: { before, after } });
        const state = await inspector.stateAt(moment);
        expect(state.stack[0].site.offset).toBe(location.stack[0].offset);
        if (watch.address) expect(`${Buffer.from(state.memory).readInt32LE(watch.address)}`).toBe(after);
        writes++;
      }
    }
    const listed = (await inspector.detail(0)).calls;
    expect(isInOrder(listed.map(({ moment }) => moment))).toBe(true);
    for (const { moment, location } of listed.slice(0, 20)) {
      const { stack } = await inspector.stateAt(moment);
      expect(location.stack.map(({ offset }) => offset)).toEqual(
        expect.arrayContaining(stack.map(({ site }) => site.offset)),
      );
      calls++;
    }
  });
  expect(writes).toBeGreaterThan(20);
  expect(calls).toBeGreaterThan(30);
});

function inspectRom(name) {
  const rom = new URL(`../../roms/${name}.wasm`, import.meta.url);
  return inspect({ bytes: readFileSync(rom), sourceMap: readFileSync(new URL(`${rom}.map`), "utf8") }, 30);
}

test("a breakpoint on a function of the SDK is hit once for each call, though a release build has inlined it", async () => {
  const inspector = await inspectRom("snake");
  const framesOf = async (name) =>
    (await chain(START, (from) => inspector.nextHit([{ function: name }], from), 3)).map(({ moment }) => moment.frame);
  expect(await framesOf("openFlow")).toEqual([-1]);
  expect(await framesOf("updateFlow")).toEqual([0, 1, 2]);
});

test.each(GAMES)(
  "in %s, steps return to the same state across frames, and a call's moment shows its picture",
  async (name) => {
    const inspector = await inspectRom(name);
    await expectStepsToReturn(inspector, 10, 40);
    const { calls } = await inspector.detail(10);
    for (const { index, moment } of calls.filter((_, at) => at % 7 === 0).slice(0, 8)) {
      const pictures = [await inspector.stateAt(moment), await inspector.pictureAt(10, index)];
      expect(Buffer.compare(...pictures.map(({ memory }) => memory.subarray(160, 6560)))).toBe(0);
    }
  },
);
