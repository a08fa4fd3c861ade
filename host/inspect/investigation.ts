// What all questions work with: spare machines, plain and probed, and what is known of the program.

import { Program } from "../symbols/debug-info.js";
import { Cursor } from "../timeline/cursor.js";
import { type Pace, Superseded } from "../timeline/pace.js";
import type { Tape } from "../timeline/tape.js";
import { prepare } from "../wasm/prepare.js";
import type { Prepared } from "../wasm/prepared.js";
import { BOOT, type Cartridge } from "./answers.js";
import { Follower, type Observer } from "./follower.js";
import { addProbes, type ProbeKind } from "./instrument.js";

/** Lends out a machine, or a new one if it is busy. It stays where it was left, often near the next question. */
class Pool<Item> {
  readonly #create: () => Item;
  #idle?: Item;

  constructor(create: () => Item) {
    this.#create = create;
  }

  async borrow<Result>(work: (item: Item) => Promise<Result>): Promise<Result> {
    const item = this.#idle ?? this.#create();
    this.#idle = undefined;
    try {
      return await work(item);
    } finally {
      this.#idle = item;
    }
  }
}

export class Investigation {
  readonly #cartridge: Cartridge;
  readonly cursors = new Pool(() => new Cursor(this.tape));
  readonly #followers = { writes: this.#followerPool("writes"), faults: this.#followerPool("faults") };
  #program?: Program;

  constructor(
    readonly tape: Tape,
    cartridge: Cartridge,
  ) {
    this.#cartridge = cartridge;
  }

  get program(): Program {
    this.#program ??= new Program(this.#cartridge);
    return this.#program;
  }

  /** Throws unless the recording has this frame. Running up to it may yet find an earlier crash. */
  check(frame: number): void {
    const { start, last, crash } = this.tape;
    if (Number.isInteger(frame) && frame >= start && frame <= last) return;
    throw new RangeError(
      `there is no frame ${frame}: the recording runs from ${start} to ${crash ? "a crash at " : ""}${last}`,
    );
  }

  /** Lends `work` a machine that has just run `frame`. */
  after<Result>(frame: number, work: (cursor: Cursor) => Result | Promise<Result>, pace?: Pace): Promise<Result> {
    return this.cursors.borrow(async (cursor) => {
      this.check(frame);
      await cursor.reach(frame, pace);
      this.check(frame);
      if (!cursor.isCurrent) throw new Superseded();
      return work(cursor);
    });
  }

  /** Runs one frame with probes on, for the observer that `observe` makes. Resolves to whether it saw all of it. */
  follow(
    frame: number,
    kind: ProbeKind,
    pace: Pace | undefined,
    observe: (follower: Follower) => Observer,
  ): Promise<boolean> {
    const { tape } = this;
    const { revision } = tape;
    return this.#followers[kind].borrow(async (follower) => {
      this.check(frame);
      // The frame that led to a loaded state is not on the tape.
      if (frame === tape.start && tape.state) return true;
      if (frame !== BOOT) await this.#bring(follower.cursor, frame - 1, pace);
      if (revision !== tape.revision) throw new Superseded();
      this.check(frame);
      return follower.follow(frame, observe(follower));
    });
  }

  /** Probes are slow, so a plain machine does the travelling where it can hand over a snapshot. */
  async #bring(probed: Cursor, frame: number, pace?: Pace): Promise<void> {
    const snapshot = await this.after(frame, ({ machine }) => this.tape.keyframes && machine?.snapshot(), pace);
    if (!snapshot) return probed.reach(frame, pace);
    if (!probed.machine) await probed.boot();
    probed.load(snapshot);
  }

  #followerPool(kind: ProbeKind): Pool<Follower> {
    let prepared: Prepared | undefined;
    return new Pool(() => {
      prepared ??= prepare(this.#cartridge.bytes, { instrument: (rewrite) => addProbes(rewrite, kind) });
      const entries: number[] = [];
      for (const body of this.program.module.bodies) entries[body.index] = this.program.entryOf(body).offset;
      return new Follower(this.tape, prepared, entries);
    });
  }
}
