// The picture as of one call, and the calls that painted one pixel.
import { FRAMEBUFFER, ROW_SIZE, SCREEN_SIZE } from "../../assembly/abi.js";
import { isPreserved, PIXEL_COUNT, pixelAt } from "../machine/picture.js";
import type { Pace } from "../timeline/pace.js";
import type { Call, CallPicture, Painter, PixelHistory } from "./answers.js";
import { observeCalls } from "./call-list.js";
import type { Investigation } from "./investigation.js";
import { createPaintMask } from "./paint-mask.js";
import { findLastChange } from "./scan.js";

export async function pictureAt(
  investigation: Investigation,
  frame: number,
  index: number,
  pace?: Pace,
): Promise<CallPicture> {
  const mask = await createPaintMask();
  const painted = new Uint8Array(PIXEL_COUNT);
  let memory: Uint8Array | undefined;
  await investigation.follow(frame, pace, (probed) =>
    observeCalls(probed, investigation.debugInfo, {
      next(next) {
        if (memory) probed.stop();
        if (next === index) memory = probed.memory.slice();
      },
      drawing: (name, values) => memory && mask.mark(memory, name, values, painted),
      returned: () => memory?.set(probed.memory),
      stored(start, end) {
        // The rest of memory stays as of the run's first store: copying it all for each would be slow.
        memory?.set(probed.memory.subarray(start, end), start);
        if (memory) painted.fill(1, 4 * (start - FRAMEBUFFER), 4 * (end - FRAMEBUFFER));
      },
    }),
  );
  if (!memory) throw new RangeError(`frame ${frame} has no call ${index}`);
  return { memory, painted };
}

async function paintersIn(
  investigation: Investigation,
  frame: number,
  x: number,
  y: number,
  pace?: Pace,
): Promise<Omit<PixelHistory, "color">> {
  const mask = await createPaintMask();
  const address = FRAMEBUFFER + y * ROW_SIZE + (x >> 2);
  const painters: Painter[] = [];
  const complete = await investigation.follow(frame, pace, (probed) => {
    let color = 0;
    let drawing: { call(): Call; repaints: boolean } | undefined;
    const paint = (call: Call): void => {
      const after = pixelAt(probed.memory, x, y);
      const last = painters.at(-1);
      const { moment } = probed;
      if (last?.call !== call) painters.push({ frame, call, before: color, after, moment });
      else if (last.after !== after) Object.assign(last, { after, moment });
      color = after;
    };
    const calls = observeCalls(probed, investigation.debugInfo, {
      drawing(name, values, call) {
        drawing = { call, repaints: mask.repaints(probed.memory, name, values, x, y) };
      },
      returned() {
        if (drawing && (drawing.repaints || pixelAt(probed.memory, x, y) !== color)) paint(drawing.call());
        drawing = undefined;
      },
      stored: (start, end, call) => start <= address && address < end && paint(call()),
    });
    const begin = (): void => {
      color = pixelAt(probed.memory, x, y);
    };
    return { ...calls, begin };
  });
  return { painters, complete };
}

/** On a screen that was not cleared, the call that gave the pixel the colour with which `frame` began. */
async function earlierPainter(
  investigation: Investigation,
  frame: number,
  x: number,
  y: number,
  pace?: Pace,
): Promise<Painter | undefined> {
  if (frame === investigation.recording.start) return undefined;
  if (!(await investigation.replayer.after(frame - 1, ({ memory }) => isPreserved(memory), pace))) return undefined;
  const change = await findLastChange(investigation, ({ memory }) => pixelAt(memory, x, y), frame - 1, pace);
  if (!change) return undefined;
  const { painters } = await paintersIn(investigation, change.frame, x, y, pace);
  return painters.findLast(({ before, after }) => before !== after);
}

export async function pixelHistory(
  investigation: Investigation,
  frame: number,
  x: number,
  y: number,
  pace?: Pace,
): Promise<PixelHistory> {
  if (![x, y].every((value) => Number.isInteger(value) && value >= 0 && value < SCREEN_SIZE)) {
    throw new RangeError(`the pixel ${x},${y} is not on the screen`);
  }
  const color = await investigation.replayer.after(frame, ({ memory }) => pixelAt(memory, x, y), pace);
  const { painters, complete } = await paintersIn(investigation, frame, x, y, pace);
  const isExplained = painters.some(({ before, after }) => before !== after);
  const earlier = isExplained ? undefined : await earlierPainter(investigation, frame, x, y, pace);
  return { color, painters: earlier ? [earlier, ...painters] : painters, complete };
}

/** The painter to blame. A store that changed nothing was probably meant for another pixel of its byte. */
export const topPainter = ({ painters }: PixelHistory): Painter | undefined =>
  painters.findLast(({ call, before, after }) => call.name !== "store" || before !== after) ?? painters.at(-1);
