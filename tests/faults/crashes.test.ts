// Each crash is a CartError that gives the frame, the cause in plain words and the call.
import { boot, CartError } from "cartwheel";
import { describe, expect, test } from "vitest";
import { crashOf } from "../support/crash.js";
import { call, cart, imported } from "../support/wat.js";

/** Counts its frames at address 8000, and runs `body` on frame 2. */
const onFrameTwo = (body, fields = "") =>
  cart(`${fields}
    (func (export "update")
      (i32.store (i32.const 8000) (i32.add (i32.load (i32.const 8000)) (i32.const 1)))
      (if (i32.eq (i32.load (i32.const 8000)) (i32.const 3)) (then ${body})))`);

const TABLE = "(table 2 funcref) (func $takesOne (param i32)) (elem (i32.const 0) $takesOne)";

test.each([
  [/unreachable/, "unreachable"],
  [/divided an integer by zero/, "(drop (i32.div_s (i32.const 1) (i32.const 0)))"],
  [/divided an integer by zero/, "(drop (i64.rem_u (i64.const 1) (i64.const 0)))"],
  [/overflowed/, "(drop (i32.div_s (i32.const -2147483648) (i32.const -1)))"],
  [/float that is NaN or too large/, "(drop (i32.trunc_f32_s (f32.const nan)))"],
  [/past the end of memory/, "(drop (i32.load (i32.const 65533)))"],
  [/past the end of memory/, "(memory.fill (i32.const 8000) (i32.const 0) (i32.sub (i32.const 0) (i32.const 1)))"],
  [/null or of the wrong type/, "(call_indirect (i32.const 0))", TABLE],
  [/null or of the wrong type/, "(call_indirect (i32.const 1))", TABLE],
  [/table index that is out of bounds/, "(call_indirect (i32.const 2))", TABLE],
  [/exception that nothing caught/, "(throw $oops)", "(tag $oops)"],
])("a trap: %s from %s", async (cause, body, fields) => {
  const error = await crashOf(onFrameTwo(body, fields));
  expect(error).toMatchObject({ kind: "trap", frame: 2, call: "update", booting: false });
  expect(error.cause).toMatch(cause);
  expect(error.message).toBe(`crashed on frame 2, in update: ${error.cause}`);
});

test("stack exhaustion", async () => {
  const error = await crashOf(onFrameTwo("(call $deeper)", "(func $deeper (call $deeper))"));
  expect(error).toMatchObject({ kind: "stack", frame: 2, cause: expect.stringMatching(/stack overflow/) });
});

test.each([
  ["blit", [65537, 0, 0, 0, 0, 0], /pointer 65537 is outside memory/],
  ["blitSub", [-1, 0, 0, 8, 8, 0, 0, 8, 0], /pointer -1 is outside memory/],
  ["text", [70000, 0, 0], /pointer 70000 is outside memory/],
  ["textUtf8", [65530, 7, 0, 0], /7 bytes at pointer 65530/],
  ["textUtf8", [8000, -1, 0, 0], /length -1 is negative/],
  ["textUtf16", [8001, 2, 0, 0], /pointer 8001 .* is odd/],
  ["oval", [0, 0, 1e9, 5], /oval of 1000000000 by 5/],
  ["diskw", [65000, 1024], /1024 bytes at pointer 65000/],
  ["diskw", [8000, -1], /length -1 is negative/],
  ["diskr", [-4, 4], /pointer -4/],
  ["trace", [-8], /pointer -8 is outside memory/],
  ["trace", [65535], /it has no end/],
  ["traceUtf8", [65535, 2], /2 bytes at pointer 65535/],
  ["traceUtf16", [8000, -2], /length -2 is negative/],
  ["tracef", [9000, 65534], /4 bytes at pointer 65534/],
])("a bad argument: %s(%j)", async (name, args, cause) => {
  const data = `(data (i32.const 65535) "x") (data (i32.const 9000) "%d")`;
  const error = await crashOf(onFrameTwo(call(name, ...args), imported(name, args.length) + data));
  expect(error).toMatchObject({ kind: "argument", frame: 2, call: name, cause: expect.stringMatching(cause) });
});

test("a cartridge cannot catch its own bad argument", async () => {
  const error = await crashOf(onFrameTwo(`(try (do ${call("trace", -1)}) (catch_all))`, imported("trace", 1)));
  expect(error).toMatchObject({ kind: "argument", frame: 2, call: "trace" });
});

describe("abort", () => {
  const strings = `
    (data (i32.const 9000) "\\06\\00\\00\\00n\\00\\e9\\00!\\00")
    (data (i32.const 9100) "\\08\\00\\00\\00a\\00.\\00t\\00s\\00")`;
  const aborting = (...args) => crashOf(onFrameTwo(call("abort", ...args), imported("abort", 4) + strings));

  test("gives the message, file and line", async () => {
    expect(await aborting(9004, 9104, 12, 5)).toMatchObject({ kind: "abort", frame: 2, cause: "né!, at a.ts:12:5" });
  });

  test("copes with a null message and a wild file name", async () => {
    expect((await aborting(0, -9, 3, 1)).cause).toBe("an assertion failed, at an unknown file:3:1");
  });
});

describe("after a crash", () => {
  const bytes = onFrameTwo(`${call("rect", 0, 0, 8, 8)} unreachable`, imported("rect", 4));

  test("memory stays as it was, and each step throws the same error", async () => {
    const machine = await boot(bytes);
    machine.step();
    machine.step();
    expect(() => machine.step()).toThrow(CartError);
    const atCrash = machine.memory.slice();
    expect([atCrash[8000], atCrash[0xa0]]).toEqual([3, 0xaa]);
    expect(() => machine.step({ gamepads: [255] })).toThrow(/on frame 2/);
    expect(machine.memory).toEqual(atCrash);
  });

  test("a snapshot from before it brings the machine back", async () => {
    const machine = await boot(bytes);
    const start = machine.snapshot();
    expect(() => [0, 1, 2].map(() => machine.step())).toThrow(CartError);
    machine.restore(start);
    machine.step();
    expect([machine.frame, machine.memory[8000]]).toEqual([1, 1]);
  });

  test("in the boot, the error carries the memory", async () => {
    const error = await crashOf(cart(`(func (export "start") (i32.store (i32.const 8000) (i32.const 7)) unreachable)`));
    expect(error).toMatchObject({ booting: true, message: expect.stringMatching(/^crashed while booting, in start/) });
    expect(error.memory[8000]).toBe(7);
  });
});

test("data that does not fit in memory", async () => {
  expect((await crashOf(cart(`(data (i32.const 65535) "ab")`))).cause).toBe("its data does not fit in memory");
});

test("an error of the host's own callback is not blamed on the cartridge", async () => {
  const onTrace = () => {
    throw new TypeError("mine");
  };
  const bytes = cart(`${imported("trace", 1)} (func (export "update") ${call("trace", 8000)})`);
  const machine = await boot(bytes, { onTrace });
  expect(() => machine.step()).toThrow(TypeError);
});
