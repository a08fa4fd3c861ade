// What only playing shows: a crash, what each frame costs, and either of the two stacks running out.

import { describeSite } from "../inspect/crash.js";
import { inspectorOf } from "../inspect/inspector.js";
import { describeStackOverflow } from "../inspect/stack-overflow.js";
import { instantiate } from "../machine/instantiate.js";
import type { Replay } from "../replay/replay.js";
import { type CartridgeSource, loadCartridge } from "../timeline/cartridge.js";
import { Timeline } from "../timeline/timeline.js";
import { CartError } from "../wasm/cart-error.js";
import { prepare } from "../wasm/prepare.js";
import type { Rewrite } from "../wasm/rewrite.js";
import { CallDepth } from "./call-depth.js";
import { CycleCounter } from "./cycle-counter.js";
import { count, type Finding, finding } from "./finding.js";
import { estimate, type FrameCost, fuelOf, judgeBoot, judgeSpeed } from "./speed.js";

/** The stack that C, Rust and Zig keep in the cartridge's memory, as against the board's own. */
async function judgeMemoryStack(timeline: Timeline): Promise<Finding[]> {
  const overflow = await inspectorOf(timeline).stackOverflow();
  return overflow ? [finding("stack", "warning", describeStackOverflow(overflow))] : [];
}

async function judgeCrash(timeline: Timeline, crash: CartError): Promise<Finding> {
  await timeline.replayer.catchUp();
  const location = await inspectorOf(timeline).crashLocation();
  const ending = /[.?!]$/.test(crash.message) ? "" : ".";
  return finding(
    "play",
    "problem",
    crash.message + (location ? `${ending} It was in ${describeSite(location.site)}` : ""),
  );
}

export interface PlayReport {
  findings: Finding[];
  /** Missing if no frame ran. */
  costliestFrame?: FrameCost;
  /** Estimates for an RP2040. */
  bootCycles: number;
  frameCycles: number[];
  /** Whether its calls need more stack than a microcontroller board gives them. */
  isTooDeep: boolean;
}

export async function judgePlay(source: CartridgeSource, play: Replay): Promise<PlayReport> {
  const played: PlayReport = { findings: [], bootCycles: 0, frameCycles: [], isTooDeep: false };
  const { findings } = played;
  const [depth, cycles] = [new CallDepth(source), new CycleCounter()];
  function instrument(rewrite: Rewrite): void {
    depth.instrument(rewrite);
    cycles.instrument(rewrite);
  }
  let crash: CartError | undefined;
  try {
    const machine = await instantiate(prepare(source.bytes, { instrument }), {
      disk: play.disk,
      wrapImports: (env) => ({ ...env, ...depth.imports, ...cycles.imports }),
    });
    findings.push(...judgeBoot(fuelOf(machine)));
    played.bootCycles = cycles.take(machine);
    if (play.state) machine.restore(play.state);
    for (const input of play.inputs) {
      depth.frame = machine.frame;
      machine.step(input);
      played.frameCycles.push(cycles.take(machine));
      const fuel = fuelOf(machine);
      if (fuel > (played.costliestFrame?.fuel ?? -1)) {
        played.costliestFrame = { frame: machine.frame - 1, fuel, instructions: estimate(fuel) };
      }
    }
  } catch (error) {
    if (!(error instanceof CartError)) throw error;
    crash = error;
  }
  if (crash?.kind === "invalid")
    return { ...played, findings: [finding("play", "problem", crash.message), ...findings] };
  const timeline = await Timeline.open(loadCartridge(source), { replay: play });
  const survived = `no crash in ${count(played.frameCycles.length)} frames`;
  findings.unshift(crash ? await judgeCrash(timeline, crash) : finding("play", "ok", survived));

  // More stack would not cure an endless recursion.
  const tooDeep = crash?.kind === "stack" ? [] : depth.judge();
  played.isTooDeep = tooDeep.length > 0;
  findings.push(...tooDeep, ...(await judgeMemoryStack(timeline)));
  if (played.costliestFrame) findings.push(judgeSpeed(played.costliestFrame));
  return played;
}
