// Writes a score as the bytes that assembly/sdk/tune/format.ts describes.
import {
  FRAME_RATE,
  MEMORY_SIZE,
  PROGRAM_MEMORY,
  TONE_DUTY_EIGHTH,
  TONE_DUTY_HALF,
  TONE_DUTY_QUARTER,
  TONE_NOTE_MODE,
  TONE_PAN_LEFT,
  TONE_PAN_RIGHT,
  TONE_TRIANGLE,
} from "../../../../assembly/abi.js";
import {
  FULL_VOLUME,
  LENGTH_BITS,
  REST,
  SET_INSTRUMENT,
  SET_LENGTH,
  SET_VOLUME,
  TIME_BITS,
  VIBRATO_SWING,
} from "../../../../assembly/sdk/tune/format.js";
import { AssetError } from "../importer.js";
import { bytesOf16 } from "../source-text.js";
import type { Instrument } from "./instruments.js";
import type { Note, Score } from "./score.js";

const MAX_INSTRUMENTS = SET_VOLUME - SET_INSTRUMENT;
/** The three times of a `Tune`, and the offsets of its four voices. */
const HEADER_SIZE = 3 * 4 + 4 * 2;
const BEAT_DIVISIONS = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48];
const PANS = { left: TONE_PAN_LEFT, both: 0, right: TONE_PAN_RIGHT };

const bytesOf32 = (value: number) => [...bytesOf16(value), ...bytesOf16(value >> 16)];

/**
 * The longest step that the notes fall on, or else a frame. Counted in frames, equal notes would round to unequal
 * lengths, and a repeated bar would not be repeated bytes.
 */
function chooseStep({ channels, loopStart, end, beat }: Score): number {
  const notes = channels.flat();
  const fits = (step: number) => {
    const offBy = (time: number) => Math.abs(time - Math.round(time / step) * step);
    const fitsNote = (note: Note) => offBy(note.start) < 0.25 && (note.end >= end || offBy(note.end) < 1);
    return step >= 1 && offBy(loopStart) < 0.25 && offBy(end) < 0.25 && notes.every(fitsNote);
  };
  return BEAT_DIVISIONS.map((division) => beat / division).find(fits) ?? 1;
}

/** As the `Instrument` of assembly/sdk/tune/tune.ts. */
function encodeInstrument(instrument: Instrument, channel: number): number[] {
  const { decay, release, duty, pan } = instrument;
  // A triangle sounds about half as loud as a pulse, and it clicks unless it rises from silence.
  const isTriangle = channel === TONE_TRIANGLE;
  const peak = isTriangle ? Math.min(2 * instrument.level, 100) : instrument.level;
  const attack = Math.max(instrument.attack, isTriangle ? 1 : 0);
  const dutyFlag = duty === 50 ? TONE_DUTY_HALF : duty === 25 ? TONE_DUTY_QUARTER : TONE_DUTY_EIGHTH;
  return [
    ...bytesOf16(Math.round((instrument.slide * 256) / FRAME_RATE)),
    Math.round((instrument.vibrato * 256) / 100 / VIBRATO_SWING),
    attack,
    // With no decay to fall over, the level would jump at the end of the attack.
    Math.max(decay, 1),
    Math.max(release, 1),
    peak,
    Math.round((peak * instrument.sustain) / 100),
    ...bytesOf16(TONE_NOTE_MODE | dutyFlag | PANS[pan]),
  ];
}

function encodeLength(steps: number): number[] {
  const digit = SET_LENGTH + (steps % 2 ** LENGTH_BITS);
  return steps >> LENGTH_BITS ? [...encodeLength(steps >> LENGTH_BITS), digit] : [digit];
}

/** `stepAt` turns a time into a count of steps, and `indexOf` finds an instrument among the tune's. */
function encodeVoice(notes: Note[], stepAt: (time: number) => number, indexOf: (instrument: Instrument) => number) {
  const bytes: number[] = [];
  const last = { steps: -1, instrument: -1, volume: -1 };
  let now = 0;
  const playUntil = (end: number, pitch: number) => {
    if (end <= now) return;
    if (end - now !== last.steps) bytes.push(...encodeLength(end - now));
    bytes.push(pitch);
    last.steps = end - now;
    now = end;
  };
  notes.forEach((note, index) => {
    playUntil(stepAt(note.start), REST);
    const instrument = indexOf(note.instrument);
    const volume = Math.round(note.volume * FULL_VOLUME);
    if (instrument !== last.instrument) bytes.push(SET_INSTRUMENT + instrument);
    if (volume !== last.volume) bytes.push(SET_VOLUME + volume);
    Object.assign(last, { instrument, volume });
    playUntil(Math.min(Math.max(stepAt(note.end), now + 1), stepAt(notes[index + 1]?.start ?? Infinity)), note.pitch);
  });
  playUntil(stepAt(Infinity), REST);
  return bytes;
}

/** Throws an `AssetError` if the tune is too large. */
export function encodeScore(score: Score): number[] {
  const step = chooseStep(score);
  const stepAt = (time: number) => Math.round(Math.min(time, score.end) / step);
  const instruments: string[] = [];
  const voices = score.channels.map((notes, channel) =>
    encodeVoice(notes, stepAt, (instrument) => {
      const row = `${encodeInstrument(instrument, channel)}`;
      if (!instruments.includes(row) && instruments.push(row) > MAX_INSTRUMENTS) {
        throw new AssetError(`the tune uses more than ${MAX_INSTRUMENTS} instruments and drums`);
      }
      return instruments.indexOf(row);
    }),
  );
  const table = instruments.flatMap((row) => row.split(",").map(Number));

  let size = HEADER_SIZE + table.length;
  const offsets = voices.flatMap((voice) => {
    size += voice.length;
    return bytesOf16(size - voice.length);
  });
  if (size > MEMORY_SIZE - PROGRAM_MEMORY) {
    throw new AssetError(`the tune takes ${size} bytes, and a game has ${MEMORY_SIZE - PROGRAM_MEMORY} in all`);
  }
  const stepTime = Math.round(step * 2 ** TIME_BITS);
  const times = [1, stepAt(score.loopStart), stepAt(score.end)].flatMap((steps) => bytesOf32(steps * stepTime));
  return [...times, ...offsets, ...table, ...voices.flat()];
}
