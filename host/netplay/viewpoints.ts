// The confirmed game, as each pad sees it.
//
// A game that reads NETPLAY keeps different bytes for each player: a camera, a picture, what its stack left behind. No
// one state stands for all of them, so a page runs the settled frames once for each pad. Player 1's machine is the one
// that members compare and that the replay follows. The page's own is the one that it predicts from. The others are
// spares, so that whoever joins or is repaired can be given their own pad's state, as if they had been there all along.
import { NETPLAY } from "../../assembly/abi.js";
import { instantiate } from "../machine/instantiate.js";
import type { Input, Machine } from "../machine/machine.js";
import { CartError } from "../wasm/cart-error.js";
import type { Prepared } from "../wasm/prepared.js";
import { PADS } from "./transport.js";

/** The bit of NETPLAY that says that a match is on. The two below it are the player's pad. */
const NETPLAY_ACTIVE = 4;

/** A game whose frames cost more than this fuel, about half a millisecond, is too heavy to run spares of. */
const SPARE_FUEL = 2_000_000;
/** That is judged over this many frames, so that loading a level does not count. */
const SPARE_PATIENCE = 300;

/** A snapshot for each pad, as they all were before `frame`. Only the first is sure to be there. */
export interface ViewpointStates {
  frame: number;
  snapshots: (Uint8Array | undefined)[];
}

export class Viewpoints {
  /** The next frame to run. */
  frame = 0;
  /** What the page's own machine traced on the last frame. */
  traces: string[] = [];
  #pad = 0;
  #credit = 0;
  readonly #machines: Machine[] = [];
  #running: number[] = [];

  static async open(prepared: Prepared): Promise<Viewpoints> {
    const viewpoints = new Viewpoints();
    for (let pad = 0; pad < PADS; pad++) {
      const onTrace = (line: string) => pad === viewpoints.#pad && viewpoints.traces.push(line);
      viewpoints.#machines.push(await instantiate(prepared, { onTrace }));
    }
    return viewpoints;
  }

  get shared(): Machine {
    return this.#machines[0];
  }

  get own(): Machine {
    return this.#machines[this.#pad];
  }

  /** Starts a match at a game's snapshot. As in WASM-4, the register is written once and is then the game's. */
  begin(snapshot: Uint8Array): void {
    this.#running = [...this.#machines.keys()];
    for (const pad of this.#running) this.#turn(pad, snapshot);
    this.#credit = SPARE_FUEL * SPARE_PATIENCE;
  }

  /** Takes states that are known to be sound. With none for `pad`, it takes player 1's, as WASM-4 always does. */
  load({ frame, snapshots }: ViewpointStates, pad: number): void {
    this.frame = frame;
    this.#pad = pad;
    this.#credit = SPARE_FUEL * SPARE_PATIENCE;
    this.#running = [...this.#machines.keys()].filter((each) => snapshots[each] || each === pad);
    for (const each of this.#running) {
      const snapshot = snapshots[each];
      if (snapshot) this.#machines[each].restore(snapshot);
      else this.#turn(each, snapshots[0] as Uint8Array);
    }
  }

  save(): ViewpointStates {
    const snapshots = this.#machines.map((machine, pad) =>
      this.#running.includes(pad) ? machine.snapshot() : undefined,
    );
    return { frame: this.frame, snapshots };
  }

  /** Throws a `CartError` if player 1's machine or the page's own crashes. A spare that does is dropped. */
  step(input: Input): void {
    this.traces = [];
    this.frame++;
    let crash: unknown;
    for (const pad of this.#running) {
      try {
        this.#machines[pad].step(input);
      } catch (error) {
        if (error instanceof CartError && this.#isSpare(pad))
          this.#running = this.#running.filter((each) => each !== pad);
        else crash ??= error;
      }
    }
    if (crash) throw crash;
    const { code, drawing } = this.shared.cost;
    this.#credit = Math.min(this.#credit + SPARE_FUEL - code - drawing, SPARE_FUEL * SPARE_PATIENCE);
    if (this.#credit < 0) this.#running = this.#running.filter((pad) => !this.#isSpare(pad));
  }

  #isSpare(pad: number): boolean {
    return pad !== 0 && pad !== this.#pad;
  }

  #turn(pad: number, snapshot: Uint8Array): void {
    this.#machines[pad].restore(snapshot);
    this.#machines[pad].memory[NETPLAY] = NETPLAY_ACTIVE | pad;
  }
}
