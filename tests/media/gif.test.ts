// How many pictures a GIF keeps, and for how long it shows each.
import { expect, test } from "vitest";
import { FRAMEBUFFER, PROGRAM_MEMORY } from "../../assembly/abi.js";
import { GifWriter } from "../../host/media/gif.js";

/** In hundredths of a second, for ten seconds in which the picture changes every `period` frames. */
function delaysOf(period) {
  const pieces = [];
  const gif = new GifWriter((piece) => pieces.push(piece));
  const memory = new Uint8Array(PROGRAM_MEMORY);
  for (let frame = 0; frame < 600; frame++) {
    memory[FRAMEBUFFER] = Math.floor(frame / period);
    gif.add(memory);
  }
  gif.finish();
  const controls = Buffer.concat(pieces)
    .toString("latin1")
    .matchAll(/!\xf9.{2}(..).{2},/gs);
  return [...controls].map(([, delay]) => Buffer.from(delay, "latin1").readUInt16LE());
}

test.each([
  [1, 500],
  [2, 300],
  [3, 200],
  [600, 1],
])("a change every %i frames gives %i pictures, none too brief for a browser, in the right time", (period, count) => {
  const delays = delaysOf(period);
  expect([delays.length, delays.reduce((sum, delay) => sum + delay)]).toEqual([count, 1000]);
  expect(Math.min(...delays)).toBeGreaterThanOrEqual(2);
});
