// Writes a random cartridge in the text format. It ends on every frame, though it may trap, and it uses whatever a
// rewrite has to carry over: small and large functions, every branch, loops, tables, stores of each width, and globals.

const TYPES = ["i32", "i64", "f32", "f64"];
const FUNCTIONS = 7;
/** All that it writes is in these bytes. It copies its globals to the first of them as a frame ends. */
export const DATA = { start: 8000, end: 8000 + 32 + 256 + 64 };

/** Floats go through memory only as whole numbers, since an engine is free to choose the bits of a NaN. */
const TO_I32 = { i64: "i32.wrap_i64", f32: "i32.trunc_sat_f32_s", f64: "i32.trunc_sat_f64_s" };
const FROM_I32 = { i64: "i64.extend_i32_s", f32: "f32.convert_i32_s", f64: "f64.convert_i32_s" };
const INTEGER_OPERATORS = ["add", "sub", "mul", "xor", "rotl", "shr_u", "and", "or"];
const STORES = { i32: ["store", "store8", "store16"], i64: ["store", "store8", "store16", "store32"] };

/** `random(n)` gives a whole number below n. */
export function randomProgram(random) {
  const pick = (items) => items[random(items.length)];
  const signatures = Array.from({ length: FUNCTIONS }, () => ({
    params: Array.from({ length: random(3) }, () => pick(TYPES)),
    result: pick(TYPES),
  }));
  let labels = 0;

  /** A function calls only those before it, so nothing recurses but `$count`. */
  function writeBody(index, params, result) {
    const locals = [...params, ...TYPES];
    const localOf = (type) => pick(locals.flatMap((each, at) => (each === type ? at : [])));
    const address = (depth) =>
      `(i32.add (i32.const ${DATA.start + 32}) (i32.and ${value("i32", depth)} (i32.const 255)))`;

    function call(type, depth) {
      const callees = signatures.slice(0, index).flatMap(({ result }, at) => (result === type ? at : []));
      if (callees.length === 0) return `(global.get $${type})`;
      const callee = pick(callees);
      const args = signatures[callee].params.map((each) => value(each, depth)).join(" ");
      return random(4)
        ? `(call $f${callee} ${args})`
        : `(call_indirect (type $t${callee}) ${args} (i32.const ${callee}))`;
    }

    function value(type, depth) {
      const below = depth - 1;
      const isInteger = type[0] === "i";
      const other = pick(TYPES.slice(1));
      const leaves = [
        () => `(${type}.const ${random(400) - 100})`,
        () => `(local.get ${localOf(type)})`,
        () => `(global.get $${type})`,
      ];
      const branches = [
        () =>
          `(${type}.${pick(isInteger ? INTEGER_OPERATORS : ["add", "sub", "mul", "div"])} ${value(type, below)} ${value(type, below)})`,
        () =>
          type === "i32" ? `(${TO_I32[other]} ${value(other, below)})` : `(${FROM_I32[type]} ${value("i32", below)})`,
        () => (isInteger ? `(${type}.load ${address(below)})` : `(${type}.neg ${value(type, below)})`),
        () => `(local.tee ${localOf(type)} ${value(type, below)})`,
        () => `(select ${value(type, below)} ${value(type, below)} ${value("i32", below)})`,
        () =>
          `(if (result ${type}) ${test(below)} (then ${value(type, below)}) (else ${statement(below, [])} ${value(type, below)}))`,
        () => call(type, below),
        () => call(type, below),
      ];
      return pick(depth > 0 ? [...leaves, ...branches] : leaves)();
    }

    const test = (depth) => `(i32.and ${value("i32", depth)} (i32.const ${pick([1, 2, 4])}))`;

    /** `exits` are the labels that it may branch to. */
    function statement(depth, exits) {
      const [below, label, type, integer] = [depth - 1, `$l${labels++}`, pick(TYPES), pick(["i32", "i64"])];
      const some = (to) => Array.from({ length: 1 + random(3) }, () => statement(below, to)).join(" ");
      const plain = [
        () => `(local.set ${localOf(type)} ${value(type, 2)})`,
        () => `(global.set $${type} ${value(type, 2)})`,
        () => `(${integer}.${pick(STORES[integer])} offset=${random(9)} ${address(0)} ${value(integer, 1)})`,
        () =>
          `(memory.${pick(["fill", "copy"])} ${address(0)} ${address(0)} (i32.and ${value("i32", 0)} (i32.const 31)))`,
        () => `(call $tone ${value("i32", 1)} (call $count (i32.const ${random(5)})) (i32.const 3) (i32.const 4))`,
      ];
      const nested = [
        () => `(block ${label} ${some([...exits, label])})`,
        () => `(if ${test(1)} (then ${some(exits)}) (else ${some(exits)}))`,
        () => `(if ${test(1)} (then (return ${result ? value(result, 1) : ""})))`,
        () => `(block ${label} (br_if ${pick([...exits, label])} ${test(1)}) ${some(exits)})`,
        () => `(block ${label} (br_table ${pick([...exits, label])} ${pick([...exits, label])} ${label} ${test(1)}))`,
        () => `(loop ${label} ${some(exits)} (br_if ${label} (i32.and (i32.const 3) (call $turn))))`,
        () =>
          random(6) ? some(exits) : `(drop (i32.div_u (i32.const 1) (i32.and ${value("i32", 1)} (i32.const 15))))`,
      ];
      return pick(depth > 0 ? [...plain, ...nested] : plain)();
    }

    // Short functions are copied into their callers, and long ones are not.
    const statements = Array.from({ length: result ? random(3) : 8 }, () => statement(result ? random(3) : 3, []));
    return `(local ${TYPES.join(" ")}) ${statements.join("\n")} ${result ? value(result, 2) : ""}`;
  }

  const declare = ({ params, result }) => `(param ${params.join(" ")}) (result ${result})`;
  const dump = TYPES.map((type, at) => {
    const whole = type[0] === "i" ? `(global.get $${type})` : `(i64.trunc_sat_${type}_s (global.get $${type}))`;
    return `(${type === "i32" ? "i32" : "i64"}.store (i32.const ${DATA.start + 8 * at}) ${whole})`;
  });
  return `(import "env" "tone" (func $tone (param i32 i32 i32 i32)))
    ${signatures.map((signature, index) => `(type $t${index} (func ${declare(signature)}))`).join("\n")}
    ${TYPES.map((type) => `(global $${type} (mut ${type}) (${type}.const ${random(99)}))`).join("\n")}
    (global $turns (mut i32) (i32.const 0))
    (table funcref (elem ${signatures.map((_, index) => `$f${index}`).join(" ")}))
    ;; It gives 0 at least every fourth time, and always once the frame has turned often enough.
    (func $turn (result i32)
      (global.set $turns (i32.add (global.get $turns) (i32.const 1)))
      (select (global.get $turns) (i32.const 0) (i32.lt_u (global.get $turns) (i32.const 200))))
    (func $count (param i32) (result i32)
      (if (result i32) (local.get 0) (then (i32.add (call $count (i32.sub (local.get 0) (i32.const 1))) (i32.const 2))) (else (i32.const 1))))
    ${signatures.map((each, index) => `(func $f${index} ${declare(each)} ${writeBody(index, each.params, each.result)})`).join("\n")}
    (func $main ${writeBody(FUNCTIONS, [])})
    (func (export "update") (global.set $turns (i32.const 0)) (call $main) ${dump.join(" ")})`;
}
