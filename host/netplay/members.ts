// Who is in the room, and what this page has heard of each.
import type { Seat } from "./ledger.js";
import { RateLimit } from "./rate-limit.js";
import { PADS, type Roster } from "./transport.js";

/** No delay that is shown or believed is longer, in milliseconds. */
const MAX_DELAY = 9999;
/** How often a member may ask for the match, since packing it takes time. */
const REQUESTS_PER_SECOND = 1;
const REQUEST_BURST = 3;

export interface MemberStatus {
  /** From 0 to 3 it is a pad. */
  member: number;
  isYou: boolean;
  /** `away` is in a menu or a hidden tab, or still joining, or too far behind. A `lost` player's pad is kept for them. */
  state: "playing" | "away" | "lost" | "watching";
  /** The round trip to the relay in milliseconds, once it is known. */
  delay?: number;
}

export class Members {
  /** This page's number. It stays through a lost connection. */
  you?: number;
  #kept: number[] = [];
  #present = new Map<number, { heardAt: number; delay?: number; requests: RateLimit }>();

  get present(): number[] {
    return [...this.#present.keys()];
  }

  /** Returns those who have come and gone. */
  update({ you, members, kept }: Roster): { joined: number[]; left: number[] } {
    const before = this.#present;
    this.you = you;
    this.#kept = kept;
    const stranger = () => ({ heardAt: 0, requests: new RateLimit(REQUESTS_PER_SECOND, REQUEST_BURST) });
    this.#present = new Map(members.map((member) => [member, before.get(member) ?? stranger()]));
    return {
      joined: members.filter((member) => !before.has(member)),
      left: [...before.keys()].filter((member) => !members.includes(member)),
    };
  }

  notePing(now: number, member: number, delay: number): void {
    const known = this.#present.get(member);
    if (known) Object.assign(known, { heardAt: now, delay: Math.min(delay, MAX_DELAY) });
  }

  delayOf(member: number): number {
    return this.#present.get(member)?.delay ?? 0;
  }

  /** Counts a member's request for the match, and returns whether to heed it. */
  mayAsk(now: number, member: number): boolean {
    return this.#present.get(member)?.requests.take(now) ?? false;
  }

  /** The others: first the players, and of those first the one that was last heard from. */
  donors(): number[] {
    const others = [...this.#present].filter(([member]) => member !== this.you);
    return others
      .sort(([a, x], [b, y]) => +(a >= PADS) - +(b >= PADS) || y.heardAt - x.heardAt)
      .map(([member]) => member);
  }

  statuses(seats: Seat[] = []): MemberStatus[] {
    const stateOf = (member: number) =>
      member >= PADS ? "watching" : !this.#present.has(member) ? "lost" : seats[member]?.isAwaited ? "playing" : "away";
    return [...new Set([...this.present, ...this.#kept])]
      .sort((a, b) => a - b)
      .map((member) => ({
        member,
        isYou: member === this.you,
        state: stateOf(member),
        delay: this.#present.get(member)?.delay,
      }));
  }
}
