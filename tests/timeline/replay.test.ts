// Replay files and links: as the debugger writes them, as people type them, and damaged.
import { readFileSync } from "node:fs";
import { boot, parseReplay } from "cartwheel";
import fc from "fast-check";
import { expect, test } from "vitest";
import { replayFromLink, replayToLink } from "../../host/replay/link.js";
import { formatReplay } from "../../host/replay/text.js";
import { loadCartridge } from "../../host/timeline/cartridge.js";
import { Timeline } from "../../host/timeline/timeline.js";
import { KITCHEN_SINK } from "../support/kitchen-sink.js";
import { cart } from "../support/wat.js";

const SAMPLE = readFileSync(new URL("../samples/replay-1.replay", import.meta.url), "utf8");
const plain = ({ cartridge, disk, state, inputs }) => ({ cartridge, disk: [...disk], state, inputs: [...inputs] });
const frame = (gamepads, x = 0, y = 0, buttons = 0) => ({ gamepads, mouse: { x, y, buttons } });

test("any disk and inputs come back from a file and from a link", () => {
  const [byte, place] = [fc.nat(255), fc.integer({ min: -32768, max: 32767 })];
  const input = fc.tuple(fc.tuple(byte, byte, byte, byte), place, place, byte).map((parts) => frame(...parts));
  const inputs = fc.array(fc.tuple(input, fc.nat(5))).map((runs) => runs.flatMap(([held, n]) => Array(n).fill(held)));
  fc.assert(
    fc.property(fc.record({ disk: fc.uint8Array({ maxLength: 1024 }), inputs }), (replay) => {
      expect(plain(parseReplay(formatReplay(replay)))).toEqual(plain(replay));
      expect(plain(replayFromLink(replayToLink(replay)))).toEqual(plain(replay));
    }),
    { seed: 5, numRuns: 30 },
  );
});

test("the kept sample of version 1 opens whole, and plays on its cartridge", async () => {
  const replay = parseReplay(SAMPLE);
  expect([...replay.disk]).toEqual([1, 2, 3, 4]);
  expect([...replay.inputs]).toEqual([
    frame([33, 0, 0, 0]),
    frame([33, 0, 0, 0]),
    frame([0, 64, 0, 2], 80, -3, 3),
    frame([0, 0, 0, 0], 80, -3),
  ]);
  const timeline = await Timeline.open(loadCartridge({ bytes: KITCHEN_SINK }), { replay });
  await timeline.seek(timeline.recording.last);

  // Its state is that of three frames with no input.
  const machine = await boot(KITCHEN_SINK, { disk: replay.disk });
  for (const input of [{}, {}, {}, ...replay.inputs]) machine.step(input);
  expect(timeline.frame).toBe(6);
  expect(Buffer.compare(timeline.snapshot(), machine.snapshot())).toBe(0);
});

test.each([
  "cartwheel replay 1\n2 right a\n1 wait\n",
  "\ufeffCartwheel Replay 1\r\n\r\n  2\tRIGHT + A  # run and jump\r\n1\r\n",
  "# A comment first\rcartwheel replay v1\r2: a, right\r1 none",
  "cartwheel\u00a0replay 1\n1 p1 x right\n01 right x\n1 wait\n\n\n",
])("typed as %j, it means the same", (text) => {
  const expected = [frame([33, 0, 0, 0]), frame([33, 0, 0, 0]), frame([0, 0, 0, 0])];
  expect([...parseReplay(Buffer.from(text)).inputs]).toEqual(expected);
});

test.each([
  [/not a replay/, ""],
  [/not a replay/, "30 right"],
  [/UTF-16/, Buffer.from("cartwheel replay 1\n1 a", "utf16le")],
  [/version 2, from a newer Cartwheel/, "cartwheel replay 2\n1 a"],
  [/line 3: "rigth" is not a button/, "cartwheel replay 1\r\n1 a\r\n1 rigth"],
  [/line 2: a line begins with how many frames/, "cartwheel replay 1\nright 30"],
  [/line 2: .* cannot be 0/, "cartwheel replay 1\n0 a"],
  [/line 2: "mouse" needs two whole numbers/, "cartwheel replay 1\n1 mouse 5"],
  [/line 2: "right click" could mean two things/, "cartwheel replay 1\n1 right click"],
  [/line 2: .* limit of 2592000 frames/, "cartwheel replay 1\n99999999999 a"],
  [/line 2: a disk holds at most 1024 bytes/, `cartwheel replay 1\ndisk ${"00".repeat(1025)}\n1 a`],
  [/line 2: a line has 6001 characters, over the limit of 4096/, `cartwheel replay 1\n1${" a".repeat(3000)}`],
  [/line 2: .* over the limit of 1048576/, `cartwheel replay 1\ndisk${" a".repeat(30_000_000)}`],
  [/line 3: a second replay/, "cartwheel replay 1\n1 a\ncartwheel replay 1\n1 b"],
  [/damaged or cut short/, SAMPLE.replace("2 right a", "3 right a")],
])("refused: %s", (reason, file) => {
  expect(() => parseReplay(file)).toThrow(reason);
});

test("a written replay or its link, cut anywhere, is refused or has lost nothing", () => {
  const whole = { disk: Uint8Array.of(7), inputs: [frame([32, 0, 0, 0]), frame([1, 0, 0, 0], 10, 20)] };
  for (const [text, read] of [
    [formatReplay(whole), parseReplay],
    [replayToLink(whole), replayFromLink],
  ]) {
    for (let length = 0; length < text.length; length++) {
      let found;
      try {
        found = read(text.slice(0, length));
      } catch (error) {
        expect(error.name).toBe("ReplayError");
        continue;
      }
      expect(plain(found)).toEqual(plain(whole));
    }
  }
});

test("a replay is refused on another cartridge", async () => {
  await expect(Timeline.open(loadCartridge({ bytes: cart("") }), { replay: parseReplay(SAMPLE) })).rejects.toThrow(
    /another cartridge/,
  );
});
