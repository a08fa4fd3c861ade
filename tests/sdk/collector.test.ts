// The garbage collector, against a model: whatever a game can still reach keeps its contents, and the rest is reused.
import { boot } from "cartwheel";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { buildSmallGame } from "./small-game.js";

const ROOTS = 6;

/** Each frame takes one step, which the test spells with the four gamepads, and traces all that it can reach. */
const SOURCE = `import { GAMEPADS, withNumber } from "cartwheel/sdk";
class Item { next: Item | null = null; text: string = ""; numbers: i32[] = []; }
const roots: Item[] = [];
const byName = new Map<string, Item>();
let label = "";

function describe(item: Item | null, depth: i32): string {
  if (!item || depth === 0) return "";
  const sum = item.numbers.reduce((total: i32, value: i32) => total + value, 0);
  return item.text + ":" + sum.toString() + ">" + describe(item.next, depth - 1);
}

export function start(): void {
  for (let i = 0; i < ${ROOTS}; i++) roots.push(new Item());
}

export function update(): void {
  const step = load<u8>(GAMEPADS);
  const a = i32(load<u8>(GAMEPADS + 1));
  const b = i32(load<u8>(GAMEPADS + 2));
  const item = roots[a % ${ROOTS}];
  if (step === 0) roots[a % ${ROOTS}] = new Item();
  if (step === 1) item.next = roots[b % ${ROOTS}];
  if (step === 2) item.text = (item.text + b.toString()).split("1").join("one").slice(-40);
  if (step === 3) for (let i = 0; i < b % 64; i++) item.numbers.push(i);
  if (step === 4) new Uint8Array(b * 32).fill(255);
  if (step === 5) heap.free(heap.realloc(heap.alloc(a), b * 8));
  if (step === 6) byName.set((b % 4).toString(), item);
  if (step === 7 && byName.has((b % 4).toString())) roots[a % ${ROOTS}] = byName.get((b % 4).toString());
  if (step === 8) __collect();
  if (step === 9) {
    // The first result is still held while a second overwrites it, and the collector sees both.
    const first = withNumber("0 @P".repeat(16).slice(0, a % 65), b);
    label = withNumber("0 @P".repeat(16).slice(0, b % 65), -a);
    __collect();
    item.text = first.length > 0 ? label.slice(-40) : "";
  }
  trace(roots.map<string>((root: Item) => describe(root, 3)).join("|"));
}`;

function createModel() {
  const newItem = () => ({ next: null, text: "", sum: 0 });
  const roots = Array.from({ length: ROOTS }, newItem);
  const byName = new Map();
  const describe = (item, depth) => (item && depth ? `${item.text}:${item.sum}>${describe(item.next, depth - 1)}` : "");
  return ([step, a, b]) => {
    const item = roots[a % ROOTS];
    if (step === 0) roots[a % ROOTS] = newItem();
    if (step === 1) item.next = roots[b % ROOTS];
    if (step === 2) item.text = (item.text + b).split("1").join("one").slice(-40);
    if (step === 3) for (let i = 0; i < b % 64; i++) item.sum += i;
    if (step === 6) byName.set(b % 4, item);
    if (step === 7 && byName.has(b % 4)) roots[a % ROOTS] = byName.get(b % 4);
    if (step === 9) item.text = `${"0 @P".repeat(16).slice(0, b % 65)}${-a}`.slice(-40);
    return roots.map((root) => describe(root, 3)).join("|");
  };
}

let bytes: Uint8Array;
beforeAll(async () => {
  ({ bytes } = await buildSmallGame({ "index.ts": SOURCE }, { debug: true }));
});

async function agreesWithModel(steps) {
  let traced = "";
  const machine = await boot(bytes, { onTrace: (line) => (traced = line) });
  const model = createModel();
  for (const step of steps) {
    machine.step({ gamepads: step });
    expect(traced).toBe(model(step));
  }
}

test("a longer and then a shorter text from withNumber survive a collection, at every pair of lengths", () =>
  agreesWithModel(Array.from({ length: 65 * 65 }, (_, pair) => [9, pair % 65, Math.floor(pair / 65)])));

test("any mix of objects, cycles, strings, arrays, maps, manual blocks and collections keeps what is reachable", () => {
  const steps = fc.array(fc.tuple(fc.nat(9), fc.nat(255), fc.nat(255)), { minLength: 100, maxLength: 300 });
  return fc.assert(fc.asyncProperty(steps, agreesWithModel), { seed: 5, numRuns: 40, endOnFailure: true });
});
