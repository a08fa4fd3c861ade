// The timeline records a game, and is the one owner of time in it: the playhead, the revision, undo and redo, and
// whether the game is the player's own. It leaves questions about the past to inspect/, and has no clock or DOM.
//
// `Timeline.open` boots a cartridge. `step` then records a frame at once, so a timeline can stand in for a machine.
// Every other move (`seek`, `setInput`, `load`, `rebuild`, `runUntil`, `undo`, `redo`) may have to run many frames, so
// it is asynchronous, and follows three rules:
//
// - Moves happen one at a time, in the order that they were asked for.
// - A move works on a spare machine and takes effect in one instant. One that fails or is cancelled changes nothing.
// - A move never alters recorded frames: it puts a new recording in place of the old, and `revision` goes up.
//
// `listen` hears of each step and each move. A crash is no failure of a move: the recording keeps it as `crash`.
import type { Input, Tones } from "../machine/machine.js";
import type { FrameInput } from "../replay/input-log.js";
import { MAX_FRAMES, type Replay } from "../replay/replay.js";
import type { CartError } from "../wasm/cart-error.js";
import type { Cartridge } from "./cartridge.js";
import { Cursor, openRecording } from "./cursor.js";
import { type Departure, History, type Version } from "./history.js";
import type { Moment } from "./moment.js";
import { type Pace, paceOf, type WorkOptions } from "./pace.js";
import { Recording } from "./recording.js";
import { Replayer } from "./replayer.js";

export interface TimelineOptions {
  /** What the cartridge had saved. */
  disk?: Uint8Array;
  /** Begins with these inputs recorded, and with their disk in place of `disk`. The game is then not the player's own. */
  replay?: Replay;
  /** Hears what the boot and each `step` trace, and nothing of frames that are run again. */
  onTrace?: (line: string) => void;
  /** The most bytes that a recording may hold. Past it, keyframes are thinned and seeking slows. */
  memoryCap?: number;
}

/** Where a move ends: a cursor on this recording or on a new one, and what else changes with it. */
interface Arrival {
  cursor: Cursor;
  step?: number;
  /** Without it, the move cannot be undone. */
  departure?: Departure;
  isOwn?: boolean;
}

export class Timeline {
  readonly #history = new History();
  readonly #listeners = new Set<() => void>();
  readonly #onTrace?: (line: string) => void;
  #playhead: Cursor;
  #replayer: Replayer;
  #step?: number;
  #revision = 0;
  #isOwn: boolean;
  #moves: Promise<unknown> = Promise.resolve();
  #movesUnderWay = 0;

  /** Rejects with a `ReplayError` if the replay does not fit the cartridge. */
  static async open(cartridge: Cartridge, options: TimelineOptions = {}): Promise<Timeline> {
    const { disk = new Uint8Array(), replay = { disk, inputs: [] }, memoryCap } = options;
    return new Timeline(await openRecording(cartridge, replay, memoryCap), options);
  }

  constructor(playhead: Cursor, { replay, onTrace }: TimelineOptions) {
    this.#playhead = playhead;
    this.#replayer = new Replayer(playhead.recording);
    this.#isOwn = !replay;
    this.#onTrace = onTrace;
    for (const line of playhead.traces) onTrace?.(line);
  }

  /** For reading. It is another object at each revision. */
  get recording(): Recording {
    return this.#playhead.recording;
  }

  /** Plays the recording without moving the playhead. It is another object at each revision. */
  get replayer(): Replayer {
    return this.#replayer;
  }

  get cartridge(): Cartridge {
    return this.recording.origin.cartridge;
  }

  /** Goes up whenever what was known of a recorded frame may no longer hold. */
  get revision(): number {
    return this.#revision;
  }

  /** Whether this is the game that the player began, however edited, and not one that was loaded. */
  get isOwn(): boolean {
    return this.#isOwn;
  }

  get canUndo(): boolean {
    return this.#history.next("undo") !== undefined;
  }

  get canRedo(): boolean {
    return this.#history.next("redo") !== undefined;
  }

