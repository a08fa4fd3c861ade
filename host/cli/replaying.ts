// What `run`, `inspect` and `diff` share: the replay that they play, and for how long.
import { createHash } from "node:crypto";
import { type Command, Option } from "commander";
import { FRAME_RATE } from "../../assembly/abi.js";
import { InputLog } from "../replay/input-log.js";
import {
  checkCartridge,
  forAnyCartridge,
  inputLogOf,
  MAX_FRAMES,
  MAX_REPLAY_SIZE,
  type Replay,
  ReplayError,
} from "../replay/replay.js";
import { parseReplay } from "../replay/text.js";
import { wholeNumber } from "./arguments.js";
import type { CartridgeFile } from "./cartridge.js";
import { readInput } from "./files.js";

const DEFAULT_FRAMES = 10 * FRAME_RATE;

export interface ReplayFlags {
  replay?: string;
  anyBuild?: boolean;
}

export function addReplayFlags(command: Command): Command {
  return command
    .option("--replay <file>", "play these inputs, from their disk")
    .option("--any-build", "play the replay even if it was recorded on another build");
}

export const framesOption = (): Option =>
  new Option("--frames <count>", `how many frames to run (default: the replay's, or else ${DEFAULT_FRAMES})`).argParser(
    wholeNumber(0, MAX_FRAMES),
  );

/** With no file, it is a replay in which nothing is pressed. */
export async function readReplay(path?: string): Promise<Replay> {
  if (path === undefined)
    return { disk: new Uint8Array(), inputs: inputsFor({ inputs: new InputLog() }, DEFAULT_FRAMES) };
  const file = await readInput(path, MAX_REPLAY_SIZE);
  try {
    return parseReplay(file);
  } catch (error) {
    throw error instanceof ReplayError ? new ReplayError(`"${path}": ${error.message}`) : error;
  }
}

/** The replay that the flags name, which must have been recorded on one of `cartridges` unless they allow any. */
export async function replayFor(cartridges: CartridgeFile[], flags: ReplayFlags): Promise<Replay> {
  const replay = await readReplay(flags.replay);
  const hashes = cartridges.map(({ bytes }) => createHash("sha256").update(bytes).digest("hex"));
  if (replay.cartridge === undefined || hashes.includes(replay.cartridge)) return replay;
  try {
    if (!flags.anyBuild) checkCartridge(replay, hashes[0]);
  } catch (error) {
    throw new ReplayError(`"${flags.replay}": ${(error as Error).message}. Add --any-build to play its inputs anyway`);
  }
  return forAnyCartridge(replay);
}

/** The replay's inputs, cut to `frames` or carried on with no button held. */
export function inputsFor(replay: Pick<Replay, "inputs">, frames = replay.inputs.length): InputLog {
  const inputs = inputLogOf(replay);
  inputs.truncate(frames);
  inputs.push(inputs.at(inputs.length), frames - inputs.length);
  return inputs;
}
