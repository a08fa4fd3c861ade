// Which channels the sound effects hold, and for how long, so that a tune leaves them alone meanwhile.

/** A u16 for each channel. */
const reservedFrames = memory.data(8, 2);

/** Keeps a tune off `channel`, such as `TONE_PULSE_2`, for `frames`. Call it beside a `tone` of the game's own. */
export function reserveChannel(channel: i32, frames: i32): void {
  store<u16>(reservedFrames + 2 * (channel & 3), frames);
}

/** Says whether `channel` is reserved on this frame, and counts the frame off. */
export function countReservedFrame(channel: i32): bool {
  const frames = load<u16>(reservedFrames + 2 * channel);
  if (frames > 0) reserveChannel(channel, frames - 1);
  return frames > 0;
}
