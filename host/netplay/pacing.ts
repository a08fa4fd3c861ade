// Plays this page's part, tick by tick: decides how many frames to run, reads and sends the input of each, and stalls
// when the guesses would reach too far.
import type { Input, Tones } from "../machine/machine.js";
import type { MatchClock } from "./clock.js";
import { type Controls, controlsOf, isSameControls } from "./controls.js";
import { INPUT_DELAY } from "./ledger.js";
import type { Send } from "./messages.js";
import { Outbox } from "./outbox.js";
import type { SharedGame } from "./shared-game.js";
import { EVERYONE, PADS } from "./transport.js";

export class Pacing {
  readonly counts = { ticks: 0, stalls: 0 };
  readonly #send: Send;
  readonly #clock: MatchClock;
  #outbox: Outbox;
  #member = -1;
  /** Whether the others may be waiting for this page. */
  #isPlaying = false;

  constructor(send: Send, clock: MatchClock) {
    this.#send = send;
    this.#clock = clock;
    this.#outbox = new Outbox(send);
  }

  /** Takes up play as `member`, at the start or after a break. */
  resume(game: SharedGame, member: number): void {
    // Presses that were meant for one pad must not reach another.
    if (member !== this.#member) this.#outbox = new Outbox(this.#send);
    this.#member = member;
    this.#isPlaying = member < PADS;
    if (this.#isPlaying) this.#outbox.resume(game.ledger.seats[member], game.frame);
  }

  /** Without `read`, or without a pad, the page only follows the others. */
  tick(game: SharedGame, now: number, read?: () => Input): Tones {
    const { seats } = game.ledger;
    const seat = seats.at(this.#member);
    const others = [...seats.keys()].filter((pad) => pad !== this.#member && seats[pad].isAwaited);
    const due = this.#clock.framesDue(now, game.frame + INPUT_DELAY, others, !!seat);
    const end = Math.min(game.frame + due, game.limit);

    if (read && seat) {
      this.counts.ticks++;
      if (end <= game.frame || this.#outbox.isFull(seat)) this.counts.stalls++;
      else {
        // Of several frames only the last is seen, so it alone takes new input.
        game.frame = end;
        this.#outbox.hold(end - 1 + INPUT_DELAY, controlsOf(read(), this.#member));
        this.#isPlaying = true;
      }
    } else {
      this.#stop();
      // Presses that were made while watching must not wait for a pad.
      read?.();
      if (others.length > 0) game.frame = Math.max(game.frame, end);
    }
    return game.predict(seat ? this.#outbox.unheard(seat) : []);
  }

  rest(game: SharedGame, read: () => Input): void {
    const seat = game.ledger.seats.at(this.#member);
    if (!seat || !this.#isPlaying) return;
    let before: Controls | undefined;
    // A latch that gives the same twice has no more presses waiting.
    for (let frame = game.frame + INPUT_DELAY; !this.#outbox.isFull(seat); frame++) {
      const controls = controlsOf(read(), this.#member);
      if (before && isSameControls(controls, before)) break;
      this.#outbox.hold(Math.min(frame, game.limit), controls);
      before = controls;
    }
    this.#stop();
  }

  #stop(): void {
    if (this.#isPlaying) this.#send(EVERYONE, { kind: "away" });
    this.#isPlaying = false;
  }
}
