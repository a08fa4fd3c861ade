// Turns the blocks that a search reached into functions and lines.
import { lastWhere } from "../arrays.js";
import type { DebugInfo } from "../symbols/debug-info.js";
import type { Block } from "./blocks.js";

export interface Share {
  reached: number;
  total: number;
}

export interface FunctionCoverage {
  name: string;
  /** Its first line with code. Both are missing for a cartridge with no debug information. */
  file?: string;
  line?: number;
  /** Of its first instruction in the cartridge. */
  offset: number;
  isReached: boolean;
}

export interface FileCoverage {
  name: string;
  text?: string;
  /** For each line that has code, in order: whether any of that code ran. */
  lines: Map<number, boolean>;
}

/** Where there is debug information, `functions` and `files` are the game's own, and leave out its libraries. */
export interface Coverage {
  instructions: Share;
  functions: FunctionCoverage[];
  files: FileCoverage[];
}

const shareOf = (flags: boolean[]): Share => ({ reached: flags.filter(Boolean).length, total: flags.length });

export const functionShare = ({ functions }: Coverage): Share => shareOf(functions.map(({ isReached }) => isReached));

export const lineShare = (files: FileCoverage[]): Share => shareOf(files.flatMap(({ lines }) => [...lines.values()]));

/** It rounds down, so that 100% means all. */
export const percentOf = ({ reached, total }: Share): string => `${total ? Math.floor((100 * reached) / total) : 100}%`;

export function instructionShare(blocks: Block[], hasReached: (block: number) => boolean): Share {
  const share = { reached: 0, total: 0 };
  for (const [index, { instructions }] of blocks.entries()) {
    share.total += instructions;
    if (hasReached(index)) share.reached += instructions;
  }
  return share;
}

/** The lines that never ran, as ranges that no line which ran interrupts. */
export function missedRanges({ lines }: FileCoverage): [first: number, last: number][] {
  const ranges: [number, number][] = [];
  let isOpen = false;
  for (const [line, isReached] of lines) {
    if (!isReached && isOpen) ranges[ranges.length - 1][1] = line;
    else if (!isReached) ranges.push([line, line]);
    isOpen = !isReached;
  }
  return ranges;
}

function sourceCoverage(
  debugInfo: DebugInfo,
  blocks: Block[],
  hasReached: (block: number) => boolean,
): Omit<Coverage, "instructions"> {
  const linesByFile = new Map<string, Map<number, boolean>>();
  const functions = new Map<string, Required<FunctionCoverage>>();
  for (const { offset } of debugInfo.program.statements()) {
    // A statement may begin with an instruction that does nothing, and so lies just before its block.
    const block = lastWhere(blocks, ({ end }) => end <= offset) + 1;
    if (!blocks[block] || blocks[block].body.start > offset) continue;
    const isReached = hasReached(block);
    // An inlined function's statement also counts for the line that calls it.
    for (const { site } of debugInfo.scopesAt(offset)) {
      if (!site.source || site.source.library) continue;
      const { file, line } = site.source;
      const lines = linesByFile.get(file) ?? new Map<number, boolean>();
      linesByFile.set(file, lines.set(line, lines.get(line) || isReached));
      const key = `${file}\n${site.function}`;
      const known = functions.get(key) ?? { name: site.function, file, line, offset, isReached };
      functions.set(key, { ...known, line: Math.min(known.line, line), isReached: known.isReached || isReached });
    }
  }
  const files = [...linesByFile.keys()].sort().map((name) => ({
    name,
    text: debugInfo.sourceText(name),
    lines: new Map([...(linesByFile.get(name) ?? [])].sort(([a], [b]) => a - b)),
  }));
  const byLine = [...functions.values()].sort((a, b) => a.line - b.line);
  return { files, functions: files.flatMap(({ name }) => byLine.filter(({ file }) => file === name)) };
}

export function coverageOf(debugInfo: DebugInfo, blocks: Block[], hasReached: (block: number) => boolean): Coverage {
  const instructions = instructionShare(blocks, hasReached);
  const source = sourceCoverage(debugInfo, blocks, hasReached);
  if (source.files.length > 0) return { instructions, ...source };
  const functions = blocks.flatMap(({ body }, index) =>
    blocks[index - 1]?.body === body
      ? []
      : { name: debugInfo.functionName(body.index), offset: body.code, isReached: hasReached(index) },
  );
  return { instructions, functions, files: [] };
}
