// Says for each board that firmware can be exported to whether the cartridge will run there, and how fast.
import { FRAME_RATE } from "../../assembly/abi.js";
import { BOARD_NAMES, type BoardName, isHandheld } from "../firmware/boards.js";
import { BUDGETS } from "../firmware/budgets.js";
import { HANDHELD } from "../firmware/rp2040/limits.js";
import type { Module } from "../wasm/module.js";
import { count, type Finding } from "./finding.js";
import type { PlayReport } from "./play.js";

export interface BoardVerdict extends Pick<Finding, "verdict" | "text"> {
  board: BoardName;
  /** For a handheld, an estimate of what `run --board` would count. */
  cyclesPerFrame?: { median: number; worst: number };
}

type Verdict = Omit<BoardVerdict, "board">;

const FRAME_CYCLES = HANDHELD.hertz / FRAME_RATE;
/** Fitted to the public cartridges. */
const THUMB_BYTES_PER_WASM_BYTE = 2.6;

/** Two digits are all that the estimates are good for. */
const roughly = (value: number): number => Number(value.toPrecision(2));
const percent = (cycles: number): string => `${count(Math.ceil(roughly((100 * cycles) / FRAME_CYCLES)))}%`;

function verdictOf(good: string, warnings: (string | false)[]): Verdict {
  const texts = warnings.filter((text) => text !== false);
  return { verdict: texts.length > 0 ? "warning" : "ok", text: [good, ...texts].join("; ") };
}

function judgeHandheld({ bodies }: Module, { bootCycles, frameCycles }: PlayReport): Verdict {
  const sorted = frameCycles.toSorted((a, b) => a - b);
  if (sorted.length === 0) return { verdict: "ok", text: "it boots, and no frame was played" };
  const [median, worst] = [sorted[sorted.length >> 1], sorted[sorted.length - 1]];
  const rate = Math.min(FRAME_RATE, roughly(HANDHELD.hertz / median));
  const pause = Math.max(bootCycles, worst) / HANDHELD.hertz;
  const lateShare = sorted.filter((cycles) => cycles > FRAME_CYCLES).length / sorted.length;
  const codeSize = THUMB_BYTES_PER_WASM_BYTE * bodies.reduce((size, { start, end }) => size + end - start, 0);

  const speed = `a frame takes roughly ${percent(median)} of the chip's time, and the costliest ${percent(worst)}`;
  const verdict = verdictOf(rate < FRAME_RATE ? speed : `${FRAME_RATE} frames a second: ${speed}`, [
    rate < FRAME_RATE && `the game slows to about ${rate} frames a second`,
    rate === FRAME_RATE && lateShare > 0.1 && `${Math.round(100 * lateShare)}% of the frames are late`,
    pause > HANDHELD.noticeSeconds && `for about ${count(Math.ceil(pause))} seconds it is shown as not responding`,
    codeSize > HANDHELD.ramForCode && "its code may not all fit in RAM, and runs more slowly from flash",
  ]);
  return { ...verdict, cyclesPerFrame: { median: roughly(median), worst: roughly(worst) } };
}

function judgeBoard(board: BoardName, module: Module, played: PlayReport): Verdict {
  if (isHandheld(board)) return judgeHandheld(module, played);
  if (board === "microbit")
    return { verdict: "ok", text: "it runs in QEMU, which gives this board more RAM than it has" };
  if (board !== "mps2-an386") return { verdict: "ok", text: "it runs" };
  const isSlow = (played.costliestFrame?.instructions ?? 0) > BUDGETS.instructions;
  return verdictOf("it runs", [isSlow && "its costliest frame is late at 48 MHz"]);
}

/** `obstacle` is whatever keeps the cartridge from running as any firmware. */
export function judgeBoards(module: Module, played: PlayReport, obstacle?: string): BoardVerdict[] {
  return BOARD_NAMES.map((board) => {
    if (obstacle) return { board, verdict: "problem", text: obstacle };
    const verdict = judgeBoard(board, module, played);
    const hasSmallStack = board !== "desktop" && board !== "libretro";
    if (!hasSmallStack || !played.isTooDeep) return { board, ...verdict };
    return { board, ...verdict, verdict: "warning", text: `${verdict.text}; it needs a greater CART_STACK` };
  });
}
