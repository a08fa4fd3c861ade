// `cartwheel run`: plays a cartridge with no screen, and reports what it showed.
import { createHash } from "node:crypto";
import type { Command } from "commander";
import { pictureParts } from "../machine/picture.js";
import { CartError } from "../wasm/cart-error.js";
import { readCartridge } from "./cartridge.js";
import { printable, UsageError } from "./output.js";
import { clearProgress, withProgress } from "./progress.js";
import { addReplayFlags, framesOption, inputsFor, type ReplayFlags, replayFor } from "./replaying.js";
import { type BoardReport, boardOption, describeBoardReport, runOnBoard } from "./run-board.js";
import { type Frame, runHere } from "./run-job.js";
import { gifOutput, type Output, screenshotOutput, wavOutput } from "./run-outputs.js";

interface RunFlags extends ReplayFlags {
  frames?: number;
  screenshot?: string;
  gif?: string;
  wav?: string;
  board?: BoardReport["board"];
  json?: boolean;
}

async function outputsFor({ screenshot, gif, wav }: RunFlags, frames: number): Promise<Output[]> {
  const outputs: Output[] = [];
  if (screenshot !== undefined) outputs.push(screenshotOutput(screenshot));
  if (gif !== undefined) outputs.push(gifOutput(gif));
  if (wav !== undefined) outputs.push(await wavOutput(wav, frames));
  if (frames === 0 && outputs.length > 0) throw new UsageError("a picture or a sound needs at least one frame");
  return outputs;
}

function printTrace(line: string): void {
  clearProgress();
  console.error(printable(line));
}

async function run(cart: string, flags: RunFlags): Promise<void> {
  const cartridge = await readCartridge(cart);
  const replay = await replayFor([cartridge], flags);
  const inputs = inputsFor(replay, flags.frames);
  const outputs = await outputsFor(flags, inputs.length);
  const pictures = createHash("sha256");
  let frames = 0;
  let report: BoardReport | undefined;
  let errorAt: string | undefined;

  const crash = await withProgress("Running", async (pace) => {
    const onFrame = (frame: Frame): void => {
      for (const part of pictureParts(frame.memory)) pictures.update(part);
      for (const output of outputs) output.add(frame);
      frames++;
      pace?.(frames / inputs.length);
    };
    try {
      const job = { cartridge, replay, inputs, onFrame, onTrace: printTrace };
      if (flags.board) report = await runOnBoard(job, flags.board);
      else await runHere(job, (place) => (errorAt = place));
    } catch (error) {
      if (error instanceof CartError && error.kind !== "invalid") return error;
      throw error;
    }
  });
  for (const output of outputs) output.finish(crash?.memory);

  const hash = pictures.digest("hex");
  if (flags.json) console.log(JSON.stringify({ frames, hash, ...report, error: crash?.message, errorAt }));
  else if (!crash)
    console.log(`Ran ${frames} ${frames === 1 ? "frame" : "frames"}. The hash of the pictures is ${hash}.`);
  if (report && !flags.json) console.log(describeBoardReport(report));
  if (crash && errorAt) crash.message += `\nThe game's own line is ${errorAt}.`;
  if (crash) throw crash;
}

export function addRun(program: Command): void {
  const command = program
    .command("run")
    .description("run a cartridge with no screen")
    .argument("<cart>", "a .wasm file, or the name of a bundled game")
    .addOption(framesOption());
  addReplayFlags(command)
    .option("--screenshot <file>", "write the last frame as a PNG")
    .option("--gif <file>", "write all frames as a GIF")
    .option("--wav <file>", "write the sound as a WAV")
    .addOption(boardOption())
    .option("--json", "print { frames, hash }, and error after a crash")
    .addHelpText(
      "after",
      "\nExamples:\n  cartwheel run snake --frames 120 --screenshot title.png\n  cartwheel run cart.wasm --replay bug.replay --gif bug.gif --json",
    )
    .action(run);
}
