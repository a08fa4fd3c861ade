// Keeps this page's copy of the match equal to the room's: gets it on joining and after a break, has it repaired, and
// passes the players' inputs to its ledger in between.
import { CatchUp } from "./catch-up.js";
import { checkHandover, type Handover } from "./handover.js";
import type { Members } from "./members.js";
import type { MessageOf, Send } from "./messages.js";
import { type MatchCartridge, SharedGame } from "./shared-game.js";
import { EVERYONE, PADS } from "./transport.js";

export type MatchPhase =
  /** There is no connection, and `reason` says why if one has failed. */
  | { name: "connecting"; reason?: string }
  /** It is in the room, and waits for the game. */
  | { name: "fetching"; received: number; size: number; isUnanswered: boolean }
  | { name: "live" }
  /** `error` is a `CartError` if the game crashed. There is none after `leave`. */
  | { name: "ended"; error?: Error };

/** A cartridge that the page has already, or a function that checks the one that it is sent. */
export type GuestCartridge = MatchCartridge | ((name: string, file: Uint8Array) => MatchCartridge);

/** What changes the ledger: a player's input, or that nobody need wait for them. */
type LedgerEvent = { pad: number; message: MessageOf<"input"> | MessageOf<"away"> };

export interface RoomSyncOptions {
  cartridge: GuestCartridge;
  send: Send;
  members: Members;
  /** The copy follows the room from here on. */
  onLive(game: SharedGame, isRepair: boolean): void;
  /** A newcomer has been sent only matches that it cannot use. */
  onHopeless(error: Error): void;
}

export class RoomSync {
  /** It stays through a lost connection. */
  game?: SharedGame;
  readonly #options: RoomSyncOptions;
  #catchUp?: CatchUp<LedgerEvent>;
  #phase: MatchPhase = { name: "connecting" };
  /** Whether anybody else has played since this page last began to ask for the match. */
  #hasHeardPlay = false;

  constructor(options: RoomSyncOptions) {
    this.#options = options;
  }

  get phase(): MatchPhase {
    const { received = 0, size = 0 } = this.#catchUp?.progress ?? {};
    return this.#phase.name === "fetching" ? { ...this.#phase, received, size } : this.#phase;
  }

  /** The copy, while it follows the room. */
  get liveGame(): SharedGame | undefined {
    return this.#phase.name === "live" ? this.game : undefined;
  }

  /** The request for the match, while one is under way. */
  get catchUp(): CatchUp<LedgerEvent> | undefined {
    return this.#catchUp;
  }

  enter(phase: MatchPhase): void {
    this.#phase = phase;
    this.#catchUp?.cancel();
    this.#catchUp = undefined;
  }

  record(event: LedgerEvent): void {
    const { pad, message } = event;
    if (message.kind === "input" && pad !== this.#member) this.#hasHeardPlay = true;
    this.#catchUp?.keep(event);
    if (message.kind === "input") this.liveGame?.ledger.record(pad, message);
    else this.liveGame?.ledger.excuse(pad);
  }

  /** Stops following the room until it has been given the match, by `first` if that member can. */
  fetch(first?: number): void {
    this.enter({ name: "fetching", received: 0, size: 0, isUnanswered: false });
    this.#hasHeardPlay = false;
    this.#askFor(() => this.#options.members.donors().sort((a, b) => +(b === first) - +(a === first)), false);
  }

  /** Asks `donor` for its copy, and plays on meanwhile. */
  repairFrom(donor: number): void {
    if (!this.#catchUp) this.#askFor(() => this.#options.members.donors().filter((each) => each === donor), true);
  }

  /** The room has heard this page say that the match goes on from its copy. */
  beginFromOwn(): void {
    const { game } = this;
    if (!game) return;
    for (const seat of game.ledger.seats) seat.isAwaited = false;
    game.seatAt(this.#member);
    this.#goLive(game, [], false);
  }

  get #member(): number {
    return this.#options.members.you as number;
  }

  #askFor(donors: () => number[], isRepair: boolean): void {
    let game = this.game;
    this.#catchUp = new CatchUp({
      send: this.#options.send,
      needsCartridge: !game && typeof this.#options.cartridge === "function",
      isRepair,
      donors,
      prepare: async (handover) => {
        const cartridge = this.game?.cartridge ?? this.#open(handover);
        checkHandover(handover, cartridge.prepared);
        game = this.game ?? (await SharedGame.open(cartridge));
      },
      onDone: (handover, backlog) => {
        game?.take(handover, this.#member, isRepair);
        this.#goLive(game as SharedGame, backlog, isRepair);
      },
      onRoundFailed: (problem) => (isRepair ? this.enter({ name: "live" }) : this.#onNoDonor(problem)),
    });
  }

  #open({ name, file }: Handover): MatchCartridge {
    const { cartridge } = this.#options;
    if (typeof cartridge !== "function") return cartridge;
    if (!file) throw new Error("it came without its cartridge");
    return cartridge(name, file);
  }

  #onNoDonor(problem?: string): void {
    if (this.game && this.#member < PADS && !this.#hasHeardPlay) {
      this.#catchUp?.cancel();
      this.#options.send(EVERYONE, { kind: "begin" });
    } else if (problem && !this.game) {
      this.#options.onHopeless(new Error(`The match that was sent cannot be used: ${problem}.`));
    } else this.#phase = { name: "fetching", received: 0, size: 0, isUnanswered: true };
    this.#hasHeardPlay = false;
  }

  #goLive(game: SharedGame, backlog: LedgerEvent[], isRepair: boolean): void {
    this.game = game;
    this.enter({ name: "live" });
    for (const event of backlog) this.record(event);
    this.#options.onLive(game, isRepair);
  }
}
