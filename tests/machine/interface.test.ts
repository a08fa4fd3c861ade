// The cartridge interface other than drawing, held to the peer wherever the peer has it.
import { boot } from "cartwheel";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bootPeer } from "../support/peer.js";
import { call, cart, imported, wat } from "../support/wat.js";

/** What a runtime shows after the boot and each input, or that it crashed. */
async function observe(start, bytes, inputs, disk) {
  const seen = [];
  const look = (machine) => seen.push(Buffer.from(machine.memory).toString("base64"), [...machine.disk]);
  try {
    const machine = await start(bytes, { disk, onTrace: (line) => seen.push(line) });
    look(machine);
    for (const input of inputs) {
      machine.step(input);
      look(machine);
    }
  } catch {
    seen.push("crashed");
  }
  return seen;
}

async function expectSameAsPeer(bytes, inputs = [{}], disk = undefined) {
  const seen = await observe(boot, bytes, inputs, disk);
  expect(seen).toEqual(await observe(bootPeer, bytes, inputs, disk));
  return seen;
}

const escaped = (bytes) => Array.from(bytes, (byte) => `\\${byte.toString(16).padStart(2, "0")}`).join("");

test("the boot runs its four steps in order, after the reset values and the data", async () => {
  const note = (digit) =>
    `(i32.store (i32.const 8000) (i32.add (i32.mul (i32.load (i32.const 8000)) (i32.const 10)) (i32.const ${digit})))`;
  const bytes = cart(`
    (data (i32.const 4) "\\01\\02\\03")
    (func (export "start") (param i32 f32) (result i32) ${note(4)} (i32.const 0))
    (func (export "_initialize") ${note(3)}) (func (export "_start") ${note(2)}) (func $first ${note(1)}) (start $first)`);
  await expectSameAsPeer(bytes);
  expect(new DataView((await boot(bytes)).memory.buffer).getUint32(8000, true)).toBe(1234);
});

test("input is written on every frame, and what is missing is 0", async () => {
  const machine = await boot(cart(""));
  machine.step({ gamepads: [1, 2, 16, 255], mouse: { x: -2, y: 300, buttons: 5 } });
  expect([...machine.memory.subarray(0x16, 0x1f)]).toEqual([1, 2, 16, 255, 0xfe, 0xff, 44, 1, 5]);
  machine.step({ gamepads: [32] });
  expect([...machine.memory.subarray(0x16, 0x1f)]).toEqual([32, 0, 0, 0, 0, 0, 0, 0, 0]);
});

describe("imports of another type", () => {
  test("are padded, cut and converted as in the peer, in calls and in tables", async () => {
    const seen = await expectSameAsPeer(
      cart(`
        (import "env" "blit" (func $blit (param i32 i32 i32 i32 i32)))
        (import "env" "rect" (func $rect (param f32 f64 i32 i32 i32) (result i32)))
        (import "env" "diskw" (func $diskw (param i32 i32)))
        (import "env" "diskr" (func $diskr (param i32 i32) (result f64)))
        (table funcref (elem $blit))
        (func (export "update")
          ${call("blit", 4, 0, 0, 8, 8)} ${call("diskw", 4, 3)}
          (call_indirect (param i32 i32 i32 i32 i32)
            (i32.const 4) (i32.const 20) (i32.const 0) (i32.const 8) (i32.const 8) (i32.const 0))
          (f64.store (i32.const 8008) ${call("diskr", 8100, 9)})
          (i32.store (i32.const 8000)
            (call $rect (f32.const 30) (f64.const 40) (i32.const 5) (i32.const 5) (i32.const 1))))`),
    );
    expect(seen).not.toContain("crashed");
  });
});

test("indices padded to five bytes, as LLVM writes them", async () => {
  const padded = [0x80, 0x80, 0x80, 0x80, 0x00];
  const store = [0x41, 0x30, 0x41, 7, 0x3a, 0, 0, 0x0b];
  const update = [0x41, 0, 0x11, ...padded, ...padded, 0x0b];
  const plain = cart(`(table funcref (elem 0)) (func) (func (export "update"))`);
  const bodies = [2, store.length + 1, 0, ...store, update.length + 1, 0, ...update];
  const upToCode = plain.subarray(0, Buffer.from(plain).indexOf(Buffer.of(10, 7, 2)));
  const machine = await boot(Uint8Array.of(...upToCode, 10, bodies.length, ...bodies));
  machine.step();
  expect(machine.memory[0x30]).toBe(7);
});

test("a function that only an export declares can still be referenced", async () => {
  await expectSameAsPeer(cart(`(func $f (export "f")) (func (export "update") (drop (ref.func $f)))`));
});

