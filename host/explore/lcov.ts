// Writes coverage as an lcov tracefile, which editors and CI services read. A count is 1 for whatever ran at all.
import type { Coverage, FunctionCoverage } from "./coverage.js";

/** The format has no escapes, so a name may not break its line, and some readers cut a function's at a comma. */
const oneLine = (text: string): string => text.replace(/\p{Cc}/gu, " ");
const functionName = ({ name }: FunctionCoverage): string => oneLine(name).replaceAll(",", ";");

function recordOf(file: string, functions: FunctionCoverage[], lines: Map<number, boolean>): string {
  return [
    "TN:",
    `SF:${oneLine(file)}`,
    ...functions.map((each) => `FN:${each.line ?? each.offset},${functionName(each)}`),
    ...functions.map((each) => `FNDA:${Number(each.isReached)},${functionName(each)}`),
    `FNF:${functions.length}`,
    `FNH:${functions.filter(({ isReached }) => isReached).length}`,
    ...Array.from(lines, ([line, isReached]) => `DA:${line},${Number(isReached)}`),
    `LF:${lines.size}`,
    `LH:${[...lines.values()].filter(Boolean).length}`,
    "end_of_record\n",
  ].join("\n");
}

/** With no source, the one file is `cartridge`, and each function has one line, whose number is its offset. */
export function formatLcov({ files, functions }: Coverage, cartridge: string): string {
  if (files.length === 0) {
    return recordOf(cartridge, functions, new Map(functions.map(({ offset, isReached }) => [offset, isReached])));
  }
  const functionsOf = (name: string): FunctionCoverage[] => functions.filter(({ file }) => file === name);
  return files.map(({ name, lines }) => recordOf(name, functionsOf(name), lines)).join("");
}
