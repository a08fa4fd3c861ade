// One channel's state, and what its tone means: how long it lasts, and its pitch and amplitude at each moment.
// Times are in samples since the tone began.
import { SAMPLES_PER_FRAME, TONE_NOTE_MODE, TONE_TRIANGLE } from "../../abi";
import { AMPLITUDE_BITS, FULL_TRIANGLE_VOLUME, FULL_VOLUME, PITCH_BITS, Word } from "./layout";

/** The address of a channel's words. */
export type Channel = usize;

/** A triangle takes a millisecond to fall silent. One with no release lasts that much longer. */
export const TRIANGLE_FADE = 44;

/** A note and its bend count 256ths of a semitone. */
const OCTAVE = 12 * 256;
/** Constants with 30 bits of fraction. */
const ONE: i64 = 1 << 30;
const LN_2: i64 = i64(Math.LN2 * f64(ONE));
/** Note 0 is 69 semitones below 440 Hz. This has 24 bits of fraction. */
const LOWEST_NOTE: i64 = i64(8.175798915643707 * f64(1 << 24));

export function get(channel: Channel, word: Word): i32 {
  return load<i32>(channel + word * 4);
}

export function set(channel: Channel, word: Word, value: i32): void {
  store<i32>(channel + word * 4, value);
}

export function kindOf(channel: Channel): i32 {
  return get(channel, Word.Flags) & 3;
}

function byteOf(word: i32, index: i32): i32 {
  return (word >>> (index * 8)) & 255;
}

/** Attack, decay, sustain and release together. */
export function framesOf(channel: Channel): i32 {
  const duration = get(channel, Word.Duration);
  return byteOf(duration, 0) + byteOf(duration, 1) + byteOf(duration, 2) + byteOf(duration, 3);
}

export function lengthOf(channel: Channel): i32 {
  const fades = kindOf(channel) === TONE_TRIANGLE && byteOf(get(channel, Word.Duration), 1) === 0;
  return framesOf(channel) * SAMPLES_PER_FRAME + (fades ? TRIANGLE_FADE : 0);
}

function ramp(from: i32, to: i32, time: i32, length: i32): i32 {
  return from + i32((i64(to - from) * time) / length);
}

function pitchOfNote(field: i32): i32 {
  const note = (byteOf(field, 0) << 8) | byteOf(field, 1);
  // Two to the power of the part of an octave, by the exponential series.
  const exponent = (LN_2 * (note % OCTAVE)) / OCTAVE;
  let ratio = ONE;
  for (let term = 10; term > 0; term--) ratio = ONE + i32((ratio * exponent) >> 30) / term;
  return i32(min<i64>((LOWEST_NOTE * ratio) >> (54 - PITCH_BITS - note / OCTAVE), i32.MAX_VALUE));
}

function pitchOf(channel: Channel, field: i32): i32 {
  return get(channel, Word.Flags) & TONE_NOTE_MODE ? pitchOfNote(field) : field << PITCH_BITS;
}

export function pitchAt(channel: Channel, time: i32): i32 {
  const frequency = get(channel, Word.Frequency);
  const start = pitchOf(channel, frequency & 0xffff);
  const end = frequency >>> 16;
  return end === 0 ? start : ramp(start, pitchOf(channel, end), time, lengthOf(channel));
}

function amplitudeOf(channel: Channel, volume: i32): i32 {
  const full = kindOf(channel) === TONE_TRIANGLE ? FULL_TRIANGLE_VOLUME : FULL_VOLUME;
  return ramp(0, full << AMPLITUDE_BITS, min(volume, 100), 100);
}

/** The amplitude at the start (`edge` 0) or the end (1) of the coming frame. Each stage lasts whole frames. */
export function amplitudeAt(channel: Channel, edge: i32): i32 {
  const duration = get(channel, Word.Duration);
  const volume = get(channel, Word.Volume);
  const level = amplitudeOf(channel, byteOf(volume, 0));
  const peak = amplitudeOf(channel, byteOf(volume, 1) || 100);
  let age = get(channel, Word.Age);

  const attack = byteOf(duration, 3);
  if (age < attack) return ramp(0, peak, age + edge, attack);
  age -= attack;
  const decay = byteOf(duration, 2);
  if (age < decay) return ramp(peak, level, age + edge, decay);
  age -= decay + byteOf(duration, 0);
  const release = byteOf(duration, 1);
  return age < 0 || release === 0 ? level : ramp(level, 0, age + edge, release);
}
