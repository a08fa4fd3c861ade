// A machine that remembers: each step is recorded. It needs no wasm reader and no probes, so a player can always use it.

import type { Cost } from "../inspect/answers.js";
import type { BootOptions, Input, Machine, Tones } from "../machine/machine.js";
import { checkCartridge, inputLogOf, MAX_FRAMES, type Replay, ReplayError } from "../replay/replay.js";
import type { Prepared } from "../wasm/prepared.js";
import { Cursor } from "./cursor.js";
import { Superseded } from "./pace.js";
import { Tape } from "./tape.js";

export interface RecordingOptions extends BootOptions {
  /** Begins with these inputs on the tape, and with their disk in place of `disk`. */
  replay?: Replay;
  /** The most bytes to hold. Past it, keyframes are thinned and seeking slows. */
  memoryCap?: number;
}

/** A boot that crashes does not reject: the first `step` throws its error. `onTrace` hears live play, not seeking. */
export async function startRecording(prepared: Prepared, options: RecordingOptions = {}): Promise<Recording> {
  const { replay, disk = new Uint8Array(), onTrace, memoryCap } = options;
  if (replay) checkCartridge(replay, prepared.hash);
  const tape = new Tape(prepared, new Uint8Array(replay?.disk ?? disk), memoryCap);
  const playhead = new Cursor(tape);
  await playhead.boot();
  try {
    if (replay?.state) playhead.load(replay.state);
  } catch (error) {
    throw new ReplayError(`the state that this replay begins at cannot be loaded: ${(error as Error).message}`);
  }
  tape.begin(playhead, replay && inputLogOf(replay), replay?.state);
  playhead.keep();
  for (const line of playhead.traces) onTrace?.(line);
  return new Recording(playhead, onTrace);
}

const playheads = new WeakMap<Machine, Cursor>();

/** For the timeline, which moves it. */
export const playheadOf = (recording: Recording): Cursor => playheads.get(recording) as Cursor;

export class Recording implements Machine {
  readonly #playhead: Cursor;
  readonly #onTrace?: (line: string) => void;

  constructor(playhead: Cursor, onTrace?: (line: string) => void) {
    this.#playhead = playhead;
    this.#onTrace = onTrace;
    playheads.set(this, playhead);
  }

  /** For a cartridge that is refused a snapshot, this is another array after each seek backwards. */
  get memory(): Uint8Array {
    return this.#playhead.memory;
  }

  get disk(): Uint8Array {
    return this.#playhead.disk;
  }

  get frame(): number {
    return this.#playhead.machine?.frame ?? 0;
  }

  get tones(): Tones {
    return this.#playhead.tones;
  }

  get cost(): Cost {
    return this.#playhead.cost;
  }

  get hash(): string {
    return this.#playhead.tape.prepared.hash;
  }

  get warnings(): readonly string[] {
    return this.#playhead.tape.prepared.warnings;
  }

  /** Records a frame after the playhead, in place of all that was there. */
  step(input: Input = {}): void {
    const playhead = this.#playhead;
    const { tape } = playhead;
    if (!playhead.isCurrent) throw new Superseded();
    if (playhead.error) throw playhead.error;
    // Play must go on, and a replay holds no more.
    if (playhead.frame - tape.start >= MAX_FRAMES && tape.keyframes) this.restore(this.snapshot());
    tape.record(playhead.frame + 1, input);
    playhead.keep();
    playhead.step();
    for (const line of playhead.traces) this.#onTrace?.(line);
    if (playhead.error) throw playhead.error;
  }

  snapshot(): Uint8Array {
    const { machine, error } = this.#playhead;
    if (!machine) throw error;
    return machine.snapshot();
  }

  /** Begins a new recording at the snapshot, whose past is unknown. */
  restore(snapshot: Uint8Array): void {
    const playhead = this.#playhead;
    playhead.load(snapshot);
    playhead.tape.begin(playhead, undefined, new Uint8Array(snapshot));
    playhead.keep();
  }
}
