// Turns a stretch of the recording into a file.
import { FRAME_RATE, SCREEN_SIZE } from "../../../assembly/abi.js";
import { exportTest } from "../../inspect/test-export.js";
import { gifOf, wavOf } from "../../media/clips.js";
import type { Pace } from "../../timeline/pace.js";
import { clamp } from "../format.js";
import { Refusal, type Session } from "./session.js";
import type { Stretch } from "./view.js";

export type Format = "gif" | "png" | "wav" | "test";

/** 32 pictures each way, which every browser's canvas can hold. */
export const MAX_SHEET_FRAMES = 1024;
const DEFAULT_FRAMES = 10 * FRAME_RATE;

/** The stretch that the user marked, or else the ten seconds up to the playhead. */
export function stretchOf({ view, timeline }: Session): Stretch {
  const { from, to } = view.stretch ?? { from: view.frame - DEFAULT_FRAMES + 1, to: view.frame };
  const recorded = (frame: number) => clamp(frame, timeline.start + 1, timeline.last);
  return { from: recorded(from), to: recorded(to) };
}

/** Moves one end of the stretch. The other gives way to it, or begins at that end of the recording. */
export function markStretch(session: Session, end: keyof Stretch, frame: number): void {
  const { start, last } = session.timeline;
  const { from, to } = session.view.stretch ?? { from: start + 1, to: last };
  const stretch =
    end === "from" ? { from: frame, to: Math.max(frame, to) } : { from: Math.min(from, frame), to: frame };
  session.set({ stretch });
}

/** The frames in rows, as nearly square as they go. */
async function sheetOf({ timeline, platform }: Session, { from, to }: Stretch, pace: Pace): Promise<Blob> {
  const count = to - from + 1;
  if (count > MAX_SHEET_FRAMES) throw new Refusal(`a PNG holds at most ${MAX_SHEET_FRAMES} frames, not ${count}`);
  const columns = Math.ceil(Math.sqrt(count));
  const sheet = new OffscreenCanvas(columns * SCREEN_SIZE, Math.ceil(count / columns) * SCREEN_SIZE);
  const context = sheet.getContext("2d");
  const screen = platform.createScreen("");
  await timeline.visit(
    from,
    to,
    ({ memory }, frame) => {
      const place = frame - from;
      screen.draw(memory);
      context?.drawImage(screen.canvas, (place % columns) * SCREEN_SIZE, Math.floor(place / columns) * SCREEN_SIZE);
    },
    pace,
  );
  return sheet.convertToBlob();
}

/** A test reads its cartridge from `path`, or else carries it. */
export async function exportStretch(session: Session, format: Format, stretch: Stretch, path?: string): Promise<void> {
  const { timeline, game, platform } = session;
  const { from, to } = stretch;
  const name = `${game.name}-${from === to ? from : `${from}-${to}`}.${format === "test" ? "test.js" : format}`;
  session.set({ dialog: undefined });
  await session.run(`Making ${name}`, async (pace) => {
    const makers = {
      gif: () => gifOf(timeline, from, to, pace),
      png: () => sheetOf(session, stretch, pace),
      wav: () => wavOf(timeline, from, to, pace),
      test: () => exportTest(timeline, { from, to, name: game.name, path }, pace),
    };
    platform.download(name, (await makers[format]()) as BlobPart);
    session.say(`Exported ${name}.`);
  });
}