  get moment(): Moment {
    return { frame: this.frame, step: this.#step };
  }

  /** The playhead's frame. The four getters below describe the end of that frame. */
  get frame(): number {
    return this.#playhead.frame;
  }

  /** It is another array after a move. */
  get memory(): Uint8Array {
    return this.#playhead.memory;
  }

  get disk(): Uint8Array {
    return this.#playhead.disk;
  }

  get tones(): Tones {
    return this.#playhead.tones;
  }

  get error(): CartError | undefined {
    return this.#playhead.error;
  }

  /** Returns the function that ends the listening. */
  listen(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Resolves once the moves that have been asked for are over, however they end. */
  async settled(): Promise<void> {
    while (this.#movesUnderWay > 0) await this.#moves;
  }

  /** Records a frame after the playhead, and throws if it crashes. Later frames are dropped, which can be undone. */
  step(input: Input = {}): void {
    const playhead = this.#restingPlayhead();
    if (playhead.error) throw playhead.error;
    // Play must go on, and a replay holds no more.
    if (this.frame - this.recording.start >= MAX_FRAMES && this.recording.keyframes) this.#beginAt(this.snapshot());
    if (this.frame < this.recording.end) {
      this.#history.leave(this.#version(), "change");
      playhead.recording = this.recording.fork(this.frame);
      this.#revise();
    }
    this.recording.append(input);
    playhead.step();
    this.#step = undefined;
    for (const line of playhead.traces) this.#onTrace?.(line);
    this.#emit();
    if (playhead.error) throw playhead.error;
  }

  snapshot(): Uint8Array {
    const { machine, error } = this.#playhead;
    if (!machine) throw error;
    return machine.snapshot();
  }

  /** Begins a new recording at a state that the player saved. Any other bytes are an error that changes nothing. */
  restore(snapshot: Uint8Array): void {
    this.#beginAt(snapshot);
    this.#isOwn = true;
    this.#emit();
  }

  /** Moves the playhead to a frame or a moment, or to the nearest frame that there is. */
  seek(to: number | Moment, options?: WorkOptions): Promise<void> {
    const { frame, step } = typeof to === "number" ? { frame: to, step: undefined } : to;
    return this.#move(options, async (pace) => {
      const nearest = this.recording.nearest(frame);
      const cursor = nearest === this.frame ? this.#playhead : await this.#replayer.take(nearest, pace);
      return { cursor, step: cursor.frame === frame ? step : undefined };
    });
  }

  /** Changes the input of recorded frames, both ends included. The playhead stays on its frame, in the new future. */
  setInput(
    from: number,
    to: number,
    change: (input: FrameInput, frame: number) => Input,
    options?: WorkOptions,
  ): Promise<void> {
    return this.#move(options, async (pace) => {
      const { recording } = this;
      const [first, last] = [Math.max(Math.ceil(from), recording.start + 1), Math.min(to, recording.end)];
      if (!(first <= last)) return { cursor: this.#playhead };
      function* laterInputs(): Generator<Input> {
        for (let at = first; at <= recording.end; at++) {
          yield at <= last ? change(recording.inputAt(at), at) : recording.inputAt(at);
        }
      }
      const cursor = new Cursor(recording.fork(first - 1, laterInputs()));
      await cursor.reach(this.frame, pace);
      return { cursor, departure: "change" };
    });
  }

