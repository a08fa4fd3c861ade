// Finds a line, and a moment on it, again after the source has been edited and rebuilt.
import type { Inspector } from "../../inspect/inspector.js";
import { compareMoments, type Moment } from "../../timeline/moment.js";
import type { WorkOptions } from "../../timeline/pace.js";

const linesOf = (text: string): string[] => text.split(/\r\n?|\n/).map((line) => line.trim());

/** Lines count from 1. One that was itself edited keeps its distance from the nearest line above it that was not. */
export function movedLine(oldText: string | undefined, newText: string | undefined, line: number): number {
  if (oldText === undefined || newText === undefined || oldText === newText) return line;
  const [before, after] = [linesOf(oldText), linesOf(newText)];
  const placesOf = (lines: string[], text: string) => lines.flatMap((each, index) => (each === text ? index : []));
  for (let anchor = Math.min(line, before.length) - 1; anchor >= 0; anchor--) {
    const [was, is] = [before, after].map((lines) => placesOf(lines, before[anchor]));
    // A line such as `}` is known only if the file has as many of them as it had.
    if (was.length === is.length) return is[was.indexOf(anchor)] + line - anchor;
  }
  return line;
}

/** The same run of the same line in that frame of a new build, or its last run if it now has fewer. */
export async function sameMomentIn(
  rebuilt: Inspector,
  old: Inspector,
  moment: Moment,
  options: WorkOptions,
): Promise<Moment | undefined> {
  const source = moment.step === undefined ? undefined : (await old.stateAt(moment, options)).location?.site.source;
  if (!source) return undefined;
  const { file, line } = source;
  const runs = await old.hitsIn([{ file, line }], moment.frame, options);
  const run = runs.findLastIndex((each) => compareMoments(each, moment) <= 0);
  const moved = movedLine(old.sourceText(file), rebuilt.sourceText(file), line);
  const newRuns = await rebuilt.hitsIn([{ file, line: moved }], moment.frame, options);
  return newRuns[Math.max(run, 0)] ?? newRuns.at(-1);
}
