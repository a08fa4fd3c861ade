// Finds the code of a line or a function that someone named. Each function throws a `RangeError` that says why not.
import type { SourceFile } from "../../symbols/program.js";
import type { Analysis } from "../analysis.js";
import { bodiesIn, type LineNode, type Lines, type LineTree } from "../stepping/lines.js";

/** A line or a function. Inlining and generics may have made many copies of it. */
export interface FoundCode {
  lines: Lines;
  nodes: Set<LineNode>;
  trees: LineTree[];
}

function search(lines: Lines, trees: Iterable<LineTree>, test: (node: LineNode, tree: LineTree) => boolean): FoundCode {
  const found: FoundCode = { lines, nodes: new Set(), trees: [] };
  for (const tree of trees) {
    const before = found.nodes.size;
    for (const statement of new Set(tree.statements.values())) {
      for (let node: LineNode | undefined = statement; node; node = node.parent)
        if (test(node, tree)) found.nodes.add(node);
    }
    if (found.nodes.size > before) found.trees.push(tree);
  }
  return found;
}

/** A file may be named by the end of its path, or by a longer path than the debug information has. */
function findFile(files: SourceFile[], wanted: string): SourceFile {
  if (files.length === 0) throw new RangeError("the cartridge has no debug information, so it has no lines");
  const path = `/${wanted.replaceAll("\\", "/").replace(/^\.\//, "")}`;
  const inPath = files.filter(({ name }) => path.endsWith(`/${name}`)).sort((a, b) => b.name.length - a.name.length);
  const endings = files.filter(({ name }) => `/${name}`.endsWith(path));
  const own = endings.filter(({ library }) => !library);
  const [file, rival] = inPath.length > 0 ? [inPath[0]] : own.length > 0 ? own : endings;
  if (!file) throw new RangeError(`the cartridge has no code from ${wanted}`);
  if (rival && rival.name !== file.name) throw new RangeError(`${wanted} could be ${file.name} or ${rival.name}`);
  return file;
}

function linesIn(analysis: Analysis, wanted: string): (test: (line: number) => boolean) => FoundCode {
  const { debugInfo } = analysis;
  const { files } = debugInfo.program;
  const { name, library } = findFile(files, wanted);
  const lines = library ? analysis.libraryLines : analysis.lines;
  const trees = library
    ? bodiesIn(debugInfo, (file) => files[file]?.name === name).map((body) => lines.treeOf(body))
    : [...lines.trees.values()];
  return (test) =>
    search(lines, trees, ({ kind, site: { source } }) => kind === "line" && source?.file === name && test(source.line));
}

const numbersOf = ({ nodes }: FoundCode): number[] =>
  [...new Set([...nodes].map(({ site }) => site.source?.line ?? 0))].sort((a, b) => a - b);

/** In order. */
export const linesWithCode = (analysis: Analysis, file: string): number[] =>
  numbersOf(linesIn(analysis, file)((line) => line > 0));

/** That line, or else the next that has code. */
export function findLine(analysis: Analysis, file: string, wanted: number): FoundCode {
  if (!Number.isInteger(wanted) || wanted < 1) throw new RangeError(`${wanted} is not the number of a line`);
  const find = linesIn(analysis, file);
  const [next] = numbersOf(find((line) => line >= wanted));
  if (next === undefined) throw new RangeError(`${file} has no code on line ${wanted} or after it`);
  return find((line) => line === next);
}

/** A name without its type arguments and parameters, and with one separator whatever the language. */
function plainName(name: string): string {
  let plain = name.trim();
  for (let shorter = plain; ; plain = shorter) {
    shorter = plain.replace(/(?<=\w)<[^<>]*>|\([^()]*\)/g, "");
    if (shorter === plain) return `.${plain.replace(/::|#/g, ".")}`;
  }
}

/** `fly` finds `Bat::fly` and `Bat#fly`, unless a function has just that name. The game's own functions come first. */
export function findFunction(analysis: Analysis, wanted: string): FoundCode {
  const { debugInfo, lines, libraryLines } = analysis;
  const plain = plainName(wanted);
  const tests = [(name: string) => name === wanted.trim(), (name: string) => plainName(name).endsWith(plain)];
  for (const test of tests) {
    const found = search(lines, lines.trees.values(), ({ kind, site }) => kind === "function" && test(site.function));
    if (found.nodes.size > 0) return found;
  }
  // A library's function may have been inlined into any other.
  const trees = debugInfo.module.bodies.map((body) => libraryLines.treeOf(body));
  for (const test of tests) {
    const isWanted = ({ kind, site, parent }: LineNode, { index }: LineTree): boolean =>
      kind === "function" && (test(site.function) || (!parent && test(debugInfo.functionName(index))));
    const found = search(libraryLines, trees, isWanted);
    if (found.nodes.size > 0) return found;
  }
  throw new RangeError(`the cartridge has no function ${wanted}`);
}
