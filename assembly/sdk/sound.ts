// Sound effects. They use the first pulse channel and the noise, which a tune gives up for as long as they last.
import { TONE_DUTY_HALF, TONE_NOISE, TONE_PULSE_1 } from "../abi";
import { reserveChannel } from "./channels";
import { tone } from "./env";

export { reserveChannel } from "./channels";

/** A tone that slides between two pitches in Hz while it fades out. `frames` is at most 255, and `volume` 100. */
export function playTone(from: i32, to: i32, frames: i32, volume: i32): void {
  reserveChannel(TONE_PULSE_1, frames);
  tone(from | (to << 16), frames << 8, volume, TONE_PULSE_1 | TONE_DUTY_HALF);
}

/** The same with noise: low for a rumble, high for a hiss. */
export function playNoise(from: i32, to: i32, frames: i32, volume: i32): void {
  reserveChannel(TONE_NOISE, frames);
  tone(from | (to << 16), frames << 8, volume, TONE_NOISE);
}
