// The engine of `cartwheel run --board`: builds the cartridge as firmware, and plays it in an emulator.
import { readFile } from "node:fs/promises";
import { Option } from "commander";
import { FRAME_RATE } from "../../assembly/abi.js";
import {
  BOARDS,
  EMULATED_BOARD_NAMES,
  type EmulatedBoardName,
  type HandheldName,
  isHandheld,
  type QemuBoardName,
} from "../firmware/boards.js";
import { emulate, QEMU } from "../firmware/emulator.js";
import { buildFirmware, measureFirmware } from "../firmware/project.js";
import { HANDHELD } from "../firmware/rp2040/limits.js";
import { inTemporaryFolder } from "../firmware/temporary.js";
import { requireTools } from "../firmware/tools.js";
import { boot } from "../machine/boot.js";
import { ReplayError } from "../replay/replay.js";
import { CartError } from "../wasm/cart-error.js";
import { warn } from "./output.js";
import type { RunJob } from "./run-job.js";

/** QEMU counts instructions, and rp2040js cycles. Both are missing if no frame ran. */
interface Costs {
  instructionsPerFrame?: { mean: number; worst: number; worstFrame: number };
  cyclesPerFrame?: { mean: number; median: number; worst: number };
}

export interface BoardReport extends Costs {
  board: EmulatedBoardName;
  /** In bytes. */
  flash: number;
  ram: number;
}

export const boardOption = (): Option =>
  new Option("--board <board>", "run it as firmware in an emulator, and report what it takes").choices(
    EMULATED_BOARD_NAMES,
  );

const meanOf = (costs: number[]): number => Math.round(costs.reduce((sum, cost) => sum + cost) / costs.length);

async function runInQemu(job: RunJob, board: QemuBoardName, firmware: string): Promise<Costs> {
  const costs: number[] = [];
  for await (const frame of emulate(firmware, board, job.inputs, { disk: job.replay.disk, onTrace: job.onTrace })) {
    job.onFrame(frame);
    costs.push(frame.instructions.total);
  }
  if (costs.length === 0) return {};
  const worst = costs.reduce((most, cost) => Math.max(most, cost));
  return { instructionsPerFrame: { mean: meanOf(costs), worst, worstFrame: costs.indexOf(worst) } };
}

/** The crash that the replay ends in when it is played in this process, if any. */
async function crashInNode({ cartridge, replay, inputs }: RunJob): Promise<CartError | undefined> {
  try {
    const machine = await boot(cartridge.bytes, { disk: replay.disk, onTrace() {} });
    for (const input of inputs) machine.step(input);
  } catch (error) {
    if (error instanceof CartError) return error;
    throw error;
  }
}

async function runOnHandheld(job: RunJob, name: HandheldName, firmware: string): Promise<Costs> {
  // The other commands should not wait for rp2040js to load.
  const { Handheld } = await import("../firmware/rp2040/handheld.js");
  const { playOn } = await import("../firmware/rp2040/play.js");
  const board = new Handheld(name, { uf2: await readFile(firmware) });
  let crash: Promise<CartError | undefined> | undefined;
  // Emulating the minute that the firmware gives a hang would take many, so Node says whether the frame will ever end.
  async function shouldStop(frame: number, isBooting: boolean): Promise<boolean> {
    crash ??= crashInNode(job);
    const error = await crash;
    if (error?.kind === "hang" && error.frame === frame && error.booting === isBooting) return true;
    warn(
      `${isBooting ? "booting" : `frame ${frame}`} takes so long that the board says that the game is not responding`,
    );
    return false;
  }
  const costs: number[] = [];
  for await (const frame of playOn(board, job.inputs, { disk: job.replay.disk, onTrace: job.onTrace, shouldStop })) {
    job.onFrame(frame);
    costs.push(frame.cycles);
  }
  if (costs.length === 0) return {};
  costs.sort((a, b) => a - b);
  return { cyclesPerFrame: { mean: meanOf(costs), median: costs[costs.length >> 1], worst: costs[costs.length - 1] } };
}

export async function runOnBoard(job: RunJob, board: EmulatedBoardName): Promise<BoardReport> {
  if (job.replay.state) {
    throw new ReplayError("this replay begins at a loaded state, and a board can only play from boot");
  }
  await requireTools([...BOARDS[board].tools, ...(isHandheld(board) ? [] : [QEMU])]);

  return inTemporaryFolder(async (folder) => {
    const firmware = await buildFirmware(job.cartridge, board, folder, { onWarning: warn });
    const costs = await (isHandheld(board) ? runOnHandheld(job, board, firmware) : runInQemu(job, board, firmware));
    return { board, ...(await measureFirmware(firmware)), ...costs };
  });
}

export function describeBoardReport({ board, flash, ram, instructionsPerFrame, cyclesPerFrame }: BoardReport): string {
  const count = (value: number): string => value.toLocaleString("en");
  const lines = [`On the emulated ${board} it takes ${count(flash)} bytes of flash and ${count(ram)} of RAM.`];
  if (instructionsPerFrame) {
    const { mean, worst, worstFrame } = instructionsPerFrame;
    lines.push(
      `Instructions per frame: ${count(mean)} on average, and ${count(worst)} at worst, on frame ${worstFrame}.`,
    );
  }
  if (cyclesPerFrame) {
    const { mean, median, worst } = cyclesPerFrame;
    lines.push(
      `Cycles per frame: ${count(mean)} on average, ${count(median)} at the median, and ${count(worst)} at worst.`,
      `At ${FRAME_RATE} frames a second the chip has ${count(Math.floor(HANDHELD.hertz / FRAME_RATE))} for each.`,
    );
  }
  return lines.join("\n");
}
