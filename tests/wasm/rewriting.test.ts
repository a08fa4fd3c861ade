// Whatever `prepare` and the probes add to a cartridge, it computes what the original does.
import { CartError } from "cartwheel";
import fc from "fast-check";
import { expect, test } from "vitest";
import { HitMachine } from "../../host/inspect/breakpoints/hit-machine.js";
import { Investigation } from "../../host/inspect/investigation.js";
import { instantiate } from "../../host/machine/instantiate.js";
import { loadCartridge } from "../../host/timeline/cartridge.js";
import { Timeline } from "../../host/timeline/timeline.js";
import { prepare } from "../../host/wasm/prepare.js";
import { createRandom } from "../support/random.js";
import { cart } from "../support/wat.js";
import { DATA, randomProgram } from "./random-program.js";
import { RANDOM_BREAKPOINTS, randomSourceMap } from "./random-source-map.js";

const FRAMES = 4;
const dataOf = (memory) => Buffer.from(memory.subarray(DATA.start, DATA.end)).toString("hex");
const tonesOf = ({ values, count }) => [...values.subarray(0, 4 * count)];

/** What each frame of the untouched module leaves, up to any trap. */
function runOriginal(bytes) {
  const memory = new WebAssembly.Memory({ initial: 1, maximum: 1 });
  const tones = [];
  const env = { memory, tone: (...values) => tones.push(...values) };
  const { update } = new WebAssembly.Instance(new WebAssembly.Module(bytes), { env }).exports;
  const frames = [];
  while (frames.length < FRAMES && !frames.at(-1)?.trapped) {
    let trapped = false;
    try {
      update();
    } catch (error) {
      expect(error).toBeInstanceOf(WebAssembly.RuntimeError);
      trapped = true;
    }
    frames.push({ data: dataOf(new Uint8Array(memory.buffer)), tones: tones.splice(0), trapped });
  }
  return frames;
}

async function runPrepared(prepared, count) {
  const machine = await instantiate(prepared);
  return Array.from({ length: count }, () => {
    let trapped = false;
    try {
      machine.step();
    } catch (error) {
      trapped = error instanceof CartError && error.kind === "trap";
    }
    return { data: dataOf(machine.memory), tones: tonesOf(machine.tones), trapped, cost: machine.cost };
  });
}

/** For each kind of probed build, what runs a frame on it and gives its cursor. */
const PROBED = {
  writes: (investigation) => async (frame) => {
    let cursor;
    await investigation.follow(frame, undefined, (probed) => ({ end: () => (cursor = probed.cursor) }));
    return cursor;
  },
  steps: (investigation) => (frame) =>
    investigation.withStepper(frame, undefined, async (stepper) => {
      await stepper.walk(frame, 0, () => false);
      return stepper.cursor;
    }),
  breakpoints(investigation) {
    const machine = new HitMachine(investigation, RANDOM_BREAKPOINTS);
    return async (frame) => {
      await investigation.bringBefore(machine.cursor, frame);
      machine.run(frame, undefined, () => {});
      return machine.cursor;
    };
  },
};

async function runProbed(cartridge, kind, count) {
  const replay = { disk: new Uint8Array(), inputs: Array(count).fill({}) };
  const run = PROBED[kind](new Investigation((await Timeline.open(cartridge, { replay })).replayer));
  const frames = [];
  for (let frame = 0; frame < count; frame++) {
    const { memory, tones, error, cost } = await run(frame);
    frames.push({ data: dataOf(memory), tones: tonesOf(tones), trapped: error?.kind === "trap", cost });
  }
  return frames;
}

test("a prepared module, and one with any kind of probes, computes what the original does for the same fuel", async () => {
  const seen = { traps: 0, tones: 0, copies: 0, results: new Set() };
  const property = fc.asyncProperty(fc.noBias(fc.nat()), async (seed) => {
    const bytes = cart(randomProgram(createRandom(seed)));
    const original = runOriginal(bytes);
    const [plain, optimized] = [prepare(bytes, { optimizes: false }), prepare(bytes)];
    const frames = await runPrepared(plain, original.length);
    expect(frames).toMatchObject(original);
    expect(await runPrepared(optimized, original.length)).toEqual(frames);
    const cartridge = loadCartridge({ bytes, sourceMap: randomSourceMap(bytes, createRandom(seed)) });
    for (const kind of Object.keys(PROBED)) expect(await runProbed(cartridge, kind, original.length)).toEqual(frames);

    seen.traps += Number(original.at(-1).trapped);
    seen.tones += Number(original.some(({ tones }) => tones.length > 0));
    seen.copies += Number(optimized.bytes.length > plain.bytes.length);
    seen.results.add(original.at(-1).data);
  });
  await fc.assert(property, { seed: 11, numRuns: 120 });

  // The programs did reach what this is meant to test.
  expect(seen.traps).toBeGreaterThan(2);
  expect(seen.tones).toBeGreaterThan(60);
  expect(seen.copies).toBeGreaterThan(60);
  expect(seen.results.size).toBeGreaterThan(90);
});
