// Plays one imported tune at a time, on all four channels. Call `startTune` once, and `updateTune` on every frame.
//
// A sound effect takes its channel for as long as it lasts. The tune goes on unheard there, and comes back in time,
// in the middle of a note if need be. Nothing here reads a file: host/toolchain/assets/music/ does that at build time.
import { countReservedFrame } from "../channels";
import { TIME_BITS } from "./format";
import { Tune } from "./tune";
import { Voice } from "./voice";

export { Tune } from "./tune";

const CHANNEL_COUNT = 4;
const FRAME = 1 << TIME_BITS;
/** More would overflow a voice's arithmetic. */
const LOUDEST = 400;

const voices = memory.data(CHANNEL_COUNT * offsetof<Voice>(), 4);
let current: Tune | null = null;
let isLooping: bool = false;
let isPaused: bool = false;
/** The middle of the coming frame, so that each note starts on the frame that is nearest to it. */
let time = 0;

function voiceAt(channel: i32): Voice {
  return changetype<Voice>(voices + channel * offsetof<Voice>());
}

function seek(tune: Tune, to: i32): void {
  time = to;
  for (let channel = 0; channel < CHANNEL_COUNT; channel++) voiceAt(channel).rewind(tune, channel);
}

/** Starts `tune` in place of any other, from its beginning or from a `frame` within it. */
export function startTune(tune: Tune, loops: bool = true, frame: i32 = 0): void {
  current = tune;
  isLooping = loops;
  isPaused = false;
  seek(tune, u32(frame) < u32(tune.frames) ? frame * FRAME + FRAME / 2 : tune.end);
}

export function stopTune(): void {
  current = null;
}

/** Holds the tune where it is, in silence, or lets it go on. */
export function pauseTune(pauses: bool): void {
  isPaused = pauses;
}

/** Whether a tune has started, and has neither ended nor been stopped. A paused tune counts. */
export function isTunePlaying(): bool {
  return current !== null;
}

/** The frame of the tune that plays next. It goes back when the tune loops. */
export function tuneFrame(): i32 {
  return time >> TIME_BITS;
}

/** Call at the end of every frame, tune or none. `volume` is a percentage of the written one, up to 400. */
export function updateTune(volume: i32 = 100): void {
  const tune = current;
  const isDue = tune !== null && !isPaused && time < tune.end;
  for (let channel = 0; channel < CHANNEL_COUNT; channel++) {
    if (countReservedFrame(channel) || !isDue) continue;
    voiceAt(channel).advance(tune as Tune, time);
    voiceAt(channel).play(channel, time, max(0, min(volume, LOUDEST)));
  }
  if (isDue) time += FRAME;
  if (!tune || time < tune.end) return;
  if (isLooping) seek(tune, time - tune.end + tune.loopStart);
  else stopTune();
}
