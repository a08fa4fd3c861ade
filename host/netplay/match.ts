// A match: one game that up to four players share, by rollback. This folder has no DOM, socket or timer.
//
// Each page sends its own input, guesses the others', and corrects itself as theirs arrives. ledger.ts decides each
// frame's input from the relay's one order of messages. shared-game.ts runs the confirmed game and the prediction. No
// member is in charge: any can give the match to a newcomer (catch-up.ts), so it goes on whoever leaves. Whatever
// arrives is untrusted, and what makes no sense is ignored.
//
//   const match = await Match.host(connect, cartridge, machine.snapshot(), options);   // a guest: `new Match`
//   const tones = match.tick(readInput);   // 60 times a second; then draw `match.game.prediction.memory`
//
// A page that shows a menu calls `tick` with no input. A hidden one calls `rest` as it hides and `poll` when it can. It
// still confirms frames and serves newcomers, since messages drive those.
import type { Input, Tones } from "../machine/machine.js";
import { MAX_FRAMES, type Replay } from "../replay/replay.js";
import { CatchUp } from "./catch-up.js";
import { CHECK_INTERVAL, Checks, hashOf } from "./checks.js";
import { MatchClock } from "./clock.js";
import { checkHandover, type Handover, writeHandover } from "./handover.js";
import { type MemberStatus, Members } from "./members.js";
import { decodeMessage, encodeMessage, type Message, type MessageOf, type Send } from "./messages.js";
import { Pacing } from "./pacing.js";
import { Uploads } from "./pieces.js";
import { type ConfirmedFrame, type MatchCartridge, SharedGame } from "./shared-game.js";
import { EVERYONE, PADS, type RoomEvent, type Roster, type Transport } from "./transport.js";

/** In milliseconds. */
const PING_INTERVAL = 500;
/** Confirmed frames run for no longer at a time, so that a page with many to make up still answers. */
const CONFIRM_SLICE = 8;

const SILENCE: Tones = { count: 0, values: new Int32Array() };

export type MatchNews =
  | { kind: "joined" | "left" | "diverged"; member: number }
  /** This page's game had come apart from the others', and is theirs again. */
  | { kind: "repaired" };

export type MatchPhase =
  /** There is no connection, and `reason` says why if one has failed. */
  | { name: "connecting"; reason?: string }
  /** It is in the room, and waits for the game. */
  | { name: "fetching"; received: number; size: number; isUnanswered: boolean }
  | { name: "live" }
  /** `error` is a `CartError` if the game crashed. There is none after `leave`. */
  | { name: "ended"; error?: Error };

export interface MatchOptions {
  /** Milliseconds since any fixed moment. */
  now(): number;
  /** Hears of each confirmed frame once. Nothing else of a match may be traced or saved. */
  onConfirmed?(frame: ConfirmedFrame): void;
  onNews?(news: MatchNews): void;
}

/** A cartridge that the page has already, or a function that checks the one that it is sent. */
export type GuestCartridge = MatchCartridge | ((name: string, file: Uint8Array) => MatchCartridge);

/** What changes the ledger: a player's input, or that nobody need wait for them. */
type LedgerEvent = { pad: number; message: MessageOf<"input"> | MessageOf<"away"> };

