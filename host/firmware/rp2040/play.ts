// Plays inputs on an emulated handheld, a frame at a time, by what its firmware announces.
import { setImmediate as nextTurn } from "node:timers/promises";
import type { BootOptions, Input } from "../../machine/machine.js";
import { readStop } from "../stops.js";
import { encodeDisk, encodeInput } from "../structs.js";
import { fail } from "./chip.js";
import type { Handheld } from "./handheld.js";

/** The firmware stops a hang itself, in less time than this. */
const FRAME_LIMIT_MILLISECONDS = 100_000;
/** Node gets a turn after this much emulated time, so that Ctrl+C works in a long frame. */
const SLICE_MILLISECONDS = 20;

/** What the board made in a frame. The arrays are its own RAM, which the next frame changes. */
export interface HandheldFrame {
  memory: Uint8Array;
  samples: Int16Array;
  disk: Uint8Array;
  /** All that the processor did until the next frame began: the game, its sound, the display and the save. */
  cycles: number;
}

export interface PlayOptions extends BootOptions {
  /**
   * Asked when a frame or the boot has run so long that the board offers to stop it. With no answer it runs on, and the
   * firmware stops it after a minute of the chip's time.
   */
  shouldStop?(frame: number, isBooting: boolean): Promise<boolean>;
}

/**
 * Gives a frame for each input, from a board that has just been made. Each input replaces what the buttons said, so a
 * replay may have a mouse and four players. A crash throws the `CartError` that the machine would.
 */
export async function* playOn(
  board: Handheld,
  inputs: Iterable<Input>,
  { disk, onTrace, shouldStop }: PlayOptions = {},
): AsyncGenerator<HandheldFrame> {
  const latest: Record<string, Uint8Array> = {};
  const line: Buffer[] = [];
  board.onAnnounce = (letter, bytes) => {
    latest[letter] = bytes;
    if (letter === "D" && disk) bytes.set(encodeDisk(disk));
    if (letter === "T" || letter === "L") line.push(Buffer.from(bytes));
    if (letter === "L") {
      const text = Buffer.concat(line.splice(0)).toString();
      onTrace?.(text);
    }
    if (letter === "I" || letter === "X" || letter === "H") board.pause();
  };

  let frame = 0;
  async function runToNextFrame(): Promise<void> {
    const limit = board.milliseconds + FRAME_LIMIT_MILLISECONDS;
    for (;;) {
      if (board.milliseconds > limit) fail(`frame ${frame} never ended`);
      await nextTurn();
      if (!board.run(SLICE_MILLISECONDS)) continue;
      if (!latest.H) break;
      // The board stands at its notice. A press that came any later might miss the frame, and open the menu instead.
      delete latest.H;
      if (await shouldStop?.(frame, !latest.I)) board.hold("x");
    }
    if (latest.X) throw readStop(Buffer.from(latest.X), latest.M.slice(), frame, !latest.I);
  }

  await runToNextFrame();
  for (const input of inputs) {
    latest.I.set(encodeInput(input));
    const start = board.cycles;
    await runToNextFrame();
    const { M: memory, S: sound, D: saved } = latest;
    const samples = new Int16Array(sound.buffer, sound.byteOffset, sound.length / 2);
    yield { memory, samples, disk: saved.subarray(2, 2 + saved[0] + 256 * saved[1]), cycles: board.cycles - start };
    frame++;
  }
}
