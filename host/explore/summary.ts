// The sentences that the terminal and the page both say of an exploration.
import { describeSite } from "../inspect/crash.js";
import { type Coverage, functionShare, lineShare, percentOf, type Share } from "./coverage.js";
import type { CostliestFrame, FoundCrash } from "./findings.js";

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

const part = ({ reached, total }: Share, noun: string): string =>
  `${reached.toLocaleString("en")} of ${counted(total, noun)}`;

export function describeCoverage(coverage: Coverage): string {
  const functions = part(functionShare(coverage), "function");
  const lines = lineShare(coverage.files);
  const own = lines.total > 0 ? `, and of the game's own source ${part(lines, "line")} and ` : ", in ";
  return `reached ${percentOf(coverage.instructions)} of the code${own}${functions}`;
}

export const describeCrashCount = (count: number): string =>
  count === 0 ? "no crash" : counted(count, "crash", "crashes");

/** What to know of a crash besides its error, as whole sentences. */
export function crashNotes({ location, replay, isMinimal }: FoundCrash): string[] {
  return [
    location && `It is in ${describeSite(location.site)}.`,
    replay.disk.length > 0 && "It needs a save from an earlier run, which its replay holds.",
    !isMinimal && "The shrinking was cut short, so its replay may have lines to spare.",
  ].filter((note) => typeof note === "string");
}

export const describeCost = ({ frame, fuel }: CostliestFrame): string =>
  `The costliest frame spends ${fuel.toLocaleString("en")} fuel. It is frame ${frame} of its replay.`;
