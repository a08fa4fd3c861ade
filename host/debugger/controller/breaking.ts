// Sets breakpoints as the user asks for them, and keeps them in their places through a rebuild.
import type { Watch } from "../../inspect/answers.js";
import { type Inspector, inspectorOf } from "../../inspect/inspector.js";
import type { ListedBreakpoint } from "./breakpoints.js";
import type { Parts } from "./parts.js";
import { movedLine } from "./same-line.js";
import type { SourceLine, Watched } from "./view.js";
import { findGlobal, isSameWatch } from "./watching.js";

/** The line on which a breakpoint takes effect, if it has one. */
export function lineOf(inspector: Inspector, breakpoint: ListedBreakpoint): SourceLine | undefined {
  return inspector.place(breakpoint).site?.source ?? ("file" in breakpoint ? breakpoint : undefined);
}

/** Those that take effect where a breakpoint on this line would, or else a new one. It says why if there can be none. */
function findOrAdd({ timeline, breakpoints, notices }: Parts, wanted: SourceLine) {
  const inspector = inspectorOf(timeline);
  const { site, problem = "it has no code" } = inspector.place(wanted);
  const { file, line } = site?.source ?? wanted;
  const found = breakpoints.all.filter((breakpoint) => {
    const at = lineOf(inspector, breakpoint);
    return at?.file === file && at.line === line;
  });
  if (found.length > 0) return { found };
  if (site) return { found, added: breakpoints.add({ file, line }) };
  notices.say(problem);
  return { found };
}

export function toggleBreakpoint(parts: Parts, at: SourceLine): void {
  const { found } = findOrAdd(parts, at);
  if (found.length > 0) parts.breakpoints.replace((breakpoint) => found.includes(breakpoint), []);
}

/** Sets one on the line if it has none. */
export function breakpointAt(parts: Parts, at: SourceLine): ListedBreakpoint | undefined {
  const { found, added } = findOrAdd(parts, at);
  return added ?? found[0];
}

/** `text` is a function, `FILE:LINE`, or a line of `shownFile`. Returns why it could not be set, if it could not. */
export function addBreakpoint({ timeline, breakpoints }: Parts, text: string, shownFile = ""): string | undefined {
  const [isLine, file = shownFile, line] = /^(?:(.+):)?(\d+)$/.exec(text.trim()) ?? [];
  const wanted = isLine ? { file, line: Number(line) } : { function: text.trim() };
  const { site, problem } = inspectorOf(timeline).place(wanted);
  if (problem) return problem;
  breakpoints.add(isLine && site?.source ? { file: site.source.file, line: site.source.line } : wanted);
  return undefined;
}

export const writeBreakpointOn = ({ breakpoints }: Parts, target?: Watch): ListedBreakpoint | undefined =>
  breakpoints.all.find(
    (breakpoint) => "write" in breakpoint && !breakpoint.isLost && isSameWatch(breakpoint.write, target),
  );

export function toggleWriteBreakpoint(parts: Parts, { target, expression }: Watched): void {
  const known = writeBreakpointOn(parts, target);
  if (known) parts.breakpoints.remove(known.id);
  else if (target) parts.breakpoints.add({ write: target, expression });
}

/** A new build has moved its variables, so each breakpoint on one looks it up among the globals. */
export async function findWritesAgain(parts: Parts): Promise<void> {
  const { timeline, breakpoints } = parts;
  const { cartridge } = timeline;
  await Promise.all(
    breakpoints.all.map(async ({ id, expression }) => {
      if (expression === undefined) return;
      breakpoints.change(id, { isLost: true });
      const write = await findGlobal(parts, expression);
      if (write && timeline.cartridge === cartridge) breakpoints.change(id, { write, isLost: false });
    }),
  );
}

/** Each breakpoint on a line follows that line to where it is in the new build's source. */
export function moveLineBreakpoints({ timeline, breakpoints }: Parts, old: Inspector): void {
  const rebuilt = inspectorOf(timeline);
  for (const breakpoint of breakpoints.all) {
    if (!("file" in breakpoint) || breakpoint.isEditors) continue;
    const { id, file } = breakpoint;
    const line = movedLine(old.sourceText(file), rebuilt.sourceText(file), breakpoint.line);
    if (line !== breakpoint.line) breakpoints.change(id, { line });
  }
}
