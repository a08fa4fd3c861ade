// The files that `cartwheel run` writes. They grow frame by frame, so a long run needs no more memory than a short one.
import { closeSync, mkdirSync, openSync, statSync, writeFileSync, writeSync } from "node:fs";
import { dirname } from "node:path";
import { PROGRAM_MEMORY } from "../../assembly/abi.js";
import { reason } from "../files/write-error.js";
import { createSynth } from "../machine/synth.js";
import { GifWriter } from "../media/gif.js";
import { encodePng } from "../media/png.js";
import { bytesOfSamples, MAX_WAV_FRAMES, wavHeader } from "../media/wav.js";
import { UsageError } from "./output.js";
import type { Frame } from "./run-job.js";

export interface Output {
  add(frame: Frame): void;
  /** `crashed` is the memory at a crash, if there was one. */
  finish(crashed?: Uint8Array): void;
}

/** A file is made only when it is first written, so a cartridge that is refused costs nobody an earlier result. */
class OutputFile {
  readonly #path: string;
  #descriptor?: number;

  constructor(path: string) {
    this.#path = path;
    this.#attempt(() => mkdirSync(dirname(path), { recursive: true }));
    if (this.#attempt(() => statSync(path, { throwIfNoEntry: false }))?.isDirectory()) {
      throw new UsageError(`cannot write "${path}": it is a folder`);
    }
  }

  write(bytes: Uint8Array, position?: number): void {
    this.#attempt(() => {
      this.#descriptor ??= openSync(this.#path, "w");
      if (position === undefined) writeFileSync(this.#descriptor, bytes);
      else writeSync(this.#descriptor, bytes, 0, bytes.length, position);
    });
  }

  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
  }

  #attempt<Result>(action: () => Result): Result {
    try {
      return action();
    } catch (error) {
      throw new UsageError(`cannot write "${this.#path}": ${reason(error)}`);
    }
  }
}

/** The last frame, or the picture as far as it had got at a crash. */
export function screenshotOutput(path: string): Output {
  const file = new OutputFile(path);
  const last = new Uint8Array(PROGRAM_MEMORY);
  return {
    add: ({ memory }) => last.set(memory.subarray(0, PROGRAM_MEMORY)),
    finish(crashed) {
      file.write(encodePng(crashed ?? last));
      file.close();
    },
  };
}

export function gifOutput(path: string): Output {
  const file = new OutputFile(path);
  const gif = new GifWriter((piece) => file.write(piece));
  return {
    add: ({ memory }) => gif.add(memory),
    finish(crashed) {
      if (crashed) gif.add(crashed);
      gif.finish();
      file.close();
    },
  };
}

export async function wavOutput(path: string, frames: number): Promise<Output> {
  if (frames > MAX_WAV_FRAMES) throw new UsageError(`a WAV file holds at most ${MAX_WAV_FRAMES} frames`);
  const file = new OutputFile(path);
  const synth = await createSynth();
  let written = 0;
  return {
    add(frame) {
      if (written++ === 0) file.write(wavHeader(frames));
      file.write(bytesOfSamples("samples" in frame ? frame.samples : synth.render(frame.tones)));
    },
    finish() {
      if (written < frames) file.write(wavHeader(written), 0);
      file.close();
    },
  };
}
