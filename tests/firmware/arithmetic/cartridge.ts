// A cartridge that runs one operation a frame on many operands, and leaves the results where a picture would be.
import { FRAMEBUFFER, GAMEPADS, MOUSE_X } from "../../../assembly/abi.js";
import { cart } from "../../support/wat.js";
import { POOL_SIZE, POOLS } from "./operands.js";

const TYPES = Object.keys(POOLS);
const poolOf = (type) => 8192 * (1 + TYPES.indexOf(type));
/** The results are summed into this many slots of 8 bytes. */
const SLOTS = 64;
/** What the memory operations work in. It is part of the picture too. */
const AREA = FRAMEBUFFER + 1024;

const operand = (type, index) =>
  `(${type}.load offset=${poolOf(type)} (i32.shl (i32.and (local.get ${index}) (i32.const ${POOL_SIZE - 1})) (i32.const 3)))`;
const [a, b] = [(type) => operand(type, "$a"), (type) => operand(type, "$b")];
/** A number below `limit` that varies with the operands. */
const below = (limit, index) => `(i32.rem_u (local.get ${index}) (i32.const ${limit}))`;
const each = (names, describe) => names.split(" ").map(describe);

const binary = (type, names, result = type) =>
  each(names, (name) => [`${type}.${name}`, result, `(${type}.${name} ${a(type)} ${b(type)})`]);
const unary = (result, names, type = result) =>
  each(names, (name) => [`${result}.${name}`, result, `(${result}.${name} ${a(type)})`]);

const CONSTANTS = ["0", "-0", "1.5", "-1.5", "0x1p31", "inf", "-inf", "nan"];

function floatOperations(type) {
  const withConstants = (name) =>
    CONSTANTS.flatMap((value) => [`${a(type)} (${type}.const ${value})`, `(${type}.const ${value}) ${a(type)}`])
      .map((operands) => `(${type}.${name} ${operands})`)
      .reduce((bits, bit) => `(i32.or (i32.shl ${bits} (i32.const 1)) ${bit})`);
  // TRAPS has the operands that trap.
  const truncation = (sign, low, high) => [
    `i32.trunc_${type}_${sign}`,
    "i32",
    `(if (result i32) (i32.and (${type}.gt ${a(type)} (${type}.const ${low})) (${type}.lt ${a(type)} (${type}.const ${high})))
      (then (i32.trunc_${type}_${sign} ${a(type)})) (else (i32.const 7)))`,
  ];
  return [
    ...binary(type, "add sub mul div min max copysign"),
    ...binary(type, "eq ne lt le gt ge", "i32"),
    ...each("eq lt ge", (name) => [`${type}.${name} with constants`, "i32", withConstants(name)]),
    ...unary(type, "abs neg sqrt floor ceil trunc nearest"),
    ...["i32", "i64"].flatMap((integer) => [
      ...unary(type, `convert_${integer}_s convert_${integer}_u`, integer),
      ...unary(integer, `trunc_sat_${type}_s trunc_sat_${type}_u`, type),
    ]),
    truncation("s", type === "f32" ? -2147483904 : -2147483649, 2 ** 31),
    truncation("u", -1, 2 ** 32),
    [`${type}.sqrt of a square`, type, `(${type}.sqrt (${type}.mul ${a(type)} ${a(type)}))`],
  ];
}

function integerOperations(type) {
  const traps = (name) => {
    const overflows = `(i32.and (${type}.eq ${b(type)} (${type}.const -1)) (${type}.eqz (${type}.shl ${a(type)} (${type}.const 1))))`;
    return `(i32.or (${type}.eqz ${b(type)}) ${name === "div_s" ? overflows : "(i32.const 0)"})`;
  };
  const divisions = binary(type, "div_s div_u rem_s rem_u").map(([name, , code]) => [
    name,
    type,
    `(if (result ${type}) ${traps(name.slice(4))} (then (${type}.const 7)) (else ${code}))`,
  ]);
  return [...binary(type, "mul"), ...unary(type, "clz ctz"), ...divisions];
}

/** Each leaves its mark in the area, at any alignment, and gives a word of the area as its result. */
function memoryOperations() {
  const place = (index) => `(i32.add (i32.const ${AREA}) ${below(97, index)})`;
  const noise = `(i32.add (i32.const ${poolOf("i64")}) ${below(4093, "$b")})`;
  const size = below(151, "$count");
  const change = (name, code) => [name, "i64", `${code} (i64.load ${place("$count")})`];
  const store = (name) => change(name, `(${name} offset=3 ${place("$b")} ${a(name.slice(0, 3))})`);
  return [
    ...each("i32.load i32.load16_s i32.load16_u i32.load8_s i64.load i64.load32_s f32.load f64.load", (name) => [
      name,
      name.slice(0, 3),
      `(${name} offset=5 ${noise})`,
    ]),
    ...each("i32.store i32.store16 i32.store8 i64.store i64.store32 f32.store f64.store", store),
    change("memory.fill", `(memory.fill ${place("$a")} (local.get $b) ${size})`),
    change("memory.copy", `(memory.copy ${place("$a")} ${noise} ${size})`),
    change(
      "memory.copy over itself",
      `(memory.copy ${place("$count")} ${noise} (i32.const 40)) (memory.copy ${place("$a")} ${place("$b")} ${size})`,
    ),
  ];
}

