// A match: one game that up to four players share, by rollback. This folder has no DOM, socket or timer.
//
// Each page sends its own input, guesses the others', and corrects itself as theirs arrives. ledger.ts decides each
// frame's input from the relay's one order of messages. shared-game.ts runs the confirmed game and the prediction. No
// member is in charge: any can give the match to a newcomer (sync.ts), so it goes on whoever leaves. Whatever
// arrives is untrusted, and what makes no sense is ignored.
//
//   const match = await Match.host(connect, cartridge, machine.snapshot(), options);   // a guest: `new Match`
//   const tones = match.tick(readInput);   // 60 times a second; then draw `match.game.prediction.memory`
//
// A page that shows a menu calls `tick` with no input. A hidden one calls `rest` as it hides and `poll` when it can. It
// still confirms frames and serves newcomers, since messages drive those.
import type { Input, Tones } from "../machine/machine.js";
import { MAX_FRAMES, type Replay } from "../replay/replay.js";
import { CHECK_INTERVAL, Checks, hashOf } from "./checks.js";
import { MatchClock } from "./clock.js";
import { writeHandover } from "./handover.js";
import { type MemberStatus, Members } from "./members.js";
import { decodeMessage, encodeMessage, type Message, type MessageOf, type Send } from "./messages.js";
import { Pacing } from "./pacing.js";
import { Uploads } from "./pieces.js";
import { type ConfirmedFrame, type MatchCartridge, SharedGame } from "./shared-game.js";
import { type GuestCartridge, type MatchPhase, RoomSync } from "./sync.js";
import { EVERYONE, PADS, type RoomEvent, type Roster, type Transport } from "./transport.js";

/** In milliseconds. */
const PING_INTERVAL = 500;
/** Confirmed frames run for no longer at a time, so that a page with many to make up still answers. */
const CONFIRM_SLICE = 8;

const SILENCE: Tones = { count: 0, values: new Int32Array() };

export type MatchNews =
  | { kind: "joined" | "left" | "diverged"; member: number }
  /** This page has the game and follows the room, for the first time or after a break. */
  | { kind: "live" }
  /** This page's game had come apart from the others', and is theirs again. */
  | { kind: "repaired" };

export interface MatchOptions {
  /** Milliseconds since any fixed moment. */
  now(): number;
  /** Hears of each confirmed frame once. Nothing else of a match may be traced or saved. */
  onConfirmed?(frame: ConfirmedFrame): void;
  onNews?(news: MatchNews): void;
}

export class Match {
  readonly #transport: Transport;
  readonly #options: MatchOptions;
  readonly #sync: RoomSync;
  readonly #send: Send = (to, message) => this.#transport.send(to, encodeMessage(message));
  readonly #members = new Members();
  readonly #clock = new MatchClock();
  readonly #checks = new Checks();
  readonly #uploads = new Uploads(this.#send);
  readonly #pacing = new Pacing(this.#send, this.#clock);
  #lastPing = -Infinity;

  /** Begins a match at a snapshot of the game. `connect` is called once the game is ready. */
  static async host(
    connect: () => Transport,
    cartridge: MatchCartridge,
    snapshot: Uint8Array,
    options: MatchOptions,
  ): Promise<Match> {
    const game = await SharedGame.open(cartridge);
    game.begin(snapshot);
    const match = new Match(connect(), cartridge, options);
    match.#sync.game = game;
    return match;
  }

