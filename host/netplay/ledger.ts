// Decides the input of each frame. It depends on nothing but the room's messages and their order, so every member
// reaches the same inputs with no clock, no vote and no help from the relay.
//
// A frame is settled once each awaited player has reached it. A player who falls far behind the others is no longer
// awaited: their buttons stay as they were for a moment, and are then let go. A change that comes too late for its frame
// is never dropped. It takes the next frame that is still open, so each press arrives once, and in order.
import { type FrameInput, InputLog } from "../replay/input-log.js";
import { MAX_FRAMES } from "../replay/replay.js";
import { type ControlChange, type Controls, inputOf, RELEASED } from "./controls.js";
import { PADS } from "./transport.js";

/** How many frames a page may run past the last that is settled, before it stalls. */
export const MAX_PREDICTION = 40;
/** A press is for the frame after the one that is being shown, which saves everybody a frame of rollback. */
export const INPUT_DELAY = 1;
/** How many of one player's changes may wait for their frames. */
export const MAX_WAITING = 256;

/** A player this many frames behind the furthest is no longer awaited. It is well inside `MAX_PREDICTION`. */
const MISSING_LAG = 24;
/** They are awaited again once they are this near. */
const RETURN_LAG = 14;
/** How many frames a silent player's buttons stay down. */
const HOLD_FRAMES = 45;

export interface Seat {
  isAwaited: boolean;
  /** The first frame for which the player has said nothing. */
  reached: number;
  /** The frame on which their last message counted, which is later than it claimed if it came late. */
  heardAt: number;
  /** How many changes they have made. */
  serial: number;
  waiting: ControlChange[];
  held: Controls;
  /** Buttons that were let go for them. Each stays up until they release it, or it would be pressed twice. */
  muted: number;
}

const emptySeat = (): Seat => ({
  isAwaited: false,
  reached: 0,
  heardAt: 0,
  serial: 0,
  waiting: [],
  held: RELEASED,
  muted: 0,
});

function place(seat: Seat, { frame, buttons, pointer }: ControlChange, firstOpen: number): void {
  const afterLast = (seat.waiting.at(-1)?.frame ?? -1) + 1;
  seat.waiting.push({ frame: Math.max(frame, firstOpen, afterLast), buttons, pointer });
}

/** Moves a seat on to `frame`, and gives what counts for it there. */
function advance(seat: Seat, frame: number): Controls {
  const change = seat.waiting[0];
  if (change && change.frame <= frame) {
    seat.waiting.shift();
    seat.held = { buttons: change.buttons, pointer: change.pointer };
    seat.muted &= change.buttons;
  } else if (frame > seat.heardAt + HOLD_FRAMES) seat.muted = seat.held.buttons;
  return { buttons: seat.held.buttons & ~seat.muted, pointer: seat.held.pointer };
}

export class Ledger {
  constructor(
    /** The settled frames. A match counts its frames from 0. */
    readonly inputs = new InputLog(),
    readonly seats = Array.from({ length: PADS }, emptySeat),
  ) {}

  get settled(): number {
    return this.inputs.length;
  }

  /** Takes a player's message. One that is out of turn or too far ahead is ignored. */
  record(pad: number, message: ControlChange & { serial: number }): void {
    const seat = this.seats[pad];
    const { frame, serial } = message;
    if (frame > this.settled + MAX_PREDICTION + INPUT_DELAY) return;
    if (serial === seat.serial + 1 && seat.waiting.length < MAX_WAITING) {
      seat.serial = serial;
      place(seat, message, this.settled);
    } else if (serial !== seat.serial) return;
    seat.reached = Math.max(seat.reached, frame + 1);
    seat.heardAt = Math.max(frame, this.settled, seat.waiting.at(-1)?.frame ?? 0);
    seat.isAwaited ||= seat.reached >= this.#furthest() - RETURN_LAG;
    this.#settle();
  }

  /** Stops waiting for a player who has gone or stopped playing. */
  excuse(pad: number): void {
    this.seats[pad].isAwaited = false;
    this.#settle();
  }

  /** The inputs from frame `from` up to `to`. Those not yet settled are guesses, with the `unheard` changes of `pad`. */
  forecast(from: number, to: number, pad: number, unheard: ControlChange[]): FrameInput[] {
    const inputs: FrameInput[] = [];
    for (let frame = from; frame < Math.min(to, this.settled); frame++) inputs.push(this.inputs.at(frame));
    const seats = this.seats.map((seat) => ({ ...seat, waiting: [...seat.waiting] }));
    for (const change of unheard) place(seats[pad], change, this.settled);
    for (let frame = this.settled; frame < to; frame++) inputs.push(inputOf(seats.map((seat) => advance(seat, frame))));
    return inputs;
  }

  #furthest(): number {
    return Math.max(this.settled, ...this.seats.map((seat) => (seat.isAwaited ? seat.reached : 0)));
  }

  #settle(): void {
    const furthest = this.#furthest();
    for (const seat of this.seats) if (seat.reached < furthest - MISSING_LAG) seat.isAwaited = false;
    const end = Math.min(MAX_FRAMES, furthest, ...this.seats.map((seat) => (seat.isAwaited ? seat.reached : furthest)));
    while (this.settled < end) this.inputs.push(inputOf(this.seats.map((seat) => advance(seat, this.settled))));
  }
}
