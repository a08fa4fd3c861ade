// A cartridge that tells what it sees, for the player's tests.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { cart } from "../support/wat.js";

export const [X, Z, LEFT, RIGHT, UP, DOWN] = [1, 2, 16, 32, 64, 128];

const REPORT = '{"frame":%d,"score":%d,"pads":[%d,%d,%d,%d],"mouse":[%d,%d,%d]}';
const FIELDS = [
  "(global.get $frame)",
  "(i32.load (i32.const 0x4000))",
  ...[0x16, 0x17, 0x18, 0x19].map((pad) => `(i32.load8_u (i32.const ${pad}))`),
  "(i32.load16_s (i32.const 0x1a))",
  "(i32.load16_s (i32.const 0x1c))",
  "(i32.load8_u (i32.const 0x1e))",
];

/** WebAssembly text that runs `code` on the frames when player 1 holds `button`. */
export const whileHeld = (button, code) =>
  `(if (i32.and (i32.load8_u (i32.const 0x16)) (i32.const ${button})) (then ${code}))`;

function idSection(id) {
  const name = "cartwheel.id";
  return Buffer.from([0, 1 + name.length + id.length, name.length, ...Buffer.from(name + id)]);
}

/**
 * Each frame it traces `{ frame, score, pads, mouse }` and draws a bar as long as the frame's number. While X is held
 * it adds 1 to `score` and saves that. `extra` is more code for each frame; a new `build` gives a new hash.
 */
export function probe({ id, build = 0, extra = "" } = {}) {
  const module = cart(`
    (import "env" "tracef" (func $tracef (param i32 i32)))
    (import "env" "diskr" (func $diskr (param i32 i32) (result i32)))
    (import "env" "diskw" (func $diskw (param i32 i32) (result i32)))
    (import "env" "rect" (func $rect (param i32 i32 i32 i32)))
    (import "env" "tone" (func $tone (param i32 i32 i32 i32)))
    (global $frame (mut i32) (i32.const 0))
    (data (i32.const 0x2000) ${JSON.stringify(REPORT)})
    (data (i32.const 0x2800) "build ${build}")
    (func (export "start") (drop (call $diskr (i32.const 0x4000) (i32.const 4))))
    (func (export "update")
      ${whileHeld(
        X,
        `(i32.store (i32.const 0x4000) (i32.add (i32.load (i32.const 0x4000)) (i32.const 1)))
         (drop (call $diskw (i32.const 0x4000) (i32.const 4)))`,
      )}
      ${extra}
      ${FIELDS.map((field, index) => `(i32.store (i32.const ${0x3000 + 4 * index}) ${field})`).join("\n")}
      (call $tracef (i32.const 0x2000) (i32.const 0x3000))
      (global.set $frame (i32.add (global.get $frame) (i32.const 1)))
      (call $rect (i32.const 0) (i32.const 0) (global.get $frame) (i32.const 8)))`);
  return Buffer.concat([module, id ? idSection(id) : Buffer.alloc(0)]);
}

/** Writes a file, and returns its path. */
export function put(folder, name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

/** For `extra`: 440 Hz on the left and 660 Hz on the right. */
export const CHORD = `
  (call $tone (i32.const 440) (i32.const 2) (i32.const 100) (i32.const 0x12))
  (call $tone (i32.const 660) (i32.const 2) (i32.const 100) (i32.const 0x28))`;