  /**
   * Runs on for up to `maxFrames`, until `isDone` is true of a frame. Past the end of the recording it adds frames with
   * no button held, which can be undone.
   */
  runUntil(isDone: (cursor: Cursor) => boolean, maxFrames: number, options?: WorkOptions): Promise<void> {
    return this.#move(options, async (pace) => {
      const { frame: from, recording: old } = this;
      const to = Math.min(from + maxFrames, old.start + MAX_FRAMES);
      const cursor = await this.#replayer.take(from, pace);
      const recording = old.fork(old.end);
      cursor.recording = recording;
      while (cursor.frame < to && !cursor.error) {
        if (cursor.frame === recording.end) recording.append(recording.inputAt(recording.end + 1));
        cursor.step();
        if (isDone(cursor)) break;
        await pace?.((cursor.frame - from) / (to - from));
      }
      return { cursor, departure: recording.end > old.end ? "change" : undefined };
    });
  }

  /** Opens a replay, another cartridge or both, in place of what is here. It opens on `frame`, or else on its last. */
  load(what: { replay?: Replay; cartridge?: Cartridge; frame?: number }, options?: WorkOptions): Promise<void> {
    return this.#move(options, (pace) => {
      const { cartridge = this.cartridge, replay = this.recording.replay(cartridge), frame = Infinity } = what;
      return this.#reopen({ cartridge, replay, frame, isOwn: false }, "change", pace);
    });
  }

  /** Runs the same inputs on a new build of the game, up to `frame`. Undo and redo stay on the new build. */
  async rebuild(cartridge: Cartridge, frame: number, options?: WorkOptions): Promise<void> {
    await this.#move(
      options,
      (pace) => this.#reopen({ ...this.#version(cartridge), frame }, undefined, pace),
      () => this.#history.rebase(cartridge),
    );
  }

  undo(options?: WorkOptions): Promise<void> {
    return this.#move(options, (pace) => this.#reopen(this.#history.next("undo"), "undo", pace));
  }

  redo(options?: WorkOptions): Promise<void> {
    return this.#move(options, (pace) => this.#reopen(this.#history.next("redo"), "redo", pace));
  }

  /** Leaves a loaded game for the last frame of the player's own, if there has been one. */
  returnToOwn(options?: WorkOptions): Promise<void> {
    return this.#move(options, (pace) => {
      const own = this.#isOwn ? undefined : this.#history.own;
      return this.#reopen(own && { ...own, frame: Infinity }, "change", pace);
    });
  }

  #move(
    options: WorkOptions | undefined,
    work: (pace?: Pace) => Promise<Arrival>,
    onArrival?: () => void,
  ): Promise<void> {
    this.#movesUnderWay++;
    const move = this.#moves.then(async () => {
      try {
        const arrival = await work(paceOf(options));
        options?.signal?.throwIfAborted();
        onArrival?.();
        this.#arrive(arrival);
      } finally {
        this.#movesUnderWay--;
      }
      this.#emit();
    });
    // The caller hears of a failure. The next move only waits for it.
    this.#moves = move.catch(() => {});
    return move;
  }

  #arrive({ cursor, step, departure, isOwn = this.#isOwn }: Arrival): void {
    if (departure) this.#history.leave(this.#version(), departure);
    const left = this.#playhead;
    this.#playhead = cursor;
    this.#step = step;
    this.#isOwn = isOwn;
    if (cursor.recording !== left.recording) this.#revise();
    else if (cursor !== left) this.#replayer.giveBack(left);
  }

  async #reopen(version: Version | undefined, departure?: Departure, pace?: Pace): Promise<Arrival> {
    if (!version) return { cursor: this.#playhead, step: this.#step };
    const cursor = await openRecording(version.cartridge, version.replay, this.recording.origin.memoryCap);
    await cursor.reach(cursor.recording.nearest(version.frame), pace);
    return { cursor, departure, isOwn: version.isOwn };
  }

  #beginAt(snapshot: Uint8Array): void {
    const playhead = this.#restingPlayhead();
    const left = this.#version();
    playhead.load(snapshot);
    playhead.recording = new Recording({ ...this.recording.origin, state: new Uint8Array(snapshot) });
    playhead.recording.begin(playhead);
    this.#history.leave(left, "change");
    this.#step = undefined;
    this.#revise();
  }

  #restingPlayhead(): Cursor {
    if (this.#movesUnderWay > 0) throw new Error("the playhead is moving: wait for the seek or the edit to finish");
    return this.#playhead;
  }

  #version(cartridge = this.cartridge): Version {
    return { cartridge, replay: this.recording.replay(cartridge), frame: this.frame, isOwn: this.#isOwn };
  }

  #revise(): void {
    this.#revision++;
    this.#replayer = new Replayer(this.recording);
  }

  #emit(): void {
    for (const listener of this.#listeners) listener();
  }
}
