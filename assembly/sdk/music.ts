// A two-voice music player with no state: what sounds is a function of the tune and a frame count.
//
// A voice is a string with a character for each step: "cdefgab" are the white keys of an octave, "CDEFGAB" those of
// the octave above, "-" holds the note before it, and "." is a rest. Each voice repeats at its own length.
import { TONE_DUTY_QUARTER, TONE_NOTE_MODE, TONE_PULSE_2, TONE_TRIANGLE } from "../abi";
import { tone } from "./env";

const MELODY_C = 60;
const BASS_C = 36;
const MELODY_VOLUME = 18;
const BASS_VOLUME = 45;
const OCTAVE = 12;
const HOLD = 0x2d;
const FIRST_LETTER = 0x41;
const LOWER_CASE = 0x20;
/** A nibble for each of a to g, counted from the second lowest: its semitones above c. */
const SEMITONES: u32 = 0x75420b90;

/** Call on every frame that the tune should play, with a `frame` that counts up from 0 at its beginning. */
export function playMusic(melody: string, bass: string, framesPerStep: u32, frame: u32): void {
  assert(i32(framesPerStep) > 0, "A step of music lasts at least 1 frame");
  if (framesPerStep === 0 || frame % framesPerStep !== 0) return;
  const step = frame / framesPerStep;
  playVoice(melody, step, framesPerStep, MELODY_C, MELODY_VOLUME, TONE_PULSE_2 | TONE_DUTY_QUARTER);
  playVoice(bass, step, framesPerStep, BASS_C, BASS_VOLUME, TONE_TRIANGLE);
}

function playVoice(voice: string, step: u32, framesPerStep: i32, lowC: i32, volume: i32, flags: i32): void {
  if (voice.length === 0) return;
  let at = step % voice.length;
  const letter = voice.charCodeAt(at);
  if (letter < FIRST_LETTER) return;
  let frames = framesPerStep;
  while (voice.charCodeAt(++at) === HOLD) frames += framesPerStep;
  const note = lowC + ((SEMITONES >> (4 * (letter & 7))) & 15) + (letter & LOWER_CASE ? 0 : OCTAVE);
  tone(note, min(frames, 255) << 8, volume, flags | TONE_NOTE_MODE);
}
