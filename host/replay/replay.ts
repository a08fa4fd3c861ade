// A replay is all that is needed to play a game again: the disk that it booted with, and the input of each frame.
//
// This folder holds the format and nothing that runs it. text.ts reads and writes the file that a person can type,
// link.ts packs that into a URL, and input-log.ts holds hours of input compactly. Each throws a `ReplayError` that
// names what is wrong. docs/formats.md describes the format.
import { FRAME_RATE } from "../../assembly/abi.js";
import type { FrameInput } from "./input-log.js";
import { InputLog } from "./input-log.js";

/** Twelve hours. */
export const MAX_FRAMES = 12 * 3600 * FRAME_RATE;
/** Room for twelve hours in which the mouse never rests. */
export const MAX_REPLAY_SIZE = 64 * 2 ** 20;

export interface Replay {
  /** The SHA-256 of the cartridge that it was recorded on. Without one it plays on any. */
  cartridge?: string;
  /** What the cartridge had saved when it booted. */
  disk: Uint8Array;
  /** A machine's snapshot, if play began from a loaded state. */
  state?: Uint8Array;
  /** One for each frame. */
  inputs: Iterable<FrameInput> & { readonly length: number };
}

/** A replay is damaged, mistyped, from a newer version, or for another cartridge. */
export class ReplayError extends Error {
  override readonly name = "ReplayError";
}

/** Enough of a hash for a person to tell two apart. */
const short = (hash: string): string => hash.slice(0, 12);

export function checkCartridge(replay: Replay, hash: string): void {
  if (replay.cartridge === undefined || replay.cartridge === hash) return;
  throw new ReplayError(
    `this replay was recorded on another cartridge or another build (${short(replay.cartridge)}…; this one is ${short(hash)}…)`,
  );
}

/** The same disk and inputs, for a rebuilt cartridge. */
export function forAnyCartridge({ disk, state, inputs }: Replay): Replay {
  if (state) throw new ReplayError("this replay begins at a loaded state, which only its own cartridge can run");
  return { disk, inputs };
}

/** A copy of a replay's inputs, in which any frame can be looked up. */
export function inputLogOf({ inputs }: Pick<Replay, "inputs">): InputLog {
  if (inputs instanceof InputLog) return inputs.copy();
  const log = new InputLog();
  for (const input of inputs) log.push(input);
  return log;
}
