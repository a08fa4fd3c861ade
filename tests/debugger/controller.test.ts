// The debugger's controller with no page: what it keeps, and what it says.
import { parseReplay } from "cartwheel";
import { expect, onTestFinished, test } from "vitest";
import { createController } from "../../host/debugger/controller/controller.js";
import { markStretch } from "../../host/debugger/controller/exports.js";
import { leave, leaveFrom } from "../../host/debugger/controller/leaving.js";
import { editButton, fragmentOf, loadReplay, openFiles, openLink } from "../../host/debugger/controller/replays.js";
import { goToChange, watchAddress, watchValue } from "../../host/debugger/controller/watching.js";
import { clock } from "../../host/debugger/format.js";
import { loadCartridge } from "../../host/timeline/cartridge.js";
import { Timeline } from "../../host/timeline/timeline.js";
import { cart } from "../support/wat.js";

/** It counts frames, and saves the count whenever X is held. */
const build = ({ crashesAt = -1, globalsBefore = "" } = {}) => ({
  name: "counter",
  bytes: cart(`(import "env" "diskw" (func $diskw (param i32 i32) (result i32)))
    ${globalsBefore} (global $count (mut i32) (i32.const 0))
    (func (export "update")
      (if (i32.eq (global.get $count) (i32.const ${crashesAt})) (then unreachable))
      (global.set $count (i32.add (global.get $count) (i32.const 1)))
      (i32.store (i32.const 8000) (global.get $count))
      (if (i32.load8_u (i32.const 0x16)) (then (drop (call $diskw (i32.const 8000) (i32.const 4))))))`),
});

const eventually = (read) => expect.poll(read, { timeout: 30_000, interval: 5 });
const replayOf = (lines) => parseReplay(`cartwheel replay 1\n${lines}`);
const fileOf = (name, bytes) => ({ name, size: bytes.length, arrayBuffer: async () => Uint8Array.from(bytes).buffer });

/** A controller on the player's own game, which has been played for 200 frames and saved on frame 150. */
async function open(source = build()) {
  const timeline = await Timeline.open(loadCartridge(source));
  for (const input of replayOf("150 wait\n1 a\n49 wait").inputs) timeline.step(input);
  let time = 0;
  const host = {
    isClosed: false,
    controls: { now: () => time, readInput() {}, setActive() {} },
    nextRefresh: () => {
      time += 1000 / 60;
      return new Promise((resolve) => setImmediate(resolve, time));
    },
    reportFault: (error) => expect.unreachable(error),
    close: () => Object.assign(host, { isClosed: true }),
  };
  const controller = createController(timeline, host);
  onTestFinished(controller.dispose);
  const idle = () => eventually(() => controller.jobs.running.length).toBe(0);
  return { ...controller, controller, host, idle, said: () => controller.notices.current?.text };
}

test("playing from the past says what it drops, and can be undone and redone", async () => {
  const { timeline, transport, notices, said } = await open();
  await transport.seek(10);
  void transport.resume();
  await eventually(() => timeline.frame).toBeGreaterThan(12);
  transport.pause();
  const { frame } = timeline;
  expect(said()).toBe("Playing from here drops 189 later frames.");

  await notices.accept();
  expect([said(), timeline.frame, timeline.recording.last, timeline.isOwn]).toEqual(["Undone.", 10, 199, true]);
  await notices.accept();
  expect([timeline.frame, timeline.recording.last, timeline.isOwn]).toEqual([frame, frame, true]);
  await transport.retrace("redo");
  expect(said()).toBe("There is nothing to redo.");
});

test("running until a constant changes says what it added, and can be undone", async () => {
  const { controller, timeline, notices, said } = await open();
  watchAddress(controller, 9000);
  await goToChange(controller, "run");
  expect(said()).toBe("No change to 0x2328 in 36,000 frames. Added 36,000 frames with no button held.");
  await notices.accept();
  expect([timeline.frame, timeline.recording.last]).toEqual([199, 199]);
});

