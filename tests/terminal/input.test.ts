// From the bytes that a terminal sends to the buttons that frames see, on a simulated clock.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputLatch } from "../../host/shim/input-latch.js";
import { EventDecoder } from "../../host/terminal/events.js";
import { Keyboard } from "../../host/terminal/keyboard.js";
import { newInput } from "../shim/fakes.js";

const RIGHT = "\x1b[C";
const LEFT = "\x1b[D";

function decode(...chunks) {
  const decoder = new EventDecoder();
  return chunks.flatMap((chunk) => [...decoder.decode(chunk)]);
}

/** `typed` is [milliseconds, bytes]. Returns "milliseconds:buttons" for each change, looking every 10 ms. */
function changes(typed, { hasReleases = false, player = 0 } = {}) {
  const latch = new InputLatch();
  const keyboard = Object.assign(new Keyboard(latch), { hasReleases });
  const input = newInput();
  const seen = [];
  for (let now = 0; now < 3000; now += 10) {
    for (const [at, bytes] of typed) if (at === now) for (const event of decode(bytes)) keyboard.handle(event, now);
    const before = input.gamepads[player];
    keyboard.expire(now);
    latch.read(input);
    if (input.gamepads[player] !== before) seen.push(`${now}:${input.gamepads[player]}`);
  }
  return seen.join(" ");
}

const repeats = (bytes, from, to) => Array.from({ length: (to - from) / 30 + 1 }, (_, i) => [from + 30 * i, bytes]);

describe("decoding", () => {
  test.each([
    ["X", { key: "x", action: "press" }],
    ["\x03", { key: "c", control: true }],
    ["\x1bOA", { key: "up" }],
    ["\x1b[1;2D", { key: "left", shift: true }],
    ["\x1b[1;1:3B", { key: "down", action: "release" }],
    ["\x1b[120;129:2u", { key: "x", action: "repeat", control: false }],
    ["\x1b[1089::99;5u", { key: "c", control: true }],
    ["\x1bq", { key: "q" }],
    ["\x1b[<2;30;7M", { type: "mouse", column: 30, row: 7, button: 2, action: "press" }],
    ["\x1b[<35;1;1M", { type: "mouse", action: "move" }],
    ["\x1b[M q#", { type: "mouse", column: 81, row: 3, button: 0, action: "press" }],
    ["\x1b[MCqq", { type: "mouse", column: 81, row: 81, action: "move" }],
    ["\x1b[M#\xc3\xa9", { type: "mouse", column: 163, row: 137, button: 3, action: "release" }],
    ["\x1b[MC\0q", { type: "mouse", column: 224, row: 81 }],
    ["\x1bOn", { key: "keypad ." }],
    ["\x1b[57407;129:3u", { key: "keypad 8", action: "release" }],
    ["\x1b[?15u", { type: "releases" }],
    ["\x1b[O", { type: "blur" }],
    ["\x1b[0n", { type: "ready" }],
  ])("%j is one event, however the network splits it", (bytes, event) => {
    expect(decode(bytes)).toMatchObject([event]);
    expect(decode(...bytes)).toMatchObject([event]);
  });

  test("other keys and reports press nothing", () => {
    expect(decode("\x1b[15~\x1bOQ\x1b[I\x1b[<64;3;3M\x1b[M`qq\x1b[?1u\x1b[?62;4c\x1b\x1b[Z")).toEqual([]);
  });

  test("no garbage keeps Ctrl+C from being heard", () => {
    const garbage = fc.string({ unit: fc.constantFrom(..."\x1b\x1b[[O<?;:019uMé😀"), maxLength: 100 });
    const property = fc.property(garbage, (text) => {
      expect(decode(text, "\x03").at(-1)).toMatchObject({ key: "c", control: true });
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

test.each([
  [0, 1, ["v", "."]],
  [0, 2, [","]],
  [1, 2, ["\t", "\x1b[9u", "\x1b[57441;2u"]],
  [2, 64, ["8", "\x1bOx", "\x1b[57407;129u", "\x1b[57419u"]],
  [2, 128, ["5", "\x1bOu", "\x1b[57404;129u", "\x1b[E", "\x1b[57427~"]],
  [2, 16, ["4", "\x1bOt", "\x1b[57403;129u", "\x1b[57417u"]],
  [2, 32, ["6", "\x1bOv", "\x1b[57405;129u", "\x1b[57418u"]],
  [2, 1, ["*", "\x1bOj", "\x1bOn", "\x1b[57411u", "\x1b[57409;129u", "\x1b[57426u"]],
  [2, 2, ["-", "\x1bOm", "\x1bOM", "\x1b[57412u", "\x1b[57414u"]],
])("gamepad %i gets button %i from WASM-4's keys, sent as %j", (player, button, sequences) => {
  for (const bytes of sequences)
    expect(changes([[0, bytes]], { player, hasReleases: true }), bytes).toBe(`0:${button}`);
});

describe("where a terminal reports no releases", () => {
  test.each([
    ["a tap is a short hold", [[0, RIGHT]], "0:32 130:0"],
    ["repeats are one long hold", [[0, RIGHT], ...repeats(RIGHT, 400, 1000)], "0:32 130:0 400:32 1130:0"],
    ["two taps are two presses", [0, 150].map((at) => [at, "x"]), "0:1 150:0 160:1 400:0"],
    ["so are two that arrive together", [[0, "xx"]], "0:1 10:0 20:1 250:0"],
    ["a direction ends the one before", [...repeats(RIGHT, 0, 90), [100, LEFT]], "0:32 100:16 230:0"],
    ["a run goes on through a jump", [...repeats(RIGHT, 0, 300), [310, "x"]], "0:32 310:33 560:32 910:0"],
    [
      "Shift holds a direction until the next",
      [
        [0, "\x1b[1;2C"],
        [500, "x"],
        [2000, LEFT],
      ],
      "0:32 500:33 750:32 2000:16 2130:0",
    ],
  ])("%s", (_, typed, expected) => {
    expect(changes(typed)).toBe(expected);
  });

  test("two players do not end each other's presses", () => {
    const typed = [[0, `e${RIGHT}`]];
    expect([changes(typed), changes(typed, { player: 1 })]).toEqual(["0:32 130:0", "0:64 130:0"]);
  });
});

test("with kitty's protocol a key is held until it is released", () => {
  const typed = ["\x1b[C", "\x1b[A", "\x1b[1;1:2A", "\x1b[1;1:3C", "\x1b[1;1:3A"].map((bytes, i) => [500 * i, bytes]);
  expect(changes(typed, { hasReleases: true })).toBe("0:32 500:96 1500:64 2000:0");
});
