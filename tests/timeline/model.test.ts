// A timeline beside a model that is only lists of inputs. Whatever is recorded, sought, edited, undone, asked or
// cancelled, one at a time or all at once, it agrees with a plain machine that played the model's inputs.
import { boot } from "cartwheel";
import { openTimeline } from "cartwheel/timeline";
import { afterEach, expect, test, vi } from "vitest";
import { createRandom } from "../support/random.js";
import { cart } from "../support/wat.js";

const [SUM, COUNT] = [8000, 8004];
const CRASH_BUTTONS = 0xf3;

/** Its state depends on every input so far. */
const game = (extra = "") =>
  cart(`(import "env" "diskw" (func $diskw (param i32 i32) (result i32)))
    (global $sum (mut i32) (i32.const 1)) (table 1 funcref)
    (func (export "update") (local $pad i32) (local $turn i32)
      (local.set $pad (i32.load8_u (i32.const 0x16)))
      (global.set $sum (i32.add (i32.mul (global.get $sum) (i32.const 31)) (local.get $pad)))
      (i32.store (i32.const ${SUM}) (global.get $sum))
      (if (i32.eq (local.get $pad) (i32.const 1)) (then
        (i32.store (i32.const ${COUNT}) (i32.add (i32.load (i32.const ${COUNT})) (i32.const 1)))
        (drop (call $diskw (i32.const ${SUM}) (i32.const 8)))))
      (if (i32.eq (local.get $pad) (i32.const ${CRASH_BUTTONS})) (then unreachable))
      ${extra})`);

/** Enough fuel for a keyframe every 70 frames or so. */
const PADDING = `(loop $pad (memory.fill (i32.const 16384) (local.get $pad) (i32.const 4096))
  (br_if $pad (i32.lt_u (local.tee $turn (i32.add (local.get $turn) (i32.const 1))) (i32.const 1500))))`;

const viewOf = ({ memory, disk }) => ({ state: [...memory.subarray(SUM, SUM + 8)], disk: [...disk] });

/** What each frame of `pads` leaves, from the boot at index 0 up to any crash. */
async function playPlain(bytes, pads) {
  const machine = await boot(bytes);
  const frames = [viewOf(machine)];
  for (const pad of pads) {
    try {
      machine.step({ gamepads: [pad] });
    } catch {
      return [...frames, viewOf(machine)];
    }
    frames.push(viewOf(machine));
  }
  return frames;
}

/** The last frame that these inputs reach. */
const lastOf = (pads) => (pads.includes(CRASH_BUTTONS) ? pads.indexOf(CRASH_BUTTONS) : pads.length - 1);

class Model {
  now = { pads: [], frame: -1 };
  past = [];
  future = [];

  change(pads, frame) {
    if (this.now.pads.length > 0) this.past.push(this.now);
    this.future = [];
    this.now = { pads, frame: Math.min(frame, lastOf(pads)) };
  }

  step(pad) {
    const { pads, frame } = this.now;
    const next = [...pads.slice(0, frame + 1), pad];
    if (frame + 1 < pads.length) this.change(next, frame + 1);
    else this.now = { pads: next, frame: frame + 1 };
  }

  seek(frame) {
    this.now = { ...this.now, frame: Math.max(-1, Math.min(frame, lastOf(this.now.pads))) };
  }

  setInput(from, to, pad) {
    const { pads, frame } = this.now;
    if (from < pads.length) this.change([...pads].fill(pad, from, to + 1), frame);
  }

  retrace(from, to) {
    if (from.length === 0) return;
    to.push(this.now);
    this.now = from.pop();
  }
}

/** Makes time pass with each look at the clock, so that long work pauses at the same frames on every run. */
function useBusyClock() {
  let time = 0;
  vi.spyOn(Date, "now").mockImplementation(() => time++);
}
afterEach(() => vi.restoreAllMocks());

