// A stretch of a recording as a GIF or a WAV file. Both ends are included.
import { heldAt, paceOf, type WorkOptions } from "../timeline/pace.js";
import type { Replayer } from "../timeline/replayer.js";
import { GifWriter } from "./gif.js";
import { bytesOfSamples, MAX_WAV_FRAMES, wavHeader } from "./wav.js";

type FileBytes = Uint8Array<ArrayBuffer>;

function joined(pieces: Uint8Array[]): FileBytes {
  const file = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
  let size = 0;
  for (const piece of pieces) {
    file.set(piece, size);
    size += piece.length;
  }
  return file;
}

export async function gifOf(replayer: Replayer, from: number, to: number, options?: WorkOptions): Promise<FileBytes> {
  const pace = paceOf(options);
  const pieces: Uint8Array[] = [];
  const gif = new GifWriter((piece) => pieces.push(piece));
  await replayer.visit(from, to, ({ memory }) => gif.add(memory), pace);
  gif.finish();
  return joined(pieces);
}

export async function wavOf(replayer: Replayer, from: number, to: number, options?: WorkOptions): Promise<FileBytes> {
  const pace = paceOf(options);
  if (Math.min(to, replayer.recording.last) - from >= MAX_WAV_FRAMES) {
    throw new RangeError(`a WAV file holds at most ${MAX_WAV_FRAMES} frames`);
  }
  const frames: Uint8Array[] = [];
  const synth = await replayer.synthAfter(from - 1, heldAt(pace, 0));
  await replayer.visit(from, to, ({ tones }) => frames.push(bytesOfSamples(synth.render(tones)).slice()), pace);
  return joined([wavHeader(frames.length), ...frames]);
}
