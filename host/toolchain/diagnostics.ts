// Turns the compiler's diagnostics into problems that an author can act on.
import type { Program } from "assemblyscript";
import type { DiagnosticMessage } from "assemblyscript/asc";
import { MEMORY_SIZE, PROGRAM_MEMORY } from "../../assembly/abi.js";
import { withAdvice } from "./advice.js";
import type { Problem } from "./problems.js";
import { type Sources, sourceName } from "./sources.js";

/** Values of AssemblyScript's `DiagnosticCategory`. */
export const WARNING = 2;
export const ERROR = 3;

/** The compiler has added `.ts`, even to a name with an ending of its own. */
const missingName = (path: string) => sourceName(path.replace(/(?<=\.\w+)\.ts$/, ""));

/** Where the compiler speaks of pages or of its own names for files. */
function reword(message: string): string {
  if (/pages of (initial|maximum) memory/.test(message)) {
    return `The game's static data does not fit in its ${MEMORY_SIZE - PROGRAM_MEMORY} bytes of memory.`;
  }
  return message
    .replace(/^File '(?:~lib\/)?(.*?)' not found/, (_, name) => `File '${missingName(name)}' not found`)
    .replace(/~lib\/cartwheel\/sdk\/(?:[\w-]+\/)+/g, "");
}

/** The compiler gives the type `auto` to a variable whose value did not compile, and then faults each use of it. */
export function withoutEchoes(problems: Problem[]): Problem[] {
  const causes = problems.filter(({ message }) => !/type 'auto'/i.test(message));
  return causes.length > 0 ? causes : problems;
}

export function toProblem(diagnostic: DiagnosticMessage, sources: Pick<Sources, "textOf">, program?: Program): Problem {
  const { range } = diagnostic;
  const message = reword(diagnostic.message);
  const text = range && sources.textOf(range.source.normalizedPath);
  if (!range || text === null) return { message };
  const before = text.slice(0, range.start).split("\n");
  const indent = before[before.length - 1];
  const line = text.split(/\r?\n/)[before.length - 1];
  const marks = "^".repeat(Math.max(1, Math.min(range.end - range.start, line.length - indent.length)));
  return {
    message: withAdvice(message, { program, marked: text.slice(range.start, range.end) }),
    file: sourceName(range.source.normalizedPath),
    line: before.length,
    column: indent.length + 1,
    excerpt: `${line}\n${indent.replace(/[^\t]/g, " ")}${marks}`,
  };
}