async function playBeside(bytes, plainBytes, seed, seen) {
  const random = createRandom(seed);
  const [timeline, model] = [await openTimeline(bytes), new Model()];
  const randomPad = () => (random(400) === 0 ? CRASH_BUTTONS : [0, 0, 1, 16, 32][random(5)]);
  const randomFrame = () => random(model.now.pads.length + 10) - 5;

  /** A third of the work is cancelled: before it starts, or at one of its pauses. */
  function randomOptions() {
    const stop = new AbortController();
    let pausesLeft = random(3) === 0 ? random(4) : Number.POSITIVE_INFINITY;
    if (pausesLeft === 0) stop.abort();
    const onProgress = (done) => {
      expect(done >= 0 && done <= 1).toBe(true);
      if (--pausesLeft > 0) return;
      seen.cancelledMidway++;
      stop.abort();
    };
    return { signal: stop.signal, onProgress };
  }

  /** Resolves to what the model must do once the moves before this one are done, which is nothing if it is cancelled. */
  function randomMove() {
    const options = randomOptions();
    const [frame, length, pad] = [randomFrame(), random(8), random(12) === 0 ? CRASH_BUTTONS : randomPad()];
    const from = Math.max(frame, 0);
    const [move, inModel] = [
      () => [timeline.seek(frame, options), () => model.seek(frame)],
      () => [timeline.seek(frame + 200, options), () => model.seek(frame + 200)],
      () => [
        timeline.setInput(from, from + length, () => ({ gamepads: [pad] }), options),
        () => model.setInput(from, from + length, pad),
      ],
      () => [timeline.undo(options), () => model.retrace(model.past, model.future)],
      () => [timeline.redo(options), () => model.retrace(model.future, model.past)],
    ][random(5)]();
    return unlessCancelled(move, options).then((result) => (result ? inModel : () => {}));
  }

  async function unlessCancelled(work, { signal }) {
    try {
      return { value: await work };
    } catch (error) {
      if (error !== signal.reason) throw error;
    }
  }

  /** A question is answered for the recording that it was asked of, whatever happens meanwhile. */
  async function randomQuestion() {
    const { pads } = model.now;
    const [options, frame, kind] = [randomOptions(), random(lastOf(pads) + 2) - 1, random(3)];
    const watch = { address: COUNT };
    const asking = [timeline.state, timeline.detail, (at) => timeline.lastChange(watch, at, options)][kind];
    const answer = await unlessCancelled(asking(frame, options), options);
    if (!answer) return;
    seen.answers++;
    const lastPress = pads.slice(0, frame + 1).lastIndexOf(1);
    if (kind === 0) expect(viewOf(answer.value)).toEqual((await playPlain(plainBytes, pads))[frame + 1]);
    else if (kind === 1) expect(answer.value.calls.map(({ name }) => name)).toEqual(pads[frame] === 1 ? ["diskw"] : []);
    else expect(answer.value?.frame).toBe(lastPress < 0 ? undefined : lastPress);
  }

  function record(count) {
    for (let frame = 0; frame < count && model.now.pads[model.now.frame] !== CRASH_BUTTONS; frame++) {
      const pad = randomPad();
      const step = () => timeline.step({ gamepads: [pad] });
      if (pad === CRASH_BUTTONS) expect(step).toThrow(/unreachable/);
      else step();
      model.step(pad);
    }
  }

  for (let round = 0; round < 25; round++) {
    const questions = Array.from({ length: random(3) }, randomQuestion);
    if (round === 0 || random(3) === 0) record(round === 0 ? 150 : random(60));
    const moves = Array.from({ length: random(4) }, randomMove);
    if (moves.length > 0) expect(() => timeline.step()).toThrow(/is moving/);
    for (const inModel of await Promise.all(moves)) inModel();
    await Promise.all(questions);

    const { pads, frame } = model.now;
    expect([...timeline.replay().inputs].map(({ gamepads }) => gamepads[0])).toEqual(pads);
    expect({ frame: timeline.frame, ...viewOf(timeline) }).toEqual({
      frame,
      ...(await playPlain(plainBytes, pads))[frame + 1],
    });
    seen.crashes += Number(timeline.crash !== undefined);
    seen.undos += model.future.length;
  }
}

test.each([
  ["with keyframes", game(PADDING), [1, 2, 3, 4]],
  ["that is refused a snapshot", game("(table.set 0 (i32.const 0) (ref.null func))"), [5, 6, 7, 8]],
])("a timeline of a cartridge %s always agrees with plain play", async (_, bytes, seeds) => {
  useBusyClock();
  const seen = { cancelledMidway: 0, answers: 0, crashes: 0, undos: 0 };
  for (const seed of seeds) await playBeside(bytes, game(), seed, seen);
  for (const [what, count] of Object.entries(seen)) expect(count, what).toBeGreaterThan(3);
});

test("a timer can cancel a long seek, which leaves the playhead where it was", async () => {
  const timeline = await openTimeline(game(PADDING), {
    replay: { disk: new Uint8Array(), inputs: Array(500_000).fill({}) },
  });
  await timeline.seek(3);
  await expect(timeline.seek(499_999, { signal: AbortSignal.timeout(20) })).rejects.toMatchObject({
    name: "TimeoutError",
  });
  expect(timeline.frame).toBe(3);
});
