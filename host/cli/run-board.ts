// The engine of `cartwheel run --board`: builds the cartridge as firmware, and plays it in QEMU.
import { Option } from "commander";
import { BOARDS, EMULATED_BOARD_NAMES, type EmulatedBoardName } from "../firmware/boards.js";
import { emulate, QEMU } from "../firmware/emulator.js";
import { buildFirmware, measureFirmware } from "../firmware/project.js";
import { inTemporaryFolder } from "../firmware/temporary.js";
import { requireTools } from "../firmware/tools.js";
import { ReplayError } from "../replay/replay.js";
import { warn } from "./output.js";
import type { RunJob } from "./run-job.js";

export interface BoardReport {
  board: EmulatedBoardName;
  /** In bytes. */
  flash: number;
  ram: number;
  /** Missing if no frame ran. */
  instructionsPerFrame?: { mean: number; worst: number; worstFrame: number };
}

export const boardOption = (): Option =>
  new Option("--board <board>", "run it as firmware in QEMU, and report what it takes").choices(EMULATED_BOARD_NAMES);

export async function runOnBoard(job: RunJob, board: EmulatedBoardName): Promise<BoardReport> {
  const { cartridge, replay, inputs, onFrame, onTrace } = job;
  if (replay.state) throw new ReplayError("this replay begins at a loaded state, and a board can only play from boot");
  await requireTools([...BOARDS[board].tools, QEMU]);

  return inTemporaryFolder(async (folder) => {
    const firmware = await buildFirmware(cartridge, board, folder, { onWarning: warn });
    let [frames, sum, worst, worstFrame] = [0, 0, 0, 0];
    for await (const frame of emulate(firmware, board, inputs, { disk: replay.disk, onTrace })) {
      onFrame(frame);
      const { total } = frame.instructions;
      if (total > worst) [worst, worstFrame] = [total, frames];
      sum += total;
      frames++;
    }
    const instructionsPerFrame = frames > 0 ? { mean: Math.round(sum / frames), worst, worstFrame } : undefined;
    return { board, ...(await measureFirmware(firmware)), instructionsPerFrame };
  });
}

export function describeBoardReport({ board, flash, ram, instructionsPerFrame }: BoardReport): string {
  const count = (value: number): string => value.toLocaleString("en");
  const sizes = `On the emulated ${board} it takes ${count(flash)} bytes of flash and ${count(ram)} of RAM.`;
  if (!instructionsPerFrame) return sizes;
  const { mean, worst, worstFrame } = instructionsPerFrame;
  return `${sizes}\nInstructions per frame: ${count(mean)} on average, and ${count(worst)} at worst, on frame ${worstFrame}.`;
}
