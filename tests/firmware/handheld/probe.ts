// A cartridge that does what a test writes into its memory, and an emulated handheld with that memory in reach.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { SYSTEM_FLAGS, SYSTEM_PRESERVE_FRAMEBUFFER } from "../../../assembly/abi.js";
import { buildFirmware, measureFirmware } from "../../../host/firmware/project.js";
import { Handheld } from "../../../host/firmware/rp2040/handheld.js";
import { rgb565 } from "../../support/boards.js";
import { call, cart, imported } from "../../support/wat.js";

/** The probe's words. It writes the first three, and obeys the rest. */
const WORDS = ["frames", "padsSeen", "loadedSize", "spin", "trap", "tone", "saveSize", "savesFrame", "flickers"];
const at = (word) => `(i32.const ${0x8000 + 4 * WORDS.indexOf(word)})`;
const get = (word) => `(i32.load ${at(word)})`;
const set = (word, value) => `(i32.store ${at(word)} ${value})`;
/** It loads its save here, and saves from here. */
export const SAVE = 0x9000;

/**
 * `id` names the game, and each `bulk` is a function of a few kilobytes that every frame calls. The first `rare` of
 * those are smaller, and only the boot calls them.
 */
export function probe({ id = "probe", bulk = 0, rare = 0 } = {}) {
  const mix = (step) => `(i32.store (i32.load (i32.const ${0xa000 + 4 * step})) (i32.const 0))`;
  const functions = Array.from({ length: bulk }, (_, index) => index);
  const body = (index) => Array.from({ length: index < rare ? 70 : 100 }, (_, step) => mix(index + step)).join(" ");
  const callEach = (indices) =>
    indices.map((index) => `(call_indirect (i32.add ${get("trap")} (i32.const ${index})))`).join(" ");
  const module = cart(`
    ${imported("diskr", 2, "i32")} ${imported("diskw", 2, "i32")} ${imported("tone", 4)} ${imported("oval", 4)}
    (table funcref (elem ${functions.map((index) => `$bulk${index}`).join(" ")}))
    ${functions.map((index) => `(func $bulk${index} ${body(index)})`).join(" ")}
    (func (export "start")
      (i32.store8 (i32.const ${SYSTEM_FLAGS}) (i32.const ${SYSTEM_PRESERVE_FRAMEBUFFER}))
      ${call("oval", 0, 10, 90, 40)}
      ${callEach(functions.slice(0, rare))}
      ${set("loadedSize", call("diskr", SAVE, 1024))})
    (func (export "update")
      ${set("frames", `(i32.add ${get("frames")} (i32.const 1))`)}
      ${set("padsSeen", `(i32.or ${get("padsSeen")} (i32.load8_u (i32.const 0x16)))`)}
      ${callEach(functions.slice(rare))}
      (if ${get("savesFrame")} (then (i32.store (i32.const ${SAVE}) ${get("frames")})))
      (if ${get("saveSize")} (then (drop (call $diskw (i32.const ${SAVE}) ${get("saveSize")}))))
      (if ${get("flickers")} (then (i32.store (i32.const 4) (i32.shl ${get("frames")} (i32.const 3)))))
      (if ${get("tone")} (then (call $tone ${get("tone")} (i32.const 30) (i32.const 100) (i32.const 8))))
      ${set("tone", "(i32.const 0)")}
      (if ${get("trap")} (then unreachable))
      (loop (if ${get("spin")} (then ${call("oval", 200, 200, 1, 1)} (br 1)))))`);
  const section = Buffer.from(`\x0ccartwheel.id${id}`);
  return Buffer.concat([module, Buffer.from([0, section.length]), section]);
}

export const buildUf2 = async (bytes, board, folder) =>
  readFileSync(await buildFirmware({ name: "probe", bytes }, board, folder));

/** Builds a folder again with 2 KiB too little RAM for its code. A greater stack costs less than a huge cartridge. */
export async function rebuildTooLarge(folder) {
  const path = join(folder, "firmware.uf2");
  const { ram } = await measureFirmware(path);
  execFileSync("make", ["-s", "-j2", `CART_STACK=${10240 + 264 * 1024 - ram + 2048}`], { cwd: folder });
  return readFileSync(path);
}

/** Turns a board on, and runs it until the probe has shown its first frames. */
export function powerOn(name, storage) {
  const board = new Handheld(name, storage);
  const probed = { board, memory: undefined, words: {}, frameTimes: [], letters: new Set() };
  board.onAnnounce = (letter, bytes) => {
    probed.letters.add(letter);
    if (letter === "M") probed.memory = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    if (letter === "I") probed.frameTimes.push(board.milliseconds);
  };
  for (const [index, word] of WORDS.entries()) {
    Object.defineProperty(probed.words, word, {
      get: () => probed.memory.readUInt32LE(0x8000 + 4 * index),
      set: (value) => probed.memory.writeUInt32LE(value, 0x8000 + 4 * index),
    });
  }
  board.run(320);
  return probed;
}

export function tap(board, ...buttons) {
  for (const button of buttons) {
    board.hold(button);
    board.run(20);
    board.hold();
    board.run(50);
  }
}

/** Lets time pass in a busy frame, without the cost of emulating its instructions. */
export function skip(board, milliseconds) {
  board.clock.tick(milliseconds * 1e6);
}

/** The glass as it should be for a cartridge's memory. */
export function glassFor(memory, isScaled = true) {
  const pixels = rgb565(memory);
  const source = (place) => (isScaled ? Math.floor((place * 2) / 3) : place - 40);
  return new Uint16Array(240 * 240).map((_, place) => {
    const [x, y] = [source(place % 240), source(Math.floor(place / 240))];
    return Math.min(x, y) >= 0 && Math.max(x, y) < 160 ? pixels[y * 160 + x] : 0;
  });
}

export const countDifferences = (a, b) => a.reduce((count, pixel, place) => count + (pixel !== b[place]), 0);

/** Runs the board, and returns for each period of the sound's pin the share of it that was high. */
export function listen(board, milliseconds) {
  const levels = [];
  let [roseAt, fellAt] = [0, 0];
  const stop = board.chip.gpio[board.wiring.pins.sound].addListener((isHigh) => {
    const now = board.milliseconds;
    if (isHigh && roseAt > 0) levels.push((fellAt - roseAt) / (now - roseAt));
    if (isHigh) roseAt = now;
    else fellAt = now;
  });
  board.run(milliseconds);
  stop();
  return levels;
}
