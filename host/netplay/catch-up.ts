// Gets the match from another member: on joining, after a lost connection, and to repair a divergence.
//
// It asks the members one at a time, in front of the whole room. The donor answers with the match as it stood at that
// very message, and the events that follow it are kept here meanwhile, so nothing is missed or counted twice.
import { type Handover, readHandover } from "./handover.js";
import type { Message, Send } from "./messages.js";
import { Download } from "./pieces.js";
import { EVERYONE } from "./transport.js";

/** In milliseconds: how long a donor may be silent at first, and at most. It doubles with each round that fails. */
const FIRST_PATIENCE = 2500;
const LAST_PATIENCE = 20_000;
const BETWEEN_ROUNDS = 1000;
/** More events than this during one download is no honest room. */
const MAX_BACKLOG = 200_000;

export interface CatchUpOptions<Event> {
  send: Send;
  needsCartridge: boolean;
  isRepair: boolean;
  /** Whom to ask, the likeliest first. */
  donors(): number[];
  /** Makes ready for a handover, and rejects for one that cannot be used. */
  prepare(handover: Handover): Promise<void>;
  onDone(handover: Handover, backlog: Event[]): void;
  /** Nobody gave it. `problem` is what was wrong with an answer, if there was one. Another round follows. */
  onRoundFailed(problem?: string): void;
}

interface Attempt<Event> {
  id: number;
  donor: number;
  download: Download;
  /** It begins when the request comes back from the relay. */
  backlog?: Event[];
  isComplete?: boolean;
}

export class CatchUp<Event> {
  readonly #options: CatchUpOptions<Event>;
  #attempt?: Attempt<Event>;
  #asked: number[] = [];
  #problem?: string;
  #patience = FIRST_PATIENCE;
  #deadline = -Infinity;

  constructor(options: CatchUpOptions<Event>) {
    this.#options = options;
  }

  get progress(): Pick<Download, "received" | "size"> | undefined {
    return this.#attempt?.download;
  }

  cancel(): void {
    this.#attempt = undefined;
    this.#deadline = Infinity;
  }

  /** Moves on from a donor that has been silent for too long, or has left. */
  poll(now: number): void {
    const { donors, send, needsCartridge, isRepair, onRoundFailed } = this.#options;
    if (this.#attempt?.isComplete) return;
    if (now < this.#deadline && (!this.#attempt || donors().includes(this.#attempt.donor))) return;
    const donor = donors().find((member) => !this.#asked.includes(member));
    if (donor === undefined) {
      const problem = this.#problem;
      if (this.#asked.length > 0) this.#patience = Math.min(2 * this.#patience, LAST_PATIENCE);
      this.#attempt = this.#problem = undefined;
      this.#asked = [];
      this.#deadline = now + BETWEEN_ROUNDS;
      onRoundFailed(problem);
      return;
    }
    // The time tells this request from an earlier one, whose answer may still be on its way.
    const id = Math.floor(now) * 16 + this.#asked.push(donor);
    this.#attempt = { id: id >>> 0, donor, download: new Download() };
    this.#deadline = now + this.#patience;
    send(EVERYONE, { kind: "want", id, donor, needsCartridge: +needsCartridge, isRepair: +isRepair });
  }

  /** This page's own request has come back. */
  noteEcho(id: number): void {
    if (this.#attempt?.id === id) this.#attempt.backlog = [];
  }

  /** Keeps an event that the donor's answer does not hold. */
  keep(event: Event): void {
    const backlog = this.#attempt?.backlog;
    if (backlog && backlog.push(event) > MAX_BACKLOG) this.#giveUp();
  }

  receive(now: number, from: number, message: Extract<Message, { kind: "piece" | "lack" }>): void {
    const attempt = this.#attempt;
    if (attempt?.donor !== from || attempt.id !== message.id || !attempt.backlog || attempt.isComplete) return;
    if (message.kind === "lack") {
      this.#giveUp();
      return;
    }
    this.#deadline = now + LAST_PATIENCE;
    try {
      const whole = attempt.download.add(message);
      if (whole) this.#finish(attempt, readHandover(whole));
      else this.#options.send(from, { kind: "more", id: attempt.id });
    } catch (error) {
      this.#giveUp(error as Error);
    }
  }

  async #finish(attempt: Attempt<Event>, handover: Handover): Promise<void> {
    attempt.isComplete = true;
    try {
      await this.#options.prepare(handover);
    } catch (error) {
      if (this.#attempt === attempt) this.#giveUp(error as Error);
    }
    if (this.#attempt === attempt) this.#options.onDone(handover, attempt.backlog ?? []);
  }

  #giveUp(error?: Error): void {
    this.#problem = error?.message ?? this.#problem;
    this.#attempt = undefined;
    this.#deadline = -Infinity;
  }
}
