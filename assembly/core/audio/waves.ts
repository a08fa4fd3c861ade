// The three waveforms. Each adds up to a frame of one channel to the mix, while its pitch and amplitude move in
// straight lines, and costs about the same whatever its numbers.
import { SAMPLE_RATE, TONE_DUTY_EIGHTH, TONE_DUTY_HALF, TONE_PAN_LEFT, TONE_PAN_RIGHT } from "../../abi";
import { Channel, get, set } from "./channel";
import { AMPLITUDE_BITS, PITCH_BITS, SAMPLES, Word } from "./layout";

/** The bits of fraction in the height of a pulse's rounded edge. */
const EDGE_BITS = 12;
const EDGE_TOP: u32 = 1 << EDGE_BITS;

/** Noise takes (pitch / 1000 Hz)² steps a sample. From one step a sample up it is all white noise, so it takes no more. */
const WHITE_PITCH = 1000 << PITCH_BITS;
const NOISE_SHIFT = 20;
const NOISE_PERIOD = i32((i64(WHITE_PITCH) * WHITE_PITCH) >> NOISE_SHIFT);

/** A sample times this lands in the halves of a stereo pair that the pan allows: one addition mixes both sides. */
function sidesOf(channel: Channel): i32 {
  const pan = get(channel, Word.Flags) & (TONE_PAN_LEFT | TONE_PAN_RIGHT);
  return pan === TONE_PAN_LEFT ? 0x1 : pan === TONE_PAN_RIGHT ? 0x10000 : 0x10001;
}

/** How far a pitch moves the phase in a sample, where a whole cycle is 2³². */
function stepOf(pitch: i32): u32 {
  return u32((i64(pitch) << (32 - PITCH_BITS)) / SAMPLE_RATE);
}

export function pulse(channel: Channel, end: usize, pitch: i32, slide: i32, amplitude: i32, swell: i32): void {
  const mode = get(channel, Word.Flags) & 12;
  const duty: u32 = mode === TONE_DUTY_EIGHTH ? 1 << 29 : mode === TONE_DUTY_HALF ? 1 << 31 : 1 << 30;
  const sides = sidesOf(channel);
  const stepSlide = stepOf(slide);
  let step = stepOf(pitch);
  let phase: u32 = get(channel, Word.Phase);
  for (let at: usize = SAMPLES; at < end; at += 4) {
    phase += step;
    let sample = amplitude >> AMPLITUDE_BITS;
    let sinceEdge = phase;
    let untilEdge = duty - phase;
    if (phase >= duty) {
      sample = -sample;
      sinceEdge = phase - duty;
      untilEdge = 0 - phase;
    }
    // The sample on each side of an edge is rounded off, which takes most of the aliasing away.
    if (sinceEdge < step) {
      const part = sinceEdge / ((step >> EDGE_BITS) + 1);
      sample = (sample * i32((part * (2 * EDGE_TOP - part)) >> EDGE_BITS)) >> EDGE_BITS;
    } else if (untilEdge < step) {
      const part = untilEdge / ((step >> EDGE_BITS) + 1);
      sample = (sample * i32((part * part) >> EDGE_BITS)) >> EDGE_BITS;
    }
    store<i32>(at, load<i32>(at) + sample * sides);
    step += stepSlide;
    amplitude += swell;
  }
  set(channel, Word.Phase, phase);
}

export function triangle(channel: Channel, end: usize, pitch: i32, slide: i32, amplitude: i32, swell: i32): void {
  const sides = sidesOf(channel);
  const stepSlide = stepOf(slide);
  let step = stepOf(pitch);
  let phase = get(channel, Word.Phase);
  for (let at: usize = SAMPLES; at < end; at += 4) {
    phase += step;
    // From 2¹⁵ at the start of the cycle down to -2¹⁵ in its middle, and back.
    const height = 0x8000 - ((phase ^ (phase >> 31)) >> 15);
    store<i32>(at, load<i32>(at) + (((amplitude >> AMPLITUDE_BITS) * height) >> 15) * sides);
    step += stepSlide;
    amplitude += swell;
  }
  set(channel, Word.Phase, phase);
}

/** Moves a triangle's phase on as `count` silent samples would. */
export function skipTriangle(channel: Channel, count: i32, pitch: i32, slide: i32): void {
  const moved = count * stepOf(pitch) + ((count * (count - 1)) / 2) * stepOf(slide);
  set(channel, Word.Phase, get(channel, Word.Phase) + moved);
}

export function noise(channel: Channel, end: usize, pitch: i32, slide: i32, amplitude: i32, swell: i32): void {
  const sides = sidesOf(channel);
  let phase = get(channel, Word.Phase);
  let register = get(channel, Word.Register) || 1;
  let output = get(channel, Word.Output);
  for (let at: usize = SAMPLES; at < end; at += 4) {
    const speed = i64(min(pitch, WHITE_PITCH));
    phase += i32((speed * speed) >> NOISE_SHIFT);
    if (phase > 0) {
      phase -= NOISE_PERIOD;
      register ^= register >> 7;
      register ^= register << 9;
      register ^= register >> 13;
      output = (register & 1) * 2 - 1;
    }
    store<i32>(at, load<i32>(at) + (amplitude >> AMPLITUDE_BITS) * output * sides);
    pitch += slide;
    amplitude += swell;
  }
  set(channel, Word.Phase, phase);
  set(channel, Word.Register, register);
  set(channel, Word.Output, output);
}
