// The files that `cartwheel run` writes. They grow frame by frame, and replace any old ones together when the run ends.
import { PROGRAM_MEMORY } from "../../assembly/abi.js";
import { growingFile } from "../files/growing-file.js";
import type { Changes } from "../files/write.js";
import { createSynth } from "../machine/synth.js";
import { GifWriter } from "../media/gif.js";
import { encodePng } from "../media/png.js";
import { bytesOfSamples, MAX_WAV_FRAMES, wavHeader } from "../media/wav.js";
import { UsageError } from "./output.js";
import type { Frame } from "./run-job.js";

export interface OutputFlags {
  screenshot?: string;
  gif?: string;
  wav?: string;
  scale?: number;
}

export interface Recorder {
  add(frame: Frame): void;
  /** `crashed` is the memory at a crash, if there was one. */
  finish(crashed?: Uint8Array): Changes;
}

/** The last frame, or the picture as far as it had got at a crash. */
function screenshotRecorder(path: string, scale?: number): Recorder {
  const last = new Uint8Array(PROGRAM_MEMORY);
  return {
    add: ({ memory }) => last.set(memory.subarray(0, PROGRAM_MEMORY)),
    finish: (crashed) => new Map([[path, encodePng(crashed ?? last, scale)]]),
  };
}

function gifRecorder(path: string, scale?: number): Recorder {
  const file = growingFile(path);
  const gif = new GifWriter((piece) => file.write(piece), scale);
  return {
    add: ({ memory }) => gif.add(memory),
    finish(crashed) {
      if (crashed) gif.add(crashed);
      gif.finish();
      return file.finish();
    },
  };
}

async function wavRecorder(path: string, frames: number): Promise<Recorder> {
  if (frames > MAX_WAV_FRAMES) throw new UsageError(`a WAV file holds at most ${MAX_WAV_FRAMES} frames`);
  const file = growingFile(path);
  const synth = await createSynth();
  let written = 0;
  return {
    add(frame) {
      if (written++ === 0) file.write(wavHeader(frames));
      file.write(bytesOfSamples("samples" in frame ? frame.samples : synth.render(frame.tones)));
    },
    finish() {
      if (written === 0) file.write(wavHeader(0));
      else file.rewriteStart(wavHeader(written));
      return file.finish();
    },
  };
}

/** One for each file that the flags name, for a run of `frames`. */
export async function recordersFor({ screenshot, gif, wav, scale }: OutputFlags, frames: number): Promise<Recorder[]> {
  if (scale !== undefined && (screenshot ?? gif) === undefined) {
    throw new UsageError("--scale enlarges the pictures of --screenshot and --gif: give one of those");
  }
  const recorders: Recorder[] = [];
  if (screenshot !== undefined) recorders.push(screenshotRecorder(screenshot, scale));
  if (gif !== undefined) recorders.push(gifRecorder(gif, scale));
  if (wav !== undefined) recorders.push(await wavRecorder(wav, frames));
  if (frames === 0 && recorders.length > 0) throw new UsageError("a picture or a sound needs at least one frame");
  return recorders;
}
