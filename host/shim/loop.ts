// The one loop that every host shares: it runs a machine on a board at 60 frames a second.
//
// Its jobs are apart, so that a host can do one of them its own way: `paceFrames` keeps time, `stepAndSave` keeps the
// disk, and `loopAround` joins those to the board's input and sound.
import { FRAME_RATE } from "../../assembly/abi.js";
import type { Input, Machine } from "../machine/machine.js";
import { createSynth } from "../machine/synth.js";
import type { Board, BoardInput } from "./board.js";
import { LONGEST_GAP, Pacer } from "./pacer.js";

export interface Loop {
  /**
   * Runs the frames that are due, presents the last of them, and returns how many ran. Call it as often as you like.
   * A host driven by its display passes the time of the refresh, and gets one frame for each at about 60 Hz.
   * Otherwise the board's clock is followed exactly. A crash is thrown as a `CartError`.
   */
  tick(refreshTime?: number): number;
  /** Forgets the time that has passed. Call it when a pause ends. */
  reset(): void;
}

/** What the loop uses of a machine, so that a timeline can stand in for one. */
type Steppable = Pick<Machine, "step" | "memory" | "disk" | "tones">;

function stepAndSave(machine: Steppable, board: Board, saved: Uint8Array): (input: Input) => void {
  return (input) => {
    try {
      machine.step(input);
    } finally {
      // What was saved just before a crash is still the player's.
      if (machine.disk !== saved) {
        saved = machine.disk;
        board.save?.(saved);
      }
    }
  };
}

function paceFrames(clock: Pick<Board, "now">, runFrame: () => void, present: () => void): Loop {
  const pacer = new Pacer();
  let backlog = 0;
  let presentMs = 0;
  return {
    tick(refreshTime) {
      const start = clock.now();
      const due = backlog + pacer.due(refreshTime ?? start, refreshTime !== undefined, presentMs);
      backlog = presentMs = 0;
      if (due === 0) return 0;

      // Frames that are slower than real time can never catch up, so the game slows down and stays on the screen.
      let frames = 0;
      let end: number;
      do {
        runFrame();
        end = clock.now();
      } while (++frames < due && (end - start) * FRAME_RATE <= frames * 1000);
      backlog = Math.min(due - frames, LONGEST_GAP);

      present();
      presentMs = Math.ceil(clock.now() - end);
      return frames;
    },
    reset() {
      pacer.reset();
      backlog = 0;
    },
  };
}

/** `step` runs one frame of `machine`, and does whatever saving is wanted. */
export async function loopAround(
  step: (input: Input) => void,
  machine: Pick<Machine, "memory" | "tones">,
  board: Board,
): Promise<Loop> {
  const synth = board.play && (await createSynth());
  const input: BoardInput = { gamepads: new Uint8Array(4), mouse: { x: 0, y: 0, buttons: 0 } };
  function runFrame(): void {
    board.readInput(input);
    step(input);
    if (synth) board.play?.(synth.render(machine.tones));
  }
  return paceFrames(board, runFrame, () => board.present(machine.memory));
}

/** `saved` is the disk that the board's storage holds. Any other is saved after the next frame. */
export const createLoop = (machine: Steppable, board: Board, saved = machine.disk): Promise<Loop> =>
  loopAround(stepAndSave(machine, board, saved), machine, board);
