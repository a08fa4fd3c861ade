// Plays one channel of a tune. Each frame is a tone of its own, which carries on from the last with no seam. So a note
// can be of any length, and can stop, change its volume or come back after an effect on any frame.
import { tone } from "../env";
import {
  FULL_VOLUME,
  LENGTH_BITS,
  REST,
  SET_INSTRUMENT,
  SET_LENGTH,
  SET_VOLUME,
  TIME_BITS,
  VIBRATO_SWING,
} from "./format";
import { Instrument, instrumentOf, Tune, voiceOf } from "./tune";

/** Values of a tone's duration. */
const ATTACK_FRAME = 1 << 24;
const DECAY_FRAME = 1 << 16;
const HIGHEST_PITCH = 127 << 8;

/** How far a channel has read its voice, and the note that it found there. */
@unmanaged
export class Voice {
  next: usize;
  start: i32;
  end: i32;
  note: i32;
  steps: i32;
  volume: i32;
  instrument: Instrument;

  rewind(tune: Tune, channel: i32): void {
    this.next = voiceOf(tune, channel);
    this.end = 0;
  }

  /** Reads on to the note or rest that `time` falls in. */
  advance(tune: Tune, time: i32): void {
    for (let digits = 0; this.end <= time; ) {
      const byte = i32(load<u8>(this.next++));
      if (byte >= SET_VOLUME) this.volume = byte - SET_VOLUME;
      else if (byte >= SET_INSTRUMENT) this.instrument = instrumentOf(tune, byte - SET_INSTRUMENT);
      else if (byte >= SET_LENGTH) this.steps = digits = (digits << LENGTH_BITS) + byte - SET_LENGTH;
      else {
        this.note = byte;
        this.start = this.end;
        this.end += this.steps * tune.step;
        digits = 0;
      }
    }
  }

  /** Sounds the frame at `time`, with `percent` of the written volume. */
  play(channel: i32, time: i32, percent: i32): void {
    if (this.note === REST) return;
    const instrument = this.instrument;
    const age = (time - this.start) >> TIME_BITS;
    const framesAfter = (this.end - time - 1) >> TIME_BITS;
    const from = volumeAt(instrument, age, framesAfter + 1, this.volume * percent);
    const to = volumeAt(instrument, age + 1, framesAfter, this.volume * percent);
    if (!(from | to)) return;
    // A tone's peak cannot be 0, so a frame that rises from silence is an attack.
    const duration = from ? DECAY_FRAME : ATTACK_FRAME;
    tone(pitchAt(instrument, this.note, age), duration, ((from || to) << 8) | to, instrument.flags | channel);
  }
}

/** The console's volume at the edge of a frame. A `gain` of `FULL_VOLUME` × 100 leaves the instrument's as it is. */
function volumeAt(instrument: Instrument, age: i32, framesLeft: i32, gain: i32): i32 {
  // A short note hurries its attack and its release, so that it is still heard.
  const attack = min<i32>(instrument.attack, age + framesLeft - 1);
  const release = min<i32>(instrument.release, age + framesLeft);
  const peak = instrument.peak * gain;
  const sinceAttack = age - attack;
  let level = instrument.sustain * gain;
  if (sinceAttack < 0) level = (peak * age) / attack;
  else if (sinceAttack < i32(instrument.decay)) level = peak + ((level - peak) * sinceAttack) / instrument.decay;
  level = (level * min(framesLeft, release)) / release;
  return min((level + FULL_VOLUME * 50) / (FULL_VOLUME * 100), 100);
}

/** In the form that `tone` takes: the note in the low byte, and 256ths of a semitone in the high one. */
function pitchAt(instrument: Instrument, note: i32, age: i32): i32 {
  // The vibrato waits for one of its own cycles, so that short notes are steady.
  const cycle = 4 * VIBRATO_SWING;
  const swing = age < cycle ? 0 : abs(((age + VIBRATO_SWING) % cycle) - 2 * VIBRATO_SWING) - VIBRATO_SWING;
  const pitch = max(0, min((note << 8) + instrument.slide * age + instrument.vibrato * swing, HIGHEST_PITCH));
  return (pitch >> 8) | ((pitch & 255) << 8);
}