test("the build that mends a crash returns to where the user was, even after a look around", async () => {
  const { timeline, transport, builds, said } = await open();
  await transport.seek(180);
  await builds.replace(build({ crashesAt: 49 }));
  expect([said(), timeline.error?.frame]).toEqual(["Rebuilt, and replayed to frame 49.", 49]);
  await transport.step(-1);
  await builds.replace(build({ crashesAt: 60 }));
  await transport.seek(3);
  await builds.replace(build());
  expect(said()).toBe("Rebuilt, and replayed to frame 180.");

  await transport.seek(20);
  void builds.replace(build({ crashesAt: 5 }));
  await builds.replace(build({ crashesAt: 1000 }));
  expect(timeline.frame).toBe(20);
});

test("the watch and the stretch outlast a rebuild, an edit and an undo", async () => {
  const { controller, timeline, transport, builds, view, shown, idle } = await open();
  watchValue(controller, (await shown.current.inspector.stateAt({ frame: 199 })).globals()[0]);
  await transport.seek(30);
  markStretch(controller, "from");
  const expected = { watch: { name: "count", target: { global: 1 } }, stretch: { from: 30, to: 199 } };

  await editButton(controller, { from: 5, to: 6 }, { player: 0, button: 1, isHeld: true });
  const moved = build({ globalsBefore: "(global $other (mut i32) (i32.const 7))" });
  await builds.replace(moved);
  await idle();
  expect(view.current).toMatchObject(expected);
  await transport.retrace("undo");
  await idle();
  expect(view.current).toMatchObject(expected);
  expect([timeline.cartridge.bytes, timeline.recording.inputAt(5).gamepads[0]]).toEqual([moved.bytes, 0]);
});

test("what cannot be opened is explained, and costs nothing", async () => {
  const { controller, timeline, said } = await open();
  const { revision } = timeline;
  const sayFor = async (...files) => openFiles(controller, files).then(said);
  expect(await sayFor(fileOf("cut.wasm", build().bytes.subarray(0, 60)))).toMatch(/^the cartridge is cut short/);
  expect(await sayFor(fileOf("cart.wasm", build().bytes))).toMatch(/^This is the same cartridge, byte for byte/);
  expect(await sayFor(fileOf("cart.wasm.map", []))).toMatch(/^open a source map together with its cartridge/);
  expect(await sayFor(fileOf("notes.txt", Buffer.from("hello")))).toMatch(/^this is not a replay/);
  expect(await sayFor({ name: "art", size: 0, arrayBuffer: () => Promise.reject(new Error()) })).toMatch(
    /"art".* a folder/,
  );
  expect(await sayFor({ name: "big.wasm", size: 3e7 })).toBe('"big.wasm" is too large: over the limit of 8 MiB');
  expect(openLink(controller, `http://elsewhere/${fragmentOf(timeline).slice(0, 30)}`)).toBe(true);
  await eventually(said).toBe("this replay link is damaged or cut short");
  expect([timeline.revision, timeline.frame]).toEqual([revision, 199]);
});

test("a load that is cancelled leaves the recording, and says nothing", async () => {
  const { controller, timeline, transport, said } = await open();
  const loading = loadReplay(controller, () => replayOf("2000000 wait"));
  setTimeout(() => transport.stop());
  await loading;
  expect([said(), timeline.frame, timeline.isOwn, timeline.canUndo]).toEqual([undefined, 199, true, false]);
});

test("leaving asks where to play on only if the game has saved since", async () => {
  for (const [frame, answer, expected] of [
    [160, undefined, 160],
    [100, "end", 199],
    [100, "here", 100],
  ]) {
    const { controller, timeline, transport, view, host } = await open();
    await transport.seek(frame);
    await leave(controller);
    expect([host.isClosed, view.current.dialog?.kind]).toEqual(answer ? [false, "leave"] : [true, undefined]);
    if (answer) await leaveFrom(controller, answer);
    expect([host.isClosed, timeline.frame, timeline.recording.last]).toEqual([true, expected, 199]);
  }
});

