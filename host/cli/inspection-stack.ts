// Words the stack at a moment for a terminal: each function with its line, and the game's own with their variables.
import type { StackFrame } from "../inspect/answers.js";
import { describeSite } from "../inspect/crash.js";

const MAX_FRAMES = 24;
const MAX_VARIABLES = 12;

function frameLines({ site, variables }: StackFrame): string[] {
  const known = site.source?.library === false ? variables().filter(({ missing }) => missing !== "unset") : [];
  return [
    `  in ${describeSite(site)}`,
    ...known.slice(0, MAX_VARIABLES).map(({ name, summary }) => `      ${name} = ${summary}`),
    ...(known.length > MAX_VARIABLES ? [`      and ${known.length - MAX_VARIABLES} more`] : []),
  ];
}

/** Innermost first. A deep recursion is left out of the middle, where it says least. */
export function stackLines(stack: StackFrame[]): string[] {
  if (stack.length <= MAX_FRAMES) return stack.flatMap(frameLines);
  const shown = MAX_FRAMES / 3;
  return [
    ...stack.slice(0, shown).flatMap(frameLines),
    `  in ${stack.length - 2 * shown} more calls`,
    ...stack.slice(-shown).flatMap(frameLines),
  ];
}
