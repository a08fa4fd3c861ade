// `cartwheel run`: plays a cartridge with no screen, and reports what it showed.
import { createHash } from "node:crypto";
import type { Command } from "commander";
import { guardOutputs } from "../files/guard.js";
import { writeFiles } from "../files/write.js";
import { pictureParts } from "../machine/picture.js";
import type { Location } from "../symbols/site.js";
import { CartError } from "../wasm/cart-error.js";
import { scaleOption } from "./arguments.js";
import { readCartridge } from "./cartridge.js";
import { inputsOf, outputsOf, reporterFor } from "./files.js";
import { placeOf } from "./inspection.js";
import { printable } from "./output.js";
import { clearProgress, withProgress } from "./progress.js";
import { addReplayFlags, framesOption, inputsFor, type ReplayFlags, replayFor } from "./replaying.js";
import { type BoardReport, boardOption, describeBoardReport, runOnBoard } from "./run-board.js";
import { type Frame, runHere } from "./run-job.js";
import { type OutputFlags, recordersFor } from "./run-outputs.js";

interface RunFlags extends ReplayFlags, OutputFlags {
  frames?: number;
  board?: BoardReport["board"];
  json?: boolean;
}

function printTrace(line: string): void {
  clearProgress();
  console.error(printable(line));
}

async function run(cart: string, flags: RunFlags): Promise<void> {
  const cartridge = await readCartridge(cart);
  const replay = await replayFor([cartridge], flags);
  const inputs = inputsFor(replay, flags.frames);
  const outputs = outputsOf(flags, { screenshot: ".png", gif: ".gif", wav: ".wav" });
  guardOutputs(outputs, inputsOf([cartridge], flags.replay));
  const recorders = await recordersFor(flags, inputs.length);
  const print = reporterFor(outputs);
  const pictures = createHash("sha256");
  let frames = 0;
  let report: BoardReport | undefined;
  let location: Location | undefined;

  const crash = await withProgress("Running", async (pace) => {
    const onFrame = (frame: Frame): void => {
      for (const part of pictureParts(frame.memory)) pictures.update(part);
      for (const recorder of recorders) recorder.add(frame);
      frames++;
      pace?.(frames / inputs.length);
    };
    try {
      const job = { cartridge, replay, inputs, onFrame, onTrace: printTrace };
      if (flags.board) report = await runOnBoard(job, flags.board);
      else await runHere(job, (found) => (location = found));
    } catch (error) {
      if (error instanceof CartError && error.kind !== "invalid") return error;
      throw error;
    }
  });
  await writeFiles(new Map(recorders.flatMap((recorder) => [...recorder.finish(crash?.memory)])));

  const hash = pictures.digest("hex");
  const place = location && { errorAt: location.site.source && placeOf(location), errorIn: location.site.function };
  if (flags.json) print(JSON.stringify({ frames, hash, ...report, error: crash?.message, ...place }));
  else if (!crash) print(`Ran ${frames} ${frames === 1 ? "frame" : "frames"}. The hash of the pictures is ${hash}.`);
  if (report && !flags.json) print(describeBoardReport(report));
  if (crash && place?.errorAt) crash.message += `\nThe game's own line is ${place.errorAt}, in ${place.errorIn}.`;
  else if (crash && place) crash.message += `\nIt was in ${place.errorIn}.`;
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
    .option("--gif <file>", "write the whole run as a GIF, of up to 50 pictures a second")
    .option("--wav <file>", "write the sound as a WAV")
    .addOption(scaleOption())
    .addOption(boardOption())
    .option("--json", "print { frames, hash }, and error, errorIn and errorAt after a crash")
    .addHelpText(
      "after",
      "\nExamples:\n  cartwheel run snake --frames 120 --screenshot title.png --scale 4\n  cartwheel run cart.wasm --replay bug.replay --gif bug.gif --json",
    )
    .action(run);
}