test("leaving another cartridge, or a replay that crashes, returns to the end of the player's own game", async () => {
  const source = build({ crashesAt: 300 });
  for (const file of [
    fileOf("other.wasm", build().bytes),
    fileOf("a.replay", Buffer.from("cartwheel replay 1\n400 a")),
  ]) {
    const { controller, timeline, transport, host } = await open(source);
    await transport.seek(-1);
    await openFiles(controller, [file]);
    expect(timeline.isOwn).toBe(false);
    await leave(controller);
    expect([host.isClosed, timeline.isOwn, timeline.frame, timeline.disk[0]]).toEqual([true, true, 199, 151]);
    expect(timeline.cartridge.bytes).toBe(source.bytes);
  }
});

test("a stack that grows over the screen is named, with a way to its frame", async () => {
  const bytes = cart(`(global $__stack_pointer (mut i32) (i32.const 14752))
    (func $deep (drop (i32.sub (global.get $__stack_pointer) (i32.const 9008))))
    (func (export "update") (if (i32.load8_u (i32.const 0x16)) (then (call $deep))))`);
  const { timeline, notices, view, said } = await open({ bytes });
  await eventually(said).toMatch(/^the stack grows over the screen on frame 150, in deep: it has only 8192 bytes/);
  await notices.accept();
  expect([timeline.frame, view.current.place.location.site.function]).toEqual([150, "deep"]);
});

test("the clock never shows a sixtieth second", () => {
  expect([3569, 3580, 3600, 7199].map((frame) => clock(frame, 0))).toEqual(["0:59", "1:00", "1:00", "2:00"]);
  expect([-1, 3599, 3601].map((frame) => clock(frame))).toEqual(["0:00.00", "0:59.98", "1:00.02"]);
});

test("continuing goes from hit to hit in both directions, and stays put when there is none", async () => {
  const { timeline, transport, breakpoints, stepping, view, said } = await open();
  const { id } = breakpoints.add({ write: { address: 8000 }, count: "% 50" });
  await transport.seek(60);
  expect(await stepping.continue("forwards")).toMatchObject({ reason: "breakpoint", breakpoint: { id } });
  expect([timeline.frame, view.current.stop.hit.change]).toEqual([99, { before: "99", after: "100" }]);
  await stepping.continue("backwards");
  expect(timeline.frame).toBe(49);
  expect(await stepping.continue("backwards")).toBe("nowhere");
  expect([timeline.frame, said()]).toEqual([49, "No breakpoint is hit before this moment."]);
  await transport.seek(3);
  expect(view.current.stop).toBeUndefined();
});

test("a breakpoint stops live play on the frame of its hit", async () => {
  const { timeline, transport, breakpoints, view } = await open();
  void transport.resume();
  await eventually(() => timeline.frame).toBeGreaterThan(205);
  const count = timeline.frame + 30;
  breakpoints.add({ write: { address: 8000 }, count: `${count}` });
  await eventually(() => view.current.stop?.wasLive).toBe(true);
  expect([transport.mode, timeline.frame]).toEqual(["paused", count - 1]);
});

test("a long search for a hit shows its progress, and cancelling it leaves the playhead", async () => {
  const { controller, timeline, transport, breakpoints, stepping, jobs, idle, said } = await open();
  await loadReplay(controller, () => replayOf("2000000 wait"), { frame: 5 });
  transport.stop();
  await idle();
  breakpoints.add({ function: "update", condition: "count < 0" });
  const search = stepping.continue("forwards");
  await eventually(() => jobs.running[0].done.value).toBeGreaterThan(0);
  transport.stop();
  expect([await search, timeline.frame, said()]).toEqual([undefined, 5, undefined]);
});