  /** Joins the match that is in the transport's room. */
  constructor(transport: Transport, cartridge: GuestCartridge, options: MatchOptions) {
    this.#transport = transport;
    this.#sync = new RoomSync({
      cartridge,
      send: this.#send,
      members: this.#members,
      onLive: (game, isRepair) => this.#onLive(game, isRepair),
      onHopeless: (error) => this.leave(error),
    });
    this.#options = options;
    transport.listen((event) => this.#receive(event));
  }

  get phase(): MatchPhase {
    return this.#sync.phase;
  }

  /** This page's copy of the match, once it has one. It is for reading. */
  get game(): SharedGame | undefined {
    return this.#sync.game;
  }

  /** This page's number in the room. From 0 to 3 it is a pad. */
  get member(): number | undefined {
    return this.#members.you;
  }

  get members(): MemberStatus[] {
    return this.#members.statuses(this.game?.ledger.seats);
  }

  /** The ticks in which this page was playing, and those of them in which it ran no new frame. */
  get counts(): Pacing["counts"] {
    return this.#pacing.counts;
  }

  /** The whole match so far, even for a page that joined late. */
  replay(): Replay | undefined {
    return this.game?.replay();
  }

  /** Runs what is due in one sixtieth of a second, and returns the tones to start. `read` gives one frame's input. */
  tick(read?: () => Input): Tones {
    this.poll();
    const game = this.#sync.liveGame;
    return game ? this.#pacing.tick(game, this.#options.now(), read) : SILENCE;
  }

  /** Sends the presses that `read` still holds, and tells the others not to wait until this page plays again. */
  rest(read: () => Input): void {
    const game = this.#sync.liveGame;
    if (game) this.#pacing.rest(game, read);
  }

  /** Does all that is due but playing. */
  poll(): void {
    if (this.phase.name === "connecting" || this.phase.name === "ended") return;
    const now = this.#options.now();
    if (now >= this.#lastPing + PING_INTERVAL) {
      this.#lastPing = now;
      this.#send(EVERYONE, { kind: "ping", time: now, delay: Math.round(this.#clock.delay) });
    }
    this.#sync.catchUp?.poll(now);
    // Only a page that follows the room has a match to give.
    this.#uploads.keepOnly(this.#sync.liveGame ? this.#members.present : []);
    this.#uploads.pump(now);
    this.#confirm(now + CONFIRM_SLICE);
  }

  leave(error?: Error): void {
    if (this.phase.name === "ended") return;
    this.#sync.enter({ name: "ended", error });
    this.#transport.close();
  }

  #receive(event: RoomEvent): void {
    if (this.phase.name === "ended") return;
    if (event.kind === "roster") this.#onRoster(event);
    else if (event.kind === "message") this.#onMessage(event.from, decodeMessage(event.bytes, event.isDirect));
    else if (event.isFinal) this.leave(new Error(event.reason));
    else this.#sync.enter({ name: "connecting", reason: event.reason });
    this.poll();
  }

  #onRoster(roster: Roster): void {
    const { joined, left } = this.#members.update(roster);
    if (this.phase.name === "connecting") {
      this.#sync.fetch();
      return;
    }
    for (const pad of left) if (pad < PADS) this.#sync.record({ pad, message: { kind: "away" } });
    for (const member of left) this.#options.onNews?.({ kind: "left", member });
    for (const member of joined) this.#options.onNews?.({ kind: "joined", member });
  }

  #onMessage(from: number, message?: Message): void {
    const now = this.#options.now();
    const isOwn = from === this.member;
    switch (message?.kind) {
      case "input":
      case "away":
        if (from < PADS) this.#sync.record({ pad: from, message });
        if (message.kind === "away") this.#clock.forget(from);
        else if (from < PADS && !isOwn) this.#noteInput(now, from, message.frame);
        break;
      case "ping":
        if (isOwn) this.#clock.notePing(now, (now - message.time) >>> 0);
        this.#members.notePing(now, from, isOwn ? Math.round(this.#clock.delay) : message.delay);
        break;
      case "check":
        if (from < PADS) this.#checks.vote(from, message.frame, message.hash);
        break;
      case "begin":
        if (from < PADS && isOwn) this.#sync.beginFromOwn();
        else if (from < PADS) this.#sync.fetch(from);
        break;
      case "want":
        if (isOwn) this.#sync.catchUp?.noteEcho(message.id);
        else this.#serve(now, from, message);
        break;
      case "more":
        this.#uploads.allowMore(from, message.id);
        break;
      case "piece":
      case "lack":
        this.#sync.catchUp?.receive(now, from, message);
    }
  }

  #noteInput(now: number, pad: number, frame: number): void {
    const reached = this.#sync.liveGame?.ledger.seats[pad].reached;
    // The clock hears only of frames that the ledger has believed.
    if (reached === frame + 1) this.#clock.noteInput(now, pad, frame, this.#members.delayOf(pad));
  }

  #confirm(deadline: number): void {
    const game = this.#sync.liveGame;
    if (!game) return;
    const { viewpoints } = game;
    try {
      while (viewpoints.frame < game.ledger.settled) {
        game.confirm(this.#options.onConfirmed);
        if (viewpoints.frame % CHECK_INTERVAL === 0)
          this.#check(viewpoints.frame, hashOf(viewpoints.shared.snapshot()));
        if (this.#options.now() > deadline) break;
      }
    } catch (error) {
      this.leave(error as Error);
    }
    if (viewpoints.frame >= MAX_FRAMES)
      this.leave(new Error("The match has lasted 12 hours, which is all that one can."));
  }

  #check(frame: number, hash: number): void {
    const member = this.member as number;
    // The hashes of frames that are being made up for would come too late to count.
    const isRecent = frame + CHECK_INTERVAL > (this.game?.ledger.settled ?? 0);
    if (member < PADS && isRecent) this.#send(EVERYONE, { kind: "check", frame, hash });
    const right = this.#checks.judge(member, member < PADS, frame, hash);
    if (right !== undefined) this.#sync.repairFrom(right);
  }

  #serve(now: number, member: number, { id, donor, needsCartridge, isRepair }: MessageOf<"want">): void {
    if ((donor !== this.member && !isRepair) || !this.#members.mayAsk(now, member)) return;
    if (isRepair) this.#options.onNews?.({ kind: "diverged", member });
    if (donor !== this.member) return;
    // A page that is being repaired has nothing good to give.
    const game = this.#sync.catchUp ? undefined : this.#sync.liveGame;
    if (game) this.#uploads.start(member, id, writeHandover(game.handover(needsCartridge > 0)));
    else this.#send(member, { kind: "lack", id });
  }

  #onLive(game: SharedGame, isRepair: boolean): void {
    this.#checks.reset(game.viewpoints.frame);
    // A page that is repaired has played on, and what it has sent is still on its way.
    if (!isRepair) this.#pacing.resume(game, this.member as number);
    this.#options.onNews?.({ kind: isRepair ? "repaired" : "live" });
  }
}
