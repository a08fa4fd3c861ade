// Estimates from its fuel what a frame would take on a Cortex-M4.

import { FRAME_RATE } from "../../assembly/abi.js";
import { BUDGETS } from "../firmware/budgets.js";
import type { Machine } from "../machine/machine.js";
import { count, type Finding, finding } from "./finding.js";

export interface FrameCost {
  frame: number;
  fuel: number;
  /** An estimate for a Cortex-M4. */
  instructions: number;
}

// Fitted to the worst frames of the public cartridges on the M4. Sound and a screenful of pixels spend no fuel.
const INSTRUCTIONS_PER_FUEL = 1.25;
const INSTRUCTIONS_BESIDE_FUEL = 100_000;
const PATIENT_BOOT_SECONDS = 3;

export const fuelOf = ({ cost }: Machine): number => cost.code + cost.drawing;
/** Two digits are all that the estimate is good for. */
export const estimate = (fuel: number): number =>
  Number((INSTRUCTIONS_BESIDE_FUEL + fuel * INSTRUCTIONS_PER_FUEL).toPrecision(2));

export function judgeSpeed({ frame, instructions }: FrameCost): Finding {
  const cost = `the costliest frame is ${frame}, at roughly ${count(instructions)} instructions on a Cortex-M4`;
  if (instructions <= BUDGETS.instructions) {
    return finding("speed", "ok", `${cost}, within the budget of ${count(BUDGETS.instructions)}`);
  }
  const megahertz = count(Math.ceil((48 * instructions) / BUDGETS.instructions));
  return finding(
    "speed",
    "warning",
    `${cost}: over the budget of ${count(BUDGETS.instructions)}, it needs about ${megahertz} MHz`,
  );
}

export function judgeBoot(fuel: number): Finding[] {
  const seconds = Math.round(estimate(fuel) / BUDGETS.instructions / FRAME_RATE);
  if (seconds <= PATIENT_BOOT_SECONDS) return [];
  return [finding("speed", "warning", `booting takes roughly ${seconds} seconds at 48 MHz`)];
}
