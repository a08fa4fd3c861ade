// The audio core's memory, which is all zeros at reset. Hosts import this file too.

/** The 32-bit words that a channel keeps. Snapshots hold them in this order, so a change is a new snapshot version. */
export enum Word {
  /** The four arguments of the channel's latest `tone`. */
  Frequency,
  Duration,
  Volume,
  Flags,
  /** Frames since that call. It stops counting once the tone is over. */
  Age,
  Phase,
  /** The noise channel's shift register. */
  Register,
  /** The noise's output: 1 or -1, or 0 before its first step. The triangle's amplitude at the end of the last frame. */
  Output,
  /** For a debugger: the pitch and amplitude in the middle of the last frame. Both are 0 if it was silent. */
  Pitch,
  Amplitude,
  Count,
}

export const CHANNEL_COUNT = 4;
export const CHANNEL_SIZE = Word.Count * 4;

export const CHANNELS = 0;
export const CHANNELS_SIZE = CHANNEL_COUNT * CHANNEL_SIZE;
/** The last frame: pairs of i16, left first. */
export const SAMPLES = CHANNELS + CHANNELS_SIZE;

/** A pitch is in hertz, with this many bits of fraction. */
export const PITCH_BITS = 15;
/** An amplitude is in units of a sample, with this many bits of fraction. */
export const AMPLITUDE_BITS = 16;
/** The amplitudes of volume 100: 0.15 and 0.25 of full scale, so four channels never clip. */
export const FULL_VOLUME = 4915;
export const FULL_TRIANGLE_VOLUME = 8192;
