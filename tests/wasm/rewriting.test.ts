// Whatever `prepare` and the probes add to a cartridge, it computes what the original does.
import { CartError } from "cartwheel";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Investigation } from "../../host/inspect/investigation.js";
import { instantiate } from "../../host/machine/instantiate.js";
import { loadCartridge } from "../../host/timeline/cartridge.js";
import { Timeline } from "../../host/timeline/timeline.js";
import { prepare } from "../../host/wasm/prepare.js";
import { createRandom } from "../support/random.js";
import { cart } from "../support/wat.js";
import { DATA, randomProgram } from "./random-program.js";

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

async function runProbed(bytes, kind, count) {
  const replay = { disk: new Uint8Array(), inputs: Array(count).fill({}) };
  const investigation = new Investigation((await Timeline.open(loadCartridge({ bytes }), { replay })).replayer);
  const frames = [];
  for (let frame = 0; frame < count; frame++) {
    await investigation.follow(frame, kind, undefined, ({ cursor }) => ({
      end() {
        const { memory, tones, error, cost } = cursor;
        frames.push({ data: dataOf(memory), tones: tonesOf(tones), trapped: error?.kind === "trap", cost });
      },
    }));
  }
  return frames;
}

test("a prepared module, and one with either kind of probes, computes what the original does for the same fuel", async () => {
  const seen = { traps: 0, tones: 0, copies: 0, results: new Set() };
  const property = fc.asyncProperty(fc.noBias(fc.nat()), async (seed) => {
    const bytes = cart(randomProgram(createRandom(seed)));
    const original = runOriginal(bytes);
    const [plain, optimized] = [prepare(bytes, { optimizes: false }), prepare(bytes)];
    const frames = await runPrepared(plain, original.length);
    expect(frames).toMatchObject(original);
    expect(await runPrepared(optimized, original.length)).toEqual(frames);
    expect(await runProbed(bytes, "writes", original.length)).toEqual(frames);
    expect(await runProbed(bytes, "faults", original.length)).toEqual(frames);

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
