// This page in one match: it ties a `Match` to the relay, the page's clock and the ticket with which it can come back.
import { Match, type MatchNews, type MatchOptions } from "../../netplay/match.js";
import type { ConfirmedFrame, MatchCartridge } from "../../netplay/shared-game.js";
import type { GuestCartridge } from "../../netplay/sync.js";
import { type NetplaySite, newSecret, relayOf } from "./link.js";
import { RelaySocket } from "./socket.js";
import { keepTicket, type Ticket, ticketsFor } from "./ticket.js";

/** A hidden tab has no refreshes. A browser may slow this timer to once a minute, and messages do the rest. */
const POLL_INTERVAL = 250;

export class Attendance {
  /** It is there once `host` or `join` has returned. */
  match!: Match;
  onConfirmed?: (frame: ConfirmedFrame) => void;
  onNews?: (news: MatchNews) => void;
  /** Hears, a few times a second, that the phase or the members may have changed. */
  onPoll?: () => void;
  readonly ticket: Ticket;
  readonly #socket: RelaySocket;
  readonly #options: MatchOptions = {
    now: () => performance.now(),
    onConfirmed: (frame) => this.onConfirmed?.(frame),
    onNews: (news) => this.onNews?.(news),
  };
  #timer?: ReturnType<typeof setInterval>;

  /** `isOwn` says that the game is the player's own and no replay, so that the match may save. */
  static async host(
    site: NetplaySite,
    cartridge: MatchCartridge,
    snapshot: Uint8Array,
    isOwn: boolean,
  ): Promise<Attendance> {
    const attendance = new Attendance(site, newSecret(), true);
    if (isOwn) attendance.ticket.hostOf = cartridge.prepared.hash;
    return attendance.#begin(await Match.host(() => attendance.#socket, cartridge, snapshot, attendance.#options));
  }

  static join(site: NetplaySite, room: string, cartridge: GuestCartridge): Attendance {
    const attendance = new Attendance(site, room, false);
    return attendance.#begin(new Match(attendance.#socket, cartridge, attendance.#options));
  }

  constructor(site: NetplaySite, room: string, isHost: boolean) {
    let { ticket, former } = ticketsFor(room);
    this.ticket = ticket;
    this.#socket = new RelaySocket(new URL(`rooms/${room}`, relayOf(site)), {
      isImpatient: isHost,
      hello: () => ({ key: ticket.key, formerKey: former?.key, member: ticket.member, hasGame: !!this.match.game }),
      onEntered(member) {
        if (member === former?.member) ticket.hostOf = former.hostOf;
        former = undefined;
        ticket.member = member;
        keepTicket(ticket);
      },
    });
  }

  /** A watcher enters again as a newcomer, and so gets a pad if one is still free. */
  takePad(): void {
    Object.assign(this.ticket, { key: newSecret(), member: undefined });
    this.#socket.reenter();
  }

  leave(): void {
    clearInterval(this.#timer);
    this.match.leave();
  }

  #begin(match: Match): this {
    this.match = match;
    this.#timer = setInterval(() => {
      match.poll();
      this.onPoll?.();
    }, POLL_INTERVAL);
    return this;
  }
}
