// Cartridges whose first frame never ends, each busy in another way, with the call that the error should name.
import { call, cart, imported } from "../support/wat.js";

const forever = (body, fields = "", blamed = "update") => ({
  call: blamed,
  bytes: cart(`${fields}
    (func (export "update") (local $i i32) (local $x f64) (loop $again ${body} (br $again)))`),
});

const calling = (name, args, result = "", fields = "") =>
  forever(`${call(name, ...args)} ${result && "drop"}`, imported(name, args.length, result) + fields, name);

/** Sixty functions, each of which calls the next twice: no loop and no recursion. */
const doubling = (invoke) =>
  Array.from({ length: 60 }, (_, i) => `(func $f${i} ${invoke(i + 1)} ${invoke(i + 1)})`).join("\n");
const allDoubling = Array.from({ length: 61 }, (_, i) => `$f${i}`).join(" ");
const once = (fields) => ({ call: "update", bytes: cart(`${fields} (export "update" (func $f0))`) });

const TABLE = "(table 60000 funcref) (func $nothing) (elem (i32.const 0) $nothing)";
const LONG_TEXT = `(data (i32.const 8000) "${"x".repeat(50000)}")`;

export const HANGS = {
  "an empty loop": forever(""),
  "a loop with a long, slow body": forever("(local.set $x (f64.sqrt (local.get $x)))".repeat(2000)),
  "a loop closed by br_table": forever("(block $out (br_table $again $out (local.get $i)))"),
  "a loop that calls a loop": forever(
    "(call $count (i32.const 1000))",
    "(func $count (param i32) (loop $l (br_if $l (local.tee 0 (i32.sub (local.get 0) (i32.const 1))))))",
  ),
  "a call tree that doubles": once(`${doubling((i) => `(call $f${i})`)} (func $f60)`),
  "a call tree through a table": once(
    `(table funcref (elem ${allDoubling})) ${doubling((i) => `(call_indirect (i32.const ${i}))`)} (func $f60)`,
  ),
  "shallow recursion that doubles": once(`
    (func $f0 (call $split (i32.const 60)))
    (func $split (param i32) (if (local.get 0) (then
      (call $split (local.tee 0 (i32.sub (local.get 0) (i32.const 1)))) (call $split (local.get 0)))))`),
  "tail calls": once("(func $f0 (return_call $f1)) (func $f1 (return_call $f0))"),
  "tail calls through a table": once("(table funcref (elem $f0)) (func $f0 (return_call_indirect (i32.const 0)))"),
  "caught exceptions": forever("(try (do (throw $oops)) (catch_all))", "(tag $oops)"),
  "memory.fill": forever("(memory.fill (i32.const 0) (i32.const 1) (i32.const 65536))"),
  "memory.copy": forever("(memory.copy (i32.const 1) (i32.const 0) (i32.sub (i32.const 65535) (local.get $i)))"),
  "memory.grow": forever("(drop (memory.grow (i32.const 1)))"),
  "table.fill": forever("(table.fill 0 (i32.const 0) (ref.func $nothing) (table.size 0))", TABLE),
  "table.grow": forever("(drop (table.grow 0 (ref.func $nothing) (i32.const 1)))", TABLE),
  seed: forever("(drop (call $seed))", imported("seed", 0, "f64")),
  "full-screen sprites": calling("blit", [8000, 0, 0, 160, 160, 15]),
  "full-screen rectangles": calling("rect", [0, 0, 160, 160]),
  "huge ovals": calling("oval", [-5000, -5000, 10000, 10000]),
  "long lines": calling("line", [-2e9, -2e9, 2e9, 2e9]),
  "long text": calling("text", [8000, 0, 0], "", LONG_TEXT),
  tones: calling("tone", [440, 1, 100, 0]),
  "empty traces": calling("trace", [8000]),
  "long traces": calling("tracef", [8000, 0], "", LONG_TEXT),
  saves: calling("diskw", [8000, 1024], "i32"),
};
