// Puts the arguments of a call into words.
import * as abi from "../../assembly/abi.js";
import { CHANNEL_NAMES, noteName, readEnvelope, readFlags, readPitches, readVolume } from "../machine/tone-fields.js";
import { IMPORTS, type ParameterKind } from "../wasm/import-table.js";
import type { Argument } from "./answers.js";
import { hexOf } from "./values.js";

/** Gives the text of the argument at index `at` of `values`. */
type Decoder = (values: number[], at: number, memory: Uint8Array) => string;

const MAX_TEXT = 200;

const listed = (...parts: (string | false | 0)[]): string => parts.filter(Boolean).join(", ");

/** The console's font is indexed by byte, or by 16-bit unit, whatever an import's name says. */
function text(unitSize: 1 | 2, isSized: boolean): Decoder {
  return (values, index, memory) => {
    const [start, size] = values.slice(index);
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

const blitFlags = (flags: number): string =>
  listed(
    flags & abi.BLIT_2BPP ? "2bpp" : "1bpp",
    flags & abi.BLIT_FLIP_X && "flip x",
    flags & abi.BLIT_FLIP_Y && "flip y",
    flags & abi.BLIT_ROTATE && "rotate",
  );

/** The text of each of a tone's four arguments. */
function toneTexts([frequency, duration, volume, flags]: number[]): string[] {
  const { channel, duty, pan, isNote } = readFlags(flags);
  const { sustain, peak } = readVolume(volume);
  const pitches = readPitches(frequency);
  return [
    isNote ? pitches.map(noteName).join(" to ") : `${pitches.join(" to ")} Hz`,
    listed(
      ...readEnvelope(duration).map(({ stage, frames }) => (frames > 0 || stage === "sustain") && `${stage} ${frames}`),
    ),
    listed(`${sustain}`, peak && `peak ${peak}`),
    listed(CHANNEL_NAMES[channel], duty !== undefined && `duty ${duty * 100}%`, pan !== "both" && pan),
  ];
}

const DECODERS: Record<ParameterKind, Decoder> = {
  number: (values, at) => `${values[at]}`,
  pointer: (values, at) => hexOf(values[at]),
  text: text(1, false),
  text8: text(1, true),
  text16: text(2, true),
  blitFlags: (values, at) => blitFlags(values[at]),
  tone: (values, at) => toneTexts(values)[at],
};

/** A run of direct stores into the framebuffer is listed as a call with these. */
const STORE_PARAMETERS = { address: "pointer", bytes: "number" } as const;

export function decodeArguments(call: string, values: number[], memory: Uint8Array): Argument[] {
  const parameters = call === "store" ? STORE_PARAMETERS : IMPORTS[call].parameters;
  return Object.entries(parameters).map(([name, kind], at) => ({
    name,
    value: values[at],
    text: DECODERS[kind](values, at, memory),
  }));
}
