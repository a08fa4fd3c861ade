// Plays a replay as `cartwheel run` would, with no probes and the console's own fuel. It has the last word.
import { PROGRAM_MEMORY } from "../../assembly/abi.js";
import { instantiate } from "../machine/instantiate.js";
import type { Replay } from "../replay/replay.js";
import { CartError } from "../wasm/cart-error.js";
import type { Prepared } from "../wasm/prepared.js";

/** The crash and the screen before it, or else the fuel of the last frame or the boot, and the memory that it left. */
export type Ending =
  { error: CartError; screen?: Uint8Array } | { error?: undefined; frame: number; fuel: number; memory: Uint8Array };

export async function playPlainly(prepared: Prepared, { disk, state, inputs }: Replay): Promise<Ending> {
  let screen: Uint8Array | undefined;
  try {
    const machine = await instantiate(prepared, { disk });
    if (state) machine.restore(state);
    let left = inputs.length;
    for (const input of inputs) {
      // A frame that crashes has often only cleared the screen.
      if (--left === 0 && machine.frame > 0) screen = machine.memory.slice(0, PROGRAM_MEMORY);
      machine.step(input);
    }
    const { frame, cost, memory } = machine;
    return { frame: frame - 1, fuel: cost.code + cost.drawing, memory };
  } catch (error) {
    if (error instanceof CartError && error.kind !== "invalid") return { error, screen };
    throw error;
  }
}
