// Cartridges that show what a match does to a game.
import { readFileSync } from "node:fs";
import { cart, imported } from "../support/wat.js";

export const rom = (name) => readFileSync(new URL(`../../roms/${name}.wasm`, import.meta.url));

/** Where `witness` keeps things. */
export const AT = { sum: 0x2000, camera: 0x2004, firstRegister: 0x2008, presses: 0x200c };

/**
 * Every input goes into its sum for ever. Each press of A traces, saves, and makes a tone whose pitch tells the pad.
 * It keeps a camera for its own player, in memory and in a global, remembers the first NETPLAY that it saw, and draws
 * the register and the pads. `more` runs last.
 */
export const witness = (more = "") =>
  cart(`${imported("tone", 4)} ${imported("tracef", 2)} ${imported("diskw", 2, "i32")}
    (global $before (mut i32) (i32.const 0))
    (global $camera (mut i32) (i32.const 0))
    (data (i32.const 0x3000) "press %d\\00")
    (func $watch (param $pad i32) (param $down i32)
      (if (i32.and (i32.shr_u (local.get $down) (i32.mul (local.get $pad) (i32.const 8))) (i32.const 1)) (then
        (i32.store (i32.const ${AT.presses}) (i32.add (i32.load (i32.const ${AT.presses})) (i32.const 1)))
        (call $tone (i32.add (i32.const 100) (local.get $pad)) (i32.const 10) (i32.const 50) (local.get $pad))
        (call $tracef (i32.const 0x3000) (i32.const ${AT.presses}))
        (drop (call $diskw (i32.const ${AT.presses}) (i32.const 4))))))
    (func (export "update") (local $pads i32) (local $down i32) (local $register i32)
      (local.set $pads (i32.load (i32.const 0x16)))
      (local.set $register (i32.load8_u (i32.const 0x20)))
      (local.set $down (i32.and (local.get $pads) (i32.xor (global.get $before) (i32.const -1))))
      (global.set $before (local.get $pads))
      (i32.store (i32.const ${AT.sum})
        (i32.add (i32.mul (i32.load (i32.const ${AT.sum})) (i32.const 31)) (i32.add (local.get $pads) (i32.load (i32.const 0x1a)))))
      (global.set $camera (i32.add (global.get $camera) (i32.load8_u offset=0x16 (i32.and (local.get $register) (i32.const 3)))))
      (i32.store (i32.const ${AT.camera}) (global.get $camera))
      (if (i32.eqz (i32.load (i32.const ${AT.firstRegister}))) (then (i32.store (i32.const ${AT.firstRegister}) (local.get $register))))
      (i32.store (i32.const 0xa0) (local.get $pads))
      (i32.store (i32.const 0xa4) (local.get $register))
      ${[0, 1, 2, 3].map((pad) => `(call $watch (i32.const ${pad}) (local.get $down))`).join(" ")}
      ${more})`);