export class Match {
  readonly #transport: Transport;
  readonly #options: MatchOptions;
  readonly #cartridge: GuestCartridge;
  readonly #send: Send = (to, message) => this.#transport.send(to, encodeMessage(message));
  readonly #members = new Members();
  readonly #clock = new MatchClock();
  readonly #checks = new Checks();
  readonly #uploads = new Uploads(this.#send);
  readonly #pacing = new Pacing(this.#send, this.#clock);
  #game?: SharedGame;
  #catchUp?: CatchUp<LedgerEvent>;
  #phase: MatchPhase = { name: "connecting" };
  #lastPing = -Infinity;
  /** Whether anybody has played since this page last began to ask for the match. */
  #hasHeardPlay = false;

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
    match.#game = game;
    return match;
  }

  /** Joins the match that is in the transport's room. */
  constructor(transport: Transport, cartridge: GuestCartridge, options: MatchOptions) {
    this.#transport = transport;
    this.#cartridge = cartridge;
    this.#options = options;
    transport.listen((event) => this.#receive(event));
  }

  get phase(): MatchPhase {
    const { received = 0, size = 0 } = this.#catchUp?.progress ?? {};
    return this.#phase.name === "fetching" ? { ...this.#phase, received, size } : this.#phase;
  }

  /** This page's copy of the match, once it has one. It is for reading. */
  get game(): SharedGame | undefined {
    return this.#game;
  }

  /** This page's number in the room. From 0 to 3 it is a pad. */
  get member(): number | undefined {
    return this.#members.you;
  }

  get members(): MemberStatus[] {
    return this.#members.statuses(this.#game?.ledger.seats);
  }

  /** The ticks in which this page was playing, and those of them in which it ran no new frame. */
  get counts(): Pacing["counts"] {
    return this.#pacing.counts;
  }

  /** The whole match so far, even for a page that joined late. */
  replay(): Replay | undefined {
    return this.#game?.replay();
  }

  /** Runs what is due in one sixtieth of a second, and returns the tones to start. `read` gives one frame's input. */
  tick(read?: () => Input): Tones {
    this.poll();
    const game = this.#game;
    return game && this.#phase.name === "live" ? this.#pacing.tick(game, this.#options.now(), read) : SILENCE;
  }

  /** Sends the presses that `read` still holds, and tells the others not to wait until this page plays again. */
  rest(read: () => Input): void {
    if (this.#game && this.#phase.name === "live") this.#pacing.rest(this.#game, read);
  }

  /** Does all that is due but playing. */
  poll(): void {
    if (this.#phase.name === "connecting" || this.#phase.name === "ended") return;
    const now = this.#options.now();
    if (now >= this.#lastPing + PING_INTERVAL) {
      this.#lastPing = now;
      this.#send(EVERYONE, { kind: "ping", time: now, delay: Math.round(this.#clock.delay) });
    }
    this.#catchUp?.poll(now);
    this.#uploads.pump(now);
    this.#confirm(now + CONFIRM_SLICE);
  }

  leave(error?: Error): void {
    if (this.#phase.name === "ended") return;
    this.#enter({ name: "ended", error });
    this.#transport.close();
  }

  #enter(phase: MatchPhase): void {
    this.#phase = phase;
    this.#catchUp?.cancel();
    this.#catchUp = undefined;
    if (phase.name !== "live") this.#uploads.keepOnly([]);
  }

  #receive(event: RoomEvent): void {
    if (this.#phase.name === "ended") return;
    if (event.kind === "roster") this.#onRoster(event);
    else if (event.kind === "message") this.#onMessage(event.from, decodeMessage(event.bytes));
    else if (event.isFinal) this.leave(new Error(event.reason));
    else this.#enter({ name: "connecting", reason: event.reason });
    this.poll();
  }

  #onRoster(roster: Roster): void {
    const { joined, left } = this.#members.update(roster);
    if (this.#phase.name === "connecting") {
      this.#fetch();
      return;
    }
    this.#uploads.keepOnly(roster.members);
    for (const pad of left) if (pad < PADS) this.#onLedgerEvent({ pad, message: { kind: "away" } });
    for (const member of left) this.#options.onNews?.({ kind: "left", member });
    for (const member of joined) this.#options.onNews?.({ kind: "joined", member });
  }

  #onMessage(from: number, message?: Message): void {
    const now = this.#options.now();
    const isOwn = from === this.member;
    switch (message?.kind) {
      case "input":
      case "away":
        if (from < PADS) this.#onLedgerEvent({ pad: from, message });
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
        if (from < PADS && isOwn) this.#beginFromOwn();
        else if (from < PADS) this.#fetch(from);
        break;
      case "want":
        if (isOwn) this.#catchUp?.noteEcho(message.id);
        else this.#serve(now, from, message);
        break;
      case "more":
        this.#uploads.allowMore(from, message.id);
        break;
      case "piece":
      case "lack":
        this.#catchUp?.receive(now, from, message);
    }
  }

  #noteInput(now: number, pad: number, frame: number): void {
    this.#hasHeardPlay = true;
    const reached = this.#phase.name === "live" ? this.#game?.ledger.seats[pad].reached : undefined;
    // The clock hears only of frames that the ledger has believed.
    if (reached === frame + 1) this.#clock.noteInput(now, pad, frame, this.#members.delayOf(pad));
  }

  #onLedgerEvent(event: LedgerEvent): void {
    this.#catchUp?.keep(event);
    if (this.#phase.name === "live") this.#apply(event);
  }

  #apply({ pad, message }: LedgerEvent): void {
    if (message.kind === "input") this.#game?.ledger.record(pad, message);
    else this.#game?.ledger.excuse(pad);
  }

  #confirm(deadline: number): void {
    const game = this.#game;
    if (!game || this.#phase.name !== "live") return;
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
    const isRecent = frame + CHECK_INTERVAL > (this.#game?.ledger.settled ?? 0);
    if (member < PADS && isRecent) this.#send(EVERYONE, { kind: "check", frame, hash });
    const right = this.#checks.judge(member, member < PADS, frame, hash);
    if (right !== undefined && !this.#catchUp)
      this.#askFor(() => this.#members.donors().filter((each) => each === right), true);
  }

  #serve(now: number, member: number, { id, donor, needsCartridge, isRepair }: MessageOf<"want">): void {
    if ((donor !== this.member && !isRepair) || !this.#members.mayAsk(now, member)) return;
    if (isRepair) this.#options.onNews?.({ kind: "diverged", member });
    if (donor !== this.member) return;
    // A page that is being repaired has nothing good to give.
    const game = this.#phase.name === "live" && !this.#catchUp ? this.#game : undefined;
    if (game) this.#uploads.start(member, id, writeHandover(game.handover(needsCartridge > 0)));
    else this.#send(member, { kind: "lack", id });
  }

  /** Stops following the room until it has been given the match, by `first` if that member can. */
  #fetch(first?: number): void {
    this.#enter({ name: "fetching", received: 0, size: 0, isUnanswered: false });
    this.#hasHeardPlay = false;
    this.#askFor(() => this.#members.donors().sort((a, b) => +(b === first) - +(a === first)), false);
  }

  #askFor(donors: () => number[], isRepair: boolean): void {
    let game = this.#game;
    this.#catchUp = new CatchUp({
      send: this.#send,
      needsCartridge: !game && typeof this.#cartridge === "function",
      isRepair,
      donors,
      prepare: async (handover) => {
        const cartridge = this.#game?.cartridge ?? this.#open(handover);
        checkHandover(handover, cartridge.prepared);
        game = this.#game ?? (await SharedGame.open(cartridge));
      },
      onDone: (handover, backlog) => this.#take(game as SharedGame, handover, backlog, isRepair),
      onRoundFailed: (problem) => (isRepair ? this.#enter({ name: "live" }) : this.#onNoDonor(problem)),
    });
  }

  #open({ name, file }: Handover): MatchCartridge {
    if (typeof this.#cartridge !== "function") return this.#cartridge;
    if (!file) throw new Error("it came without its cartridge");
    return this.#cartridge(name, file);
  }

  #onNoDonor(problem?: string): void {
    const isPlayer = (this.member as number) < PADS;
    if (this.#game && isPlayer && !this.#hasHeardPlay) {
      this.#catchUp?.cancel();
      this.#send(EVERYONE, { kind: "begin" });
    } else if (problem && !this.#game) this.leave(new Error(`Cannot join this match: ${problem}.`));
    else this.#phase = { name: "fetching", received: 0, size: 0, isUnanswered: true };
    this.#hasHeardPlay = false;
  }

  #beginFromOwn(): void {
    const game = this.#game;
    if (!game) return;
    for (const seat of game.ledger.seats) seat.isAwaited = false;
    game.seatAt(this.member as number);
    this.#goLive(game);
    this.#pacing.resume(game, this.member as number);
  }

  #take(game: SharedGame, handover: Handover, backlog: LedgerEvent[], isRepair: boolean): void {
    game.take(handover, this.member as number, isRepair);
    this.#goLive(game);
    for (const event of backlog) this.#apply(event);
    // A page that is repaired has played on, and what it has sent is still on its way.
    if (isRepair) this.#options.onNews?.({ kind: "repaired" });
    else this.#pacing.resume(game, this.member as number);
  }

  #goLive(game: SharedGame): void {
    this.#game = game;
    this.#enter({ name: "live" });
    this.#checks.reset(game.viewpoints.frame);
  }
}
