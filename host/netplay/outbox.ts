// This page's own input on its way to the ledger. It is sent as it changes, and kept until it has surely arrived.
import { type ControlChange, type Controls, isSameControls, RELEASED } from "./controls.js";
import { MAX_WAITING, type Seat } from "./ledger.js";
import type { Send } from "./messages.js";
import { EVERYONE } from "./transport.js";

/** While nothing changes, the others hear of every third frame. They guess those between correctly. */
const QUIET_FRAMES = 3;
/** Changes are kept past their echo, since the match may go on from the copy of a member who missed the last few. */
const KEPT_CHANGES = MAX_WAITING / 2;

type Numbered = ControlChange & { serial: number };

export class Outbox {
  readonly #send: Send;
  #changes: Numbered[] = [];
  #serial = 0;
  #held = RELEASED;
  #lastSent = -Infinity;

  constructor(send: Send) {
    this.#send = send;
  }

  /** The changes that the ledger has yet to get. */
  unheard({ serial }: Seat): Numbered[] {
    return this.#changes.filter((change) => change.serial > serial);
  }

  /** Another change would push out one that has not arrived. */
  isFull(seat: Seat): boolean {
    return this.#serial - seat.serial + seat.waiting.length >= KEPT_CHANGES;
  }

  hold(frame: number, { buttons, pointer }: Controls): void {
    if (!isSameControls({ buttons, pointer }, this.#held)) {
      this.#held = { buttons, pointer };
      this.#changes.push({ frame, serial: ++this.#serial, buttons, pointer });
      if (this.#changes.length > KEPT_CHANGES) this.#changes.shift();
    } else if (frame < this.#lastSent + QUIET_FRAMES) return;
    this.#lastSent = frame;
    this.#send(EVERYONE, { kind: "input", frame, serial: this.#serial, buttons, pointer });
  }

  /** Goes on after a break, from what the ledger has. Changes that it lacks are sent again, for `frame`. */
  resume(seat: Seat, frame: number): void {
    const lost = this.unheard(seat);
    this.#changes = this.#changes.filter((change) => change.serial <= seat.serial);
    this.#serial = seat.serial;
    this.#held = seat.waiting.at(-1) ?? seat.held;
    this.#lastSent = -Infinity;
    for (const change of lost) this.hold(frame, change);
  }
}
