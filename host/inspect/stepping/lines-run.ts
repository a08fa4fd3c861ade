// Counts the lines of the game's own that began in a frame.
import type { Pace } from "../../timeline/pace.js";
import type { LinesRun } from "../answers.js";
import { crashStepIn } from "../crash.js";
import type { Investigation } from "../investigation.js";

export async function linesRunIn(investigation: Investigation, frame: number, pace?: Pace): Promise<LinesRun> {
  const { nodes } = investigation.analysis.lines;
  const counts = new Float64Array(nodes.length);
  const last = (await crashStepIn(investigation, frame, pace)) ?? Infinity;
  await investigation.walk(frame, 0, pace, (step, _depth, _isOwn, begun) => {
    if (begun) counts[begun.number]++;
    return step >= last;
  });
  const files: LinesRun = new Map();
  for (const [number, count] of counts.entries()) {
    const source = count > 0 && nodes[number]?.site.source;
    if (!source) continue;
    const lines = files.get(source.file) ?? new Map<number, number>();
    files.set(source.file, lines.set(source.line, (lines.get(source.line) ?? 0) + count));
  }
  return files;
}