const OPERATIONS = [
  ...["f32", "f64"].flatMap(floatOperations),
  ...unary("f32", "demote_f64", "f64"),
  ...unary("f64", "promote_f32", "f32"),
  ...["i32", "i64"].flatMap(integerOperations),
  ...memoryOperations(),
];
export const OPERATION_NAMES = OPERATIONS.map(([name]) => name);

/** `$zero` hides a number from the C compiler, so that the check is made as the cartridge runs. */
const late = (value) => `(i32.add (call $zero) (i32.const ${value}))`;
const lateFloat = (value) => `(f32.add (f32.convert_i32_s (call $zero)) (f32.const ${value}))`;
export const TRAPS = [
  `(drop (i32.trunc_f32_s ${lateFloat("0x1p31")}))`,
  `(drop (i32.trunc_f32_u ${lateFloat(-1)}))`,
  `(drop (i32.trunc_f64_s (f64.promote_f32 ${lateFloat("nan")})))`,
  `(drop (i32.load8_u ${late(65536)}))`,
  `(drop (i32.load16_u ${late(65535)}))`,
  `(drop (i32.load offset=4 ${late(65532)}))`,
  `(drop (i32.load offset=8 ${late(-4)}))`,
  `(drop (i64.load ${late(-4)}))`,
  `(i64.store ${late(65532)} (i64.const 1))`,
  `(memory.fill ${late(65535)} (i32.const 0) (i32.const 2))`,
  `(memory.copy (i32.const 0) ${late(1)} ${late(-1)})`,
];
const CASES = [...OPERATIONS, ...TRAPS.map((code) => [code, "i32", `${code} (i32.const 0)`])];

/** WebAssembly says of a NaN only that it is quiet, so every quiet one becomes the same. */
const AS_BITS = `
  (func $i32 (param i32) (result i64) (i64.extend_i32_u (local.get 0)))
  (func $i64 (param i64) (result i64) (local.get 0))
  (func $f32 (param f32) (result i64) (call $settle (call $i32 (i32.reinterpret_f32 (local.get 0))) (i64.const 0x7fc00000)))
  (func $f64 (param f64) (result i64) (call $settle (i64.reinterpret_f64 (local.get 0)) (i64.const 0x7ff8000000000000)))
  (func $settle (param $bits i64) (param $quiet i64) (result i64)
    (select (local.get $quiet) (local.get $bits) (i64.eq (i64.and (local.get $bits) (local.get $quiet)) (local.get $quiet))))`;

const escaped = (pool) => Buffer.from(BigUint64Array.from(pool).buffer).toString("hex").replace(/../g, "\\$&");

export const ARITHMETIC = cart(`
  ${TYPES.map((type) => `(data (i32.const ${poolOf(type)}) "${escaped(POOLS[type])}")`).join("\n")}
  ${AS_BITS}
  (func $zero (result i32) (i32.load (i32.const 60000)))
  (type $operation (func (param i32 i32 i32) (result i64)))
  ${CASES.map(
    ([, result, code], index) =>
      `(func $case${index} (param $a i32) (param $b i32) (param $count i32) (result i64) ${code} (call $${result}))`,
  ).join("\n")}
  (table funcref (elem ${CASES.map((_, index) => `$case${index}`).join(" ")}))
  (func (export "update") (local $count i32) (local $slot i32)
    (local.set $count (i32.shl (i32.load16_u (i32.const ${MOUSE_X})) (i32.const 10)))
    (loop
      (local.set $count (i32.sub (local.get $count) (i32.const 1)))
      (local.set $slot (i32.shl (i32.and (local.get $count) (i32.const ${SLOTS - 1})) (i32.const 3)))
      ;; On each pass through the pool, the second operand lies one further from the first.
      (i64.store offset=${FRAMEBUFFER} (local.get $slot)
        (i64.add
          (i64.rotl (i64.load offset=${FRAMEBUFFER} (local.get $slot)) (i64.const 7))
          (call_indirect (type $operation)
            (local.get $count)
            (i32.add (local.get $count) (i32.shr_u (local.get $count) (i32.const 10)))
            (i32.mul (local.get $count) (i32.const 40503))
            (i32.load8_u (i32.const ${GAMEPADS})))))
      (br_if 0 (local.get $count))))`);

/** The frame in which each operand of an operation meets `passes` others. With POOL_SIZE passes, every pair meets. */
export const inputFor = (name, passes) => ({
  gamepads: [CASES.findIndex(([other]) => other === name)],
  mouse: { x: passes, y: 0, buttons: 0 },
});
