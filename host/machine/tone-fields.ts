// What the four arguments of `tone` mean. All that puts a tone or a channel into words reads them here.
import { TONE_NOTE_MODE, TONE_PAN_LEFT, TONE_PAN_RIGHT } from "../../assembly/abi.js";

export const CHANNEL_NAMES = ["pulse 1", "pulse 2", "triangle", "noise"] as const;
/** By duty mode, the part of a pulse's cycle that is high. WASM-4 names the last mode 75%, and plays it as 25%. */
const DUTIES = [1 / 8, 1 / 4, 1 / 2, 1 / 4];
const NOTES = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"];
/** In the order that they play, each with the byte of `duration` that holds its length. */
const STAGES = [
  ["attack", 3],
  ["decay", 2],
  ["sustain", 0],
  ["release", 1],
] as const;

export type Stage = (typeof STAGES)[number][0];

export interface ToneFlags {
  /** An index into `CHANNEL_NAMES`. */
  channel: number;
  /** Only the pulse channels have one. */
  duty?: number;
  pan: "both" | "left" | "right";
  /** Whether the pitches are MIDI notes, and not hertz. */
  isNote: boolean;
}

const byteOf = (word: number, index: number): number => (word >>> (8 * index)) & 255;

export const channelOf = (flags: number): number => flags & 3;

export function readFlags(flags: number, channel = channelOf(flags)): ToneFlags {
  const pan = flags & (TONE_PAN_LEFT | TONE_PAN_RIGHT);
  return {
    channel,
    duty: CHANNEL_NAMES[channel].startsWith("pulse") ? DUTIES[(flags >> 2) & 3] : undefined,
    pan: pan === TONE_PAN_LEFT ? "left" : pan === TONE_PAN_RIGHT ? "right" : "both",
    isNote: (flags & TONE_NOTE_MODE) !== 0,
  };
}

export const readEnvelope = (duration: number): { stage: Stage; frames: number }[] =>
  STAGES.map(([stage, byte]) => ({ stage, frames: byteOf(duration, byte) }));

/** The pitch, and then the one that it slides to, if it slides. */
export const readPitches = (frequency: number): number[] =>
  frequency >>> 16 ? [frequency & 0xffff, frequency >>> 16] : [frequency];

/** A `peak` of 0 stands for full volume. */
export const readVolume = (volume: number): { sustain: number; peak: number } => ({
  sustain: byteOf(volume, 0),
  peak: byteOf(volume, 1),
});

/** A pitch in note mode: a MIDI note, with 256ths of a semitone in its second byte. */
export function noteName(pitch: number): string {
  const [note, bend] = [byteOf(pitch, 0), byteOf(pitch, 1)];
  return `${NOTES[note % 12]}${Math.floor(note / 12) - 1}${bend ? `+${bend}/256` : ""}`;
}

/** Nothing for a pitch too low to have a name. */
export function nearestNoteName(hertz: number): string {
  const note = Math.round(69 + 12 * Math.log2(hertz / 440));
  return note >= 12 ? noteName(note) : "";
}
