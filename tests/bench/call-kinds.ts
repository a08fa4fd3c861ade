// Each kind of drawing call, as a cartridge that makes it over and over at seeded places, some partly off screen.
import { BLIT_2BPP, BLIT_FLIP_X, BLIT_FLIP_Y, BLIT_ROTATE, DRAW_COLORS, GAMEPADS } from "../../assembly/abi.js";
import { createRandom } from "../support/random.js";
import { cart } from "../support/wat.js";

export const CALLS_PER_FRAME = 64;

const ART = 0x2000;
const STRING = 0x4000;
const WIDE_STRING = 0x4100;
const SENTENCE = "Score: 12,345";

const sprite = (size, flags) => (x, y) => ["blit", ART, x, y, size, size, flags];
const tile = (size, flags) => (x, y) => ["blitSub", ART, x, y, size, size, size * 3, size, 128, flags];

/** A name, the draw colours, and the call to make at a place. */
const KINDS = [
  ["rect, one pixel", 0x3, (x, y) => ["rect", x, y, 1, 1]],
  ["rect, 8 × 8", 0x3, (x, y) => ["rect", x, y, 8, 8]],
  ["rect, 40 × 30, outlined", 0x23, (x, y) => ["rect", x - 16, y - 12, 40, 30]],
  ["rect, whole screen", 0x3, () => ["rect", 0, 0, 160, 160]],
  ["hline, one pixel", 0x3, (x, y) => ["hline", x, y, 1]],
  ["hline, 40", 0x3, (x, y) => ["hline", x - 16, y, 40]],
  ["vline, one pixel", 0x3, (x, y) => ["vline", x, y, 1]],
  ["vline, 40", 0x3, (x, y) => ["vline", x, y - 16, 40]],
  ["line, one pixel", 0x3, (x, y) => ["line", x, y, x, y]],
  ["line, 3 × 2", 0x3, (x, y) => ["line", x, y, x + 2, y + 1]],
  ["line, to the middle", 0x3, (x, y) => ["line", x, y, 80, 80]],
  ["oval, 4 × 4", 0x23, (x, y) => ["oval", x, y, 4, 4]],
  ["oval, 40 × 30", 0x23, (x, y) => ["oval", x - 16, y - 12, 40, 30]],
  ["blit, one pixel", 0x32, sprite(1, 0)],
  ["blit, 8 × 8, 1 bit", 0x32, sprite(8, 0)],
  ["blit, 8 × 8, 2 bits, transparent", 0x4320, sprite(8, BLIT_2BPP)],
  ["blit, 16 × 16, 2 bits, flipped", 0x4320, sprite(16, BLIT_2BPP | BLIT_FLIP_X | BLIT_FLIP_Y)],
  ["blit, 13 × 13, 1 bit, flipped", 0x30, sprite(13, BLIT_FLIP_X)],
  ["blit, 8 × 8, 1 bit, rotated", 0x30, sprite(8, BLIT_ROTATE)],
  ["blit, 16 × 16, 2 bits, rotated", 0x4320, sprite(16, BLIT_2BPP | BLIT_ROTATE)],
  ["blit, whole screen, 2 bits", 0x4321, () => ["blit", ART, 0, 0, 160, 160, BLIT_2BPP]],
  ["blitSub, 8 × 8, 1 bit, transparent", 0x30, tile(8, 0)],
  ["blitSub, 16 × 16, 2 bits", 0x4321, tile(16, BLIT_2BPP)],
  ["text, 13 letters", 0x3, (x, y) => ["text", STRING, x - 48, y]],
  ["textUtf8, on paper", 0x23, (x, y) => ["textUtf8", STRING, SENTENCE.length, x - 48, y]],
  ["textUtf16", 0x3, (x, y) => ["textUtf16", WIDE_STRING, 2 * SENTENCE.length, x - 48, y]],
];

const segment = (address, bytes) =>
  `(data (i32.const ${address}) "${Buffer.from(bytes).toString("hex").replace(/../g, "\\$&")}")`;

let nextArguments = 0x4200;

/** The import, the arguments and the loop of the kind at `index`. */
function partsOf([, colors, callAt], index) {
  const random = createRandom(1);
  const calls = Array.from({ length: CALLS_PER_FRAME }, () => callAt(random(160) - 4, random(160) - 4));
  const [name, ...first] = calls[0];
  const size = 4 * first.length;
  const start = nextArguments;
  nextArguments += size * CALLS_PER_FRAME;
  const loads = first.map((_, at) => `(i32.load offset=${start + 4 * at} (local.get $at))`);
  return {
    imports: `(import "env" "${name}" (func $draw${index} (param ${first.map(() => "i32").join(" ")})))`,
    data: segment(start, Int32Array.from(calls.flatMap((call) => call.slice(1))).buffer),
    code: `(i32.store16 (i32.const ${DRAW_COLORS}) (i32.const ${colors}))
      (loop
        (call $draw${index} ${loads.join(" ")})
        (local.set $at (i32.add (local.get $at) (i32.const ${size})))
        (br_if 0 (i32.lt_u (local.get $at) (i32.const ${size * CALLS_PER_FRAME}))))`,
  };
}

function cartridgeOf(parts) {
  const all = (field) => parts.map((part) => part[field]).join("\n");
  const random = createRandom(2);
  const art = Array.from({ length: 6400 }, () => random(256));
  return cart(`${all("imports")} ${all("data")}
    ${segment(ART, art)}
    ${segment(STRING, SENTENCE)}
    ${segment(WIDE_STRING, Buffer.from(SENTENCE, "utf16le"))}
    (func (export "update") (local $at i32) ${all("code")})`);
}

const PARTS = KINDS.map(partsOf);

export const CALL_KINDS = KINDS.map(([name], index) => ({ name, bytes: cartridgeOf([PARTS[index]]) }));

/** Makes the kind of call whose number, from 1, is on gamepad 1. */
export const EVERY_KIND = cartridgeOf(
  PARTS.map((part, index) => ({
    ...part,
    code: `(if (i32.eq (i32.load8_u (i32.const ${GAMEPADS})) (i32.const ${index + 1})) (then ${part.code}))`,
  })),
);
