// One page's copy of a match: the ledger, the confirmed game that follows it, and the prediction that runs ahead of that.
// It knows nothing of the network.
import { FRAME_RATE } from "../../assembly/abi.js";
import { instantiate } from "../machine/instantiate.js";
import type { Tones } from "../machine/machine.js";
import { type FrameInput, isSameInput } from "../replay/input-log.js";
import type { Replay } from "../replay/replay.js";
import type { Prepared } from "../wasm/prepared.js";
import type { ControlChange } from "./controls.js";
import type { Handover } from "./handover.js";
import { Ledger, MAX_PREDICTION } from "./ledger.js";
import { Prediction } from "./prediction.js";
import { PADS } from "./transport.js";
import { Viewpoints } from "./viewpoints.js";

/** A page that has missed no more than this many frames runs them itself, and so loses none of their traces and saves. */
const MAX_MISSED = 120 * FRAME_RATE;

export interface MatchCartridge {
  name: string;
  prepared: Prepared;
  /** The file, for guests whose page does not have it. */
  bytes?: Uint8Array;
}

/** A frame that will not be run differently, as this page's pad saw it. */
export interface ConfirmedFrame {
  /** Counted from the start of the match. */
  frame: number;
  input: FrameInput;
  /** Live, so valid only during the call. */
  memory: Uint8Array;
  traces: string[];
  /** The same array as `diskBefore`, unless the frame saved. */
  disk: Uint8Array;
  diskBefore: Uint8Array;
}

const isSameBytes = (a: Uint8Array, b: Uint8Array) => a.length === b.length && a.every((byte, at) => byte === b[at]);

export class SharedGame {
  ledger = new Ledger();
  /** The next frame to show. */
  frame = 0;
  /** Player 1's snapshot as the match began. */
  #origin: Uint8Array = new Uint8Array();
  #pad = 0;
  /** Frames before this one have been reported, and are not reported again after a repair. */
  #reported = 0;

  /** It is ready once it has been given `begin` or `take`. */
  static async open(cartridge: MatchCartridge): Promise<SharedGame> {
    const { prepared } = cartridge;
    return new SharedGame(cartridge, await Viewpoints.open(prepared), new Prediction(await instantiate(prepared)));
  }

  constructor(
    readonly cartridge: MatchCartridge,
    readonly viewpoints: Viewpoints,
    readonly prediction: Prediction,
  ) {}

  /** The frame at which this page must stall. */
  get limit(): number {
    return this.viewpoints.frame + MAX_PREDICTION;
  }

  begin(snapshot: Uint8Array): void {
    this.viewpoints.begin(snapshot);
    this.#origin = this.viewpoints.shared.snapshot();
    this.predict([]);
  }

  /** Goes on from another member's copy. It keeps its own machines if they can follow, unless they need repair. */
  take({ origin, ledger, states }: Handover, member: number, isRepair: boolean): void {
    // A page plays on while it waits for a repair, so it is then ahead of the copy that it gets.
    const frames = isRepair ? Math.min(this.viewpoints.frame, ledger.settled) : this.viewpoints.frame;
    const isSameMatch = isSameBytes(origin, this.#origin) && this.#agreesWith(ledger, frames);
    this.ledger = ledger;
    this.#origin = origin;
    if (isRepair || !isSameMatch || ledger.settled - this.viewpoints.frame > MAX_MISSED) {
      this.viewpoints.load(states, this.#pad);
      this.prediction.reset();
    }
    if (!isSameMatch) this.#reported = this.frame = states.frame;
    this.frame = Math.min(this.frame, this.limit);
    this.seatAt(member);
  }

  /** Sees the game as that member does. Whoever watches sees it as player 1. */
  seatAt(member: number): void {
    const pad = member < PADS ? member : 0;
    if (pad === this.#pad) return;
    this.#pad = pad;
    this.viewpoints.load(this.viewpoints.save(), pad);
    this.prediction.reset();
  }

  handover(withFile: boolean): Handover {
    const { name, prepared, bytes } = this.cartridge;
    const file = withFile ? bytes : undefined;
    return {
      name,
      hash: prepared.hash,
      file,
      origin: this.#origin,
      ledger: this.ledger,
      states: this.viewpoints.save(),
    };
  }

  /** Every settled frame, as player 1 saw it. The register is in its state, so it needs nothing new of the format. */
  replay(): Replay {
    const inputs = this.ledger.inputs.copy();
    return { cartridge: this.cartridge.prepared.hash, disk: new Uint8Array(), state: this.#origin, inputs };
  }

  /** Runs the next settled frame. A crash is thrown, after what the frame traced and saved has been reported. */
  confirm(report?: (frame: ConfirmedFrame) => void): void {
    const { frame, own } = this.viewpoints;
    const input = this.ledger.inputs.at(frame);
    const diskBefore = own.disk;
    try {
      this.viewpoints.step(input);
    } finally {
      this.prediction.confirm(input, own.tones);
      this.frame = Math.max(this.frame, frame + 1);
      if (frame >= this.#reported) {
        this.#reported = frame + 1;
        report?.({ frame, input, memory: own.memory, traces: this.viewpoints.traces, disk: own.disk, diskBefore });
      }
    }
  }

  /** Brings the picture up to `frame`, and returns the tones to start. */
  predict(unheard: ControlChange[]): Tones {
    const { own, frame } = this.viewpoints;
    this.frame = Math.max(this.frame, frame);
    return this.prediction.run(own, frame, this.ledger.forecast(frame, this.frame, this.#pad, unheard));
  }

  /** Whether another ledger begins with the same `frames` inputs as its own. */
  #agreesWith({ inputs, settled }: Ledger, frames: number): boolean {
    if (settled < frames) return false;
    for (let frame = 0; frame < frames; frame++) {
      if (!isSameInput(inputs.at(frame), this.ledger.inputs.at(frame))) return false;
    }
    return true;
  }
}
