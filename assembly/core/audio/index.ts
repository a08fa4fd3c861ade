// The audio core: four channels in integer arithmetic, so that every host gets the same samples and a chip with no
// floating point can afford them. Give it a frame's tones, then call `render`. It uses under 4 KiB of its own memory.
import { SAMPLES_PER_FRAME, TONE_NOISE, TONE_TRIANGLE } from "../../abi";
import { amplitudeAt, Channel, framesOf, get, kindOf, lengthOf, pitchAt, set, TRIANGLE_FADE } from "./channel";
import { CHANNEL_SIZE, CHANNELS, CHANNELS_SIZE, SAMPLES, Word } from "./layout";
import { noise, pulse, skipTriangle, triangle } from "./waves";

/** Where a triangle crosses zero. */
const QUARTER_CYCLE = 1 << 30;

function isOver(channel: Channel): bool {
  return u32(get(channel, Word.Age)) > u32(framesOf(channel));
}

export function tone(frequency: i32, duration: i32, volume: i32, flags: i32): void {
  const channel: Channel = CHANNELS + (flags & 3) * CHANNEL_SIZE;
  // A tone that follows another with no gap carries its phase on, so there is no click.
  if (isOver(channel)) set(channel, Word.Phase, (flags & 3) === TONE_TRIANGLE ? QUARTER_CYCLE : 0);
  set(channel, Word.Frequency, frequency);
  set(channel, Word.Duration, duration);
  set(channel, Word.Volume, volume);
  set(channel, Word.Flags, flags);
  set(channel, Word.Age, 0);
}

/** A smooth wave that stopped dead would click, so where a triangle ends or is muted it fades from where it stood. */
function playTriangle(channel: Channel, count: i32, pitch: i32, slide: i32, amplitude: i32, swell: i32): void {
  if (count === SAMPLES_PER_FRAME && (amplitude | swell) !== 0) {
    triangle(channel, SAMPLES + count * 4, pitch, slide, amplitude, swell);
    set(channel, Word.Output, amplitude + swell * count);
    return;
  }
  // A tone of no length, which follows silence, fades from its own level.
  const last = get(channel, Word.Output) || (get(channel, Word.Age) === 0 ? amplitude : 0);
  triangle(channel, SAMPLES + TRIANGLE_FADE * 4, pitch, slide, last, -last / TRIANGLE_FADE);
  skipTriangle(channel, count - TRIANGLE_FADE, pitch + slide * TRIANGLE_FADE, slide);
  set(channel, Word.Output, 0);
}

/** Adds a frame of one channel to the mix, and returns whether it had anything to add. */
function play(channel: Channel): bool {
  const time = get(channel, Word.Age) * SAMPLES_PER_FRAME;
  const count = min(lengthOf(channel) - time, SAMPLES_PER_FRAME);
  if (count <= 0) return false;

  const pitch = pitchAt(channel, time);
  const slide = (pitchAt(channel, time + count) - pitch) / count;
  const amplitude = amplitudeAt(channel, 0);
  const swell = (amplitudeAt(channel, 1) - amplitude) / count;
  const end = SAMPLES + count * 4;
  if (kindOf(channel) === TONE_NOISE) noise(channel, end, pitch, slide, amplitude, swell);
  else if (kindOf(channel) === TONE_TRIANGLE) playTriangle(channel, count, pitch, slide, amplitude, swell);
  else pulse(channel, end, pitch, slide, amplitude, swell);
  set(channel, Word.Pitch, pitch + slide * (count / 2));
  set(channel, Word.Amplitude, amplitude + swell * (count / 2));
  return true;
}

/** Writes the next frame's samples at `SAMPLES`. */
export function render(): void {
  memory.fill(SAMPLES, 0, SAMPLES_PER_FRAME * 4);
  let sounded = false;
  for (let channel: Channel = CHANNELS; channel < usize(CHANNELS + CHANNELS_SIZE); channel += CHANNEL_SIZE) {
    set(channel, Word.Pitch, 0);
    set(channel, Word.Amplitude, 0);
    if (isOver(channel)) continue;
    if (play(channel)) sounded = true;
    set(channel, Word.Age, get(channel, Word.Age) + 1);
  }
  if (!sounded) return;
  // A pair was mixed as one number, so a negative left half has borrowed 1 from the right. Give it back.
  for (let at: usize = SAMPLES; at < usize(SAMPLES + SAMPLES_PER_FRAME * 4); at += 4) {
    const pair = load<i32>(at);
    store<i32>(at, pair + ((pair & 0x8000) << 1));
  }
}
