// Finds the first frame on which two builds look, sound or fail differently under the same inputs.

import { sameBytes } from "../arrays.js";
import type { Tones } from "../machine/machine.js";
import { differingPixels, samePicture } from "../machine/picture.js";
import { Cursor } from "../timeline/cursor.js";
import { BOOT } from "../timeline/moment.js";
import { paceOf, type WorkOptions } from "../timeline/pace.js";
import type { Recording } from "../timeline/recording.js";
import type { Difference } from "./answers.js";

const argumentsOf = ({ count, values }: Tones): Int32Array => values.subarray(0, 4 * count);

/** Memory is not compared, since a rebuild moves variables, nor is an abort's cause, which holds a line number. */
function whatDiffers(a: Cursor, b: Cursor): Difference["what"] | undefined {
  if (a.error?.kind !== b.error?.kind) return "crash";
  // A boot shows no picture, and its tones count as the first frame's.
  if (a.frame === BOOT) return undefined;
  if (!samePicture(a.memory, b.memory)) return "picture";
  return sameBytes(argumentsOf(a.tones), argumentsOf(b.tones)) ? undefined : "sound";
}

/** Compares the frames that both have. */
export async function firstDifference(
  one: Recording,
  other: Recording,
  options?: WorkOptions,
): Promise<Difference | undefined> {
  const pace = paceOf(options);
  const [a, b] = [new Cursor(one), new Cursor(other)];
  const [first, last] = [Math.max(one.start, other.start), Math.min(one.end, other.end)];
  await a.reach(first);
  await b.reach(first);
  let what = whatDiffers(a, b);
  if (!what) {
    await a.runTo(last, () => {
      b.step();
      what = whatDiffers(a, b);
      return what ? true : pace?.((a.frame - first) / (last - first));
    });
  }
  if (!what) return undefined;
  const [left, right] = [a, b].map(({ memory, error }) => ({ memory: memory.slice(), error }));
  const pixels = differingPixels(left.memory, right.memory).filter(Boolean).length;
  return { frame: a.frame, what, pixels, sides: [left, right] };
}
