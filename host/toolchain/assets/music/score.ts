// Music as the console can play it, whichever kind of file it came from. Times are in frames, and need not be whole.
import { FRAME_RATE, TONE_NOISE, TONE_PULSE_1, TONE_PULSE_2, TONE_TRIANGLE } from "../../../../assembly/abi.js";
import type { Instrument } from "./instruments.js";

export const MAX_MINUTES = 30;
export const MAX_FRAMES = MAX_MINUTES * 60 * FRAME_RATE;

/** The channel of each voice. Effects take the first pulse channel, so the melody has the second. */
export const VOICE_CHANNELS = { melody: TONE_PULSE_2, harmony: TONE_PULSE_1, bass: TONE_TRIANGLE, drums: TONE_NOISE };
export type VoiceName = keyof typeof VOICE_CHANNELS;

export interface Note {
  start: number;
  /** The next note of the channel ends it sooner. A drum rings until then, so its end is `Infinity`. */
  end: number;
  /** A MIDI note from 1 to 127, in which 60 is middle C. */
  pitch: number;
  /** From 0 to 1. */
  volume: number;
  instrument: Instrument;
}

export interface Score {
  /** The notes of each channel in order, which start at least a frame apart. */
  channels: Note[][];
  loopStart: number;
  end: number;
  /** A length, such as the beat's, that most notes are simple fractions of. */
  beat: number;
}

const NOTE_NAMES = "C C# D D# E F F# G G# A A# B".split(" ");

export const noteName = (pitch: number): string => `${NOTE_NAMES[pitch % 12]}${Math.floor(pitch / 12) - 1}`;
