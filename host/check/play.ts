// What only playing shows: a crash, the costliest frame, and either of the two stacks running out.

import { inspectorOf } from "../inspect/inspector.js";
import { describeStackOverflow } from "../inspect/stack-overflow.js";
import { instantiate } from "../machine/instantiate.js";
import type { Replay } from "../replay/replay.js";
import { type CartridgeSource, loadCartridge } from "../timeline/cartridge.js";
import { Timeline } from "../timeline/timeline.js";
import { CartError } from "../wasm/cart-error.js";
import { prepare } from "../wasm/prepare.js";
import { CallDepth } from "./call-depth.js";
import { count, type Finding, finding } from "./finding.js";
import { estimate, type FrameCost, fuelOf, judgeBoot, judgeSpeed } from "./speed.js";

/** The stack that C, Rust and Zig keep in the cartridge's memory, as against the board's own. */
async function judgeMemoryStack(source: CartridgeSource, replay: Replay): Promise<Finding[]> {
  const timeline = await Timeline.open(loadCartridge(source), { replay });
  const overflow = await inspectorOf(timeline).stackOverflow();
  return overflow ? [finding("stack", "warning", describeStackOverflow(overflow))] : [];
}

export async function judgePlay(
  source: CartridgeSource,
  play: Replay,
): Promise<{ costliestFrame?: FrameCost; findings: Finding[] }> {
  const findings: Finding[] = [];
  const depth = new CallDepth(source);
  let costliestFrame: FrameCost | undefined;
  try {
    const prepared = prepare(source.bytes, { instrument: (rewrite) => depth.instrument(rewrite) });
    const machine = await instantiate(prepared, {
      disk: play.disk,
      wrapImports: (env) => ({ ...env, ...depth.imports }),
    });
    findings.push(...judgeBoot(fuelOf(machine)));
    if (play.state) machine.restore(play.state);
    const first = machine.frame;
    for (const input of play.inputs) {
      depth.frame = machine.frame;
      machine.step(input);
      const fuel = fuelOf(machine);
      if (fuel > (costliestFrame?.fuel ?? -1)) {
        costliestFrame = { frame: machine.frame - 1, fuel, instructions: estimate(fuel) };
      }
    }
    findings.unshift(finding("play", "ok", `no crash in ${count(machine.frame - first)} frames`), ...depth.judge());
  } catch (error) {
    if (!(error instanceof CartError)) throw error;
    findings.unshift(finding("play", "problem", error.message));
    if (error.kind === "invalid") return { findings };
    // More stack would not cure an endless recursion.
    if (error.kind !== "stack") findings.push(...depth.judge());
  }
  findings.push(...(await judgeMemoryStack(source, play)));
  if (costliestFrame) findings.push(judgeSpeed(costliestFrame));
  return { costliestFrame, findings };
}
