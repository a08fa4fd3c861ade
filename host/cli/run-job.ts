// What `cartwheel run` asks of whatever runs the cartridge, and the engine that does it in this process.

import { inspectorOf } from "../inspect/inspector.js";
import type { Tones } from "../machine/machine.js";
import type { InputLog } from "../replay/input-log.js";
import type { Replay } from "../replay/replay.js";
import type { Location } from "../symbols/site.js";
import { loadCartridge } from "../timeline/cartridge.js";
import { Timeline } from "../timeline/timeline.js";
import { type CartridgeFile, readSourceMap } from "./cartridge.js";
import { warn } from "./output.js";

/** Only the palette and the framebuffer of `memory` are read. A board has made its tones into samples already. */
export type Frame = { readonly memory: Uint8Array } & ({ readonly tones: Tones } | { readonly samples: Int16Array });

export interface RunJob {
  cartridge: CartridgeFile;
  /** For its disk and state. */
  replay: Replay;
  /** One for each frame. */
  inputs: InputLog;
  /** Call it after each frame that did not crash. */
  onFrame(frame: Frame): void;
  onTrace(line: string): void;
}

/** Rejects with a `CartError` if the cartridge fails. It first tells `onCrashAt` where. */
export async function runHere(job: RunJob, onCrashAt: (location: Location) => void): Promise<void> {
  const { cartridge, replay, inputs, onFrame, onTrace } = job;
  const sourceMap = await readSourceMap(cartridge);
  const timeline = await Timeline.open(loadCartridge({ ...cartridge, sourceMap }), {
    replay: { ...replay, inputs },
    onTrace,
  });
  const { recording } = timeline;
  for (const warning of timeline.cartridge.prepared.warnings) warn(warning);
  await timeline.replayer.visit(recording.start, recording.last, (frame) => {
    for (const line of frame.traces) onTrace(line);
    if (!frame.error) onFrame(frame);
  });
  if (!recording.crash) return;
  const location = await inspectorOf(timeline).crashLocation();
  if (location) onCrashAt(location);
  throw recording.crash.error;
}