test("a cartridge with its own memory runs, with a warning", async () => {
  const bytes = wat(`(module (memory 1) (func (export "update") (i32.store (i32.const 160) (i32.const -1))))`);
  await expectSameAsPeer(bytes);
  expect((await boot(bytes)).warnings).toEqual([expect.stringMatching(/its own memory/)]);
});

test("disk calls equal the peer's", async () => {
  const pointer = fc.constantFrom(-1, 0, 4, 8000, 64512, 65533, 65536, 65537);
  const size = fc.constantFrom(-1, 0, 1, 3, 1024, 1025, 2 ** 31 - 1);
  const calls = fc.array(fc.tuple(fc.constantFrom("diskr", "diskw"), pointer, size), { minLength: 1, maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(calls, fc.uint8Array({ maxLength: 8 }), async (made, disk) => {
      const body = made.map((args, i) => `(i32.store (i32.const ${9000 + 4 * i}) ${call(...args)})`).join(" ");
      const imports = imported("diskr", 2, "i32") + imported("diskw", 2, "i32");
      await expectSameAsPeer(cart(`${imports} (func (export "update") ${body})`), [{}], disk);
    }),
    { seed: 3, numRuns: 150 },
  );
});

test("the disk is a new array only when its content changes", async () => {
  const machine = await boot(cart(`${imported("diskw", 2)} (func (export "update") ${call("diskw", 0x16, 1)})`));
  const disks = [1, 1, 2].map((pad) => {
    machine.step({ gamepads: [pad] });
    return machine.disk;
  });
  expect(disks.map((disk) => [...disk])).toEqual([[1], [1], [2]]);
  expect(disks[1]).toBe(disks[0]);
  await expect(boot(cart(""), { disk: new Uint8Array(1025) })).rejects.toThrow(/at most 1024 bytes/);
});

test("traces equal the peer's", async () => {
  const piece = fc.constantFrom(
    "%c",
    "%d",
    "%x",
    "%s",
    "%f",
    "%%",
    "%5d",
    "%",
    "a",
    "\x85",
    "\xe9",
    "\xef\xbb\xbf",
    "\0",
  );
  const word = fc.constantFrom(0, 65, -255, 8000, 0x1f600, 0x400921fb);
  const traceCall = fc.constantFrom(
    ["trace", 8000],
    ["tracef", 8000, 9001],
    ["traceUtf8", 8000, 7],
    ["traceUtf16", 8001, 7],
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece), fc.array(word), traceCall, async (pieces, words, [name, ...args]) => {
      await expectSameAsPeer(
        cart(`${imported(name, args.length)}
          (data (i32.const 8000) "${escaped(Buffer.from(pieces.join(""), "latin1"))}")
          (data (i32.const 9001) "${escaped(new Uint8Array(Int32Array.from(words).buffer))}")
          (func (export "update") ${call(name, ...args)})`),
      );
    }),
    { seed: 4, numRuns: 300 },
  );
});

test("a frame lists its tones, and the first frame those of the boot too", async () => {
  const machine = await boot(
    cart(`${imported("tone", 4)}
      (func (export "start") ${call("tone", 1, 2, 3, 4)})
      (func (export "update") ${call("tone", 5, 6, 7, 8).repeat(20)})`),
  );
  const step = () => {
    machine.step();
    return [...machine.tones.values.subarray(0, 4 * machine.tones.count)];
  };
  const ofUpdate = Array(20).fill([5, 6, 7, 8]).flat();
  expect([step(), step()]).toEqual([[1, 2, 3, 4, ...ofUpdate], ofUpdate]);
});

test("seed differs from call to call, and repeats from run to run", async () => {
  const bytes = cart(
    `${imported("seed", 0, "f64")} (func (export "update") (f64.store (i32.const 8000) (call $seed)))`,
  );
  const seeds = async () => {
    const machine = await boot(bytes);
    return [0, 1, 2].map(() => {
      machine.step();
      return new DataView(machine.memory.buffer).getFloat64(8000, true);
    });
  };
  const first = await seeds();
  expect(new Set(first).size).toBe(3);
  expect(await seeds()).toEqual(first);
});

test("memory never grows, and asking for no more of it leaves the host's view whole", async () => {
  const machine = await boot(
    cart(`(func $grow (param i32) (result i32) (memory.grow (local.get 0)))
      (func (export "update")
        (i32.store8 (i32.const 8000) (call $grow (i32.const 0)))
        (i32.store8 (i32.const 8001) (call $grow (i32.const 1))))`),
  );
  machine.step();
  expect([...machine.memory.subarray(8000, 8002)]).toEqual([1, 255]);
});
