// The machine: a pure function from state and one frame of input to the next state and that frame's outputs.
//
// It links a prepared cartridge to the video core and to the imports for sound, the disk and traces, runs it on fuel,
// and turns whatever stops it into a `CartError`. It has no clock, screen, speaker or file: a frame leaves its picture
// in `memory`, its sound as a list of `tones` (synth.ts makes the samples), and its save in `disk`.
//
//   const machine = await boot(bytes, { disk, onTrace });   // or `instantiate`, for a cartridge already prepared
//   machine.step({ gamepads: [BUTTON_A] });
//   machine.restore(machine.snapshot());

export interface Mouse {
  x: number;
  y: number;
  buttons: number;
}

/** One frame of input. Whatever is missing is 0. */
export interface Input {
  gamepads?: ArrayLike<number>;
  mouse?: Mouse;
}

export interface BootOptions {
  /** What the cartridge had saved: at most 1,024 bytes. */
  disk?: Uint8Array;
  /** Receives each line that the cartridge traces. */
  onTrace?: (line: string) => void;
}

/** The `tone` calls of one frame. The machine reuses this object. */
export interface Tones {
  readonly count: number;
  /** Four numbers for each call, in order: frequency, duration, volume, flags. */
  readonly values: Int32Array;
}

export interface Machine {
  /** The cartridge's 64 KiB, live. After a crash it stays as it was at the crash. */
  readonly memory: Uint8Array;
  /** What the cartridge has saved. It is a new array whenever its content changes, and the same one until then. */
  readonly disk: Uint8Array;
  /** How many frames have run, which is also the number of the next. */
  readonly frame: number;
  /** The tones of the last frame. Those of the boot count as the first frame's. */
  readonly tones: Tones;
  /** The fuel that the last frame spent in the cartridge's own code and in drawing. */
  readonly cost: { readonly code: number; readonly drawing: number };
  /** The SHA-256 of the cartridge, in hexadecimal. */
  readonly hash: string;
  /** What may stop this cartridge from running on other runtimes. */
  readonly warnings: readonly string[];
  /** Runs one frame. After a `CartError`, each call throws it again until a `restore`. */
  step(input?: Input): void;
  /** The whole state, in a versioned format. */
  snapshot(): Uint8Array;
  /** Returns to a snapshot of the same cartridge. Any other bytes are an error that changes nothing. */
  restore(snapshot: Uint8Array): void;
}
