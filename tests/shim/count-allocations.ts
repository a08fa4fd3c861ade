// Plays on a board with each part of the shim, and prints how many bytes each function allocated in 1,000 frames.
// allocation.test.ts runs it. The argument is the panel: st7789 or sharp.
import { Session } from "node:inspector/promises";
import * as shim from "cartwheel/shim";
import { cart } from "../support/wat.js";

/** On each frame it draws, changes a colour, plays a tone and writes the same save. */
const BUSY = cart(`
  (import "env" "oval" (func $oval (param i32 i32 i32 i32)))
  (import "env" "tone" (func $tone (param i32 i32 i32 i32)))
  (import "env" "diskw" (func $diskw (param i32 i32) (result i32)))
  (global $frame (mut i32) (i32.const 0))
  (func (export "update")
    (global.set $frame (i32.add (global.get $frame) (i32.const 1)))
    (call $oval (i32.and (global.get $frame) (i32.const 127)) (i32.const 9) (i32.const 40) (i32.const 30))
    (i32.store (i32.const 4) (i32.shr_u (global.get $frame) (i32.const 4)))
    (call $tone (i32.const 440) (i32.const 5) (i32.const 50) (i32.and (global.get $frame) (i32.const 3)))
    (drop (call $diskw (i32.const 7000) (i32.const 64))))`);

let time = 0;
let frames = 0;
const now = () => time;
// A region takes a millisecond, so some pictures are dropped.
const send = () => void time++;
const panel =
  process.argv[2] === "sharp"
    ? shim.openSharpMemory({ transfer: send })
    : await shim.openSt7789({ command() {}, data: (_, length) => length > 4 && send(), wait() {} });
const latch = new shim.InputLatch();
const board = {
  now,
  readInput: (input) => latch.read(input),
  present: await shim.createPresenter(panel, { now, scale: true }),
  play: () => void frames++,
  save() {},
};
const loop = await shim.bootBoard(shim.prepare(BUSY), shim.withDpadPointer(board));

/** Allocates on purpose, to show that the profiler is looking. */
function control() {
  return [time];
}

function play() {
  for (const end = frames + 1000; frames < end; time += 3) {
    latch.setButtons("pins", frames & 0xf3);
    latch.moveMouse(frames & 127, 5);
    latch.setMouseButtons("stylus", frames & 1);
    loop.tick(frames & 256 ? time : undefined);
    control();
  }
}

const allocated = {};
function tally({ callFrame, selfSize, children }, isPlaying) {
  if (isPlaying && selfSize) allocated[callFrame.functionName] = selfSize;
  for (const child of children) tally(child, isPlaying || callFrame.functionName === "play");
}

const session = new Session();
session.connect();
// V8 compiles a wrapper for each WebAssembly function on its thousandth call.
for (let round = 0; round < 3; round++) play();
await session.post("HeapProfiler.startSampling", {
  samplingInterval: 8,
  includeObjectsCollectedByMajorGC: true,
  includeObjectsCollectedByMinorGC: true,
});
play();
tally((await session.post("HeapProfiler.stopSampling")).profile.head, false);
console.log(JSON.stringify(allocated));
