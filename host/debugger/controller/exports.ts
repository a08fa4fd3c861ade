// Turns a stretch of the recording into a file.
import { FRAME_RATE, PROGRAM_MEMORY } from "../../../assembly/abi.js";
import { exportTest } from "../../inspect/test-export.js";
import { gifOf, wavOf } from "../../media/clips.js";
import { paceOf, type WorkOptions } from "../../timeline/pace.js";
import { clamp } from "../format.js";
import { Refusal } from "./notices.js";
import type { Parts } from "./parts.js";
import type { Stretch } from "./view.js";

export type Format = "gif" | "png" | "wav" | "test";

/** 32 pictures each way, which every browser's canvas can hold. */
export const MAX_SHEET_FRAMES = 1024;
const DEFAULT_FRAMES = 10 * FRAME_RATE;

/** The stretch that the user marked, or else the ten seconds up to the playhead. */
export function stretchOf({ view, shown }: Parts): Stretch {
  const { frame, recording } = shown.current;
  const { from, to } = view.current.stretch ?? { from: frame - DEFAULT_FRAMES + 1, to: frame };
  const recorded = (end: number) => clamp(end, recording.start + 1, recording.last);
  return { from: recorded(from), to: recorded(to) };
}

/** Moves one end of the stretch to the playhead. The other gives way to it, or begins at that end of the recording. */
export function markStretch({ timeline, view, transport }: Parts, end: keyof Stretch): void {
  const frame = transport.target;
  const { from, to } = view.current.stretch ?? { from: timeline.recording.start + 1, to: timeline.recording.last };
  const stretch =
    end === "from" ? { from: frame, to: Math.max(frame, to) } : { from: Math.min(from, frame), to: frame };
  view.set({ stretch });
}

/** The frames in rows, as nearly square as they go. */
async function sheetOf({ timeline, host }: Parts, { from, to }: Stretch, options: WorkOptions): Promise<Uint8Array> {
  const count = to - from + 1;
  if (count > MAX_SHEET_FRAMES) throw new Refusal(`a PNG holds at most ${MAX_SHEET_FRAMES} frames, not ${count}`);
  const pictures: Uint8Array[] = [];
  await timeline.replayer.visit(
    from,
    to,
    ({ memory }) => pictures.push(memory.slice(0, PROGRAM_MEMORY)),
    paceOf(options),
  );
  return host.encodeSheet(pictures, Math.ceil(Math.sqrt(count)));
}

/** A test reads its cartridge from `path`, or else carries it. */
export async function exportStretch(parts: Parts, format: Format, stretch: Stretch, path?: string): Promise<void> {
  const { timeline, host, view, jobs, notices } = parts;
  const { replayer, cartridge } = timeline;
  const { from, to } = stretch;
  const name = `${cartridge.name}-${from === to ? from : `${from}-${to}`}.${format === "test" ? "test.js" : format}`;
  view.set({ dialog: undefined });
  await jobs.run(`Making ${name}`, async (options) => {
    const makers = {
      gif: () => gifOf(replayer, from, to, options),
      png: () => sheetOf(parts, stretch, options),
      wav: () => wavOf(replayer, from, to, options),
      test: () => exportTest(replayer, { from, to, path }, options),
    };
    host.download(name, await makers[format]());
    notices.say(`Exported ${name}.`);
  });
}
