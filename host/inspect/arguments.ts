// Puts the arguments of a call into words.
import * as abi from "../../assembly/abi.js";
import type { Argument } from "./answers.js";
import { hexOf } from "./values.js";

/** Gives the text of the first of `values`. The arguments after it follow. */
type Decoder = (values: number[], memory: Uint8Array) => string;

const MAX_TEXT = 200;
const NOTES = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"];
const CHANNELS = ["pulse 1", "pulse 2", "triangle", "noise"];
const DUTIES = ["12.5%", "25%", "50%", "75%"];

const listed = (...parts: (string | false | 0)[]): string => parts.filter(Boolean).join(", ");
const byteOf = (word: number, index: number): number => (word >>> (8 * index)) & 255;

const number: Decoder = ([value]) => `${value}`;
const pointer: Decoder = ([value]) => hexOf(value);

/** The console's font is indexed by byte, or by 16-bit unit, whatever an import's name says. */
function text(unitSize: 1 | 2, isSized: boolean): Decoder {
  return ([start, size], memory) => {
    if (start >>> 0 > memory.length) return hexOf(start);
    const end = Math.min(isSized ? start + size : memory.length, memory.length);
    const units: number[] = [];
    for (let at = start; at + unitSize <= end && units.length <= MAX_TEXT; at += unitSize) {
      const unit = memory[at] | (unitSize === 2 ? memory[at + 1] << 8 : 0);
      if (unit === 0) break;
      units.push(unit);
    }
    const quoted = JSON.stringify(String.fromCharCode(...units.slice(0, MAX_TEXT)));
    const spelt = quoted.replace(/[\x7f-\x9f]/g, (glyph) => `\\x${glyph.charCodeAt(0).toString(16)}`);
    return units.length > MAX_TEXT ? `${spelt}…` : spelt;
  };
}

const blitFlags: Decoder = ([flags]) =>
  listed(
    flags & abi.BLIT_2BPP ? "2bpp" : "1bpp",
    flags & abi.BLIT_FLIP_X && "flip x",
    flags & abi.BLIT_FLIP_Y && "flip y",
    flags & abi.BLIT_ROTATE && "rotate",
  );

function noteName(field: number): string {
  const [note, bend] = [byteOf(field, 0), byteOf(field, 1)];
  return `${NOTES[note % 12]}${Math.floor(note / 12) - 1}${bend ? `+${bend}/256` : ""}`;
}

const frequency: Decoder = ([value, , , flags]) => {
  const ends = value >>> 16 ? [value & 0xffff, value >>> 16] : [value];
  return flags & abi.TONE_NOTE_MODE ? ends.map(noteName).join(" to ") : `${ends.join(" to ")} Hz`;
};

const duration: Decoder = ([value]) => {
  const [sustain, release, decay, attack] = [0, 1, 2, 3].map((index) => byteOf(value, index));
  return listed(
    attack && `attack ${attack}`,
    decay && `decay ${decay}`,
    `sustain ${sustain}`,
    release && `release ${release}`,
  );
};

const volume: Decoder = ([value]) => listed(`${byteOf(value, 0)}`, byteOf(value, 1) && `peak ${byteOf(value, 1)}`);

const toneFlags: Decoder = ([flags]) => {
  const pan = flags & (abi.TONE_PAN_LEFT | abi.TONE_PAN_RIGHT);
  return listed(
    CHANNELS[flags & 3],
    (flags & 3) <= abi.TONE_PULSE_2 && `duty ${DUTIES[(flags >> 2) & 3]}`,
    pan === abi.TONE_PAN_LEFT && "left",
    pan === abi.TONE_PAN_RIGHT && "right",
  );
};

const place = { x: number, y: number };
const box = { ...place, width: number, height: number };

/** The parameters of each import, in order, and of a run of direct stores. */
const PARAMETERS: Record<string, Record<string, Decoder>> = {
  blit: { sprite: pointer, ...box, flags: blitFlags },
  blitSub: { sprite: pointer, ...box, sourceX: number, sourceY: number, stride: number, flags: blitFlags },
  line: { x1: number, y1: number, x2: number, y2: number },
  hline: { ...place, length: number },
  vline: { ...place, length: number },
  oval: box,
  rect: box,
  text: { text: text(1, false), ...place },
  textUtf8: { text: text(1, true), bytes: number, ...place },
  textUtf16: { text: text(2, true), bytes: number, ...place },
  tone: { frequency, duration, volume, flags: toneFlags },
  diskr: { destination: pointer, bytes: number },
  diskw: { source: pointer, bytes: number },
  trace: { text: text(1, false) },
  traceUtf8: { text: text(1, true), bytes: number },
  traceUtf16: { text: text(2, true), bytes: number },
  tracef: { format: text(1, false), values: pointer },
  abort: { message: pointer, file: pointer, line: number, column: number },
  seed: {},
  store: { address: pointer, bytes: number },
};

export function decodeArguments(call: string, values: number[], memory: Uint8Array): Argument[] {
  return Object.entries(PARAMETERS[call]).map(([name, decode], at) => ({
    name,
    value: values[at],
    text: decode(values.slice(at), memory),
  }));
}
