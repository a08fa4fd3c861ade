// Compares our lines with those of LLVM's `llvm-symbolizer`, at every instruction of a cartridge.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { readDwarf } from "../../host/symbols/dwarf/dwarf.js";
import { Section } from "../../host/wasm/format.js";
import { Instructions } from "../../host/wasm/instructions.js";
import { readModule } from "../../host/wasm/module.js";

export function instructionOffsets({ bytes, bodies }) {
  const offsets: number[] = [];
  for (const body of bodies) {
    for (const code = new Instructions(bytes, body.code); code.position < body.end; code.next())
      offsets.push(code.position);
  }
  return offsets;
}

/** For each address, its frames from the innermost, each `{ FileName, Line, Column }`. */
function symbolize(path, addresses) {
  const output = execFileSync("llvm-symbolizer", ["--obj", path, "--output-style=JSON", "--functions=none"], {
    input: addresses.map((address) => `0x${address.toString(16)}\n`).join(""),
    encoding: "utf8",
    maxBuffer: 2 ** 29,
    stdio: ["pipe", "pipe", "ignore"],
  });
  return output
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).Symbol);
}

const tidy = (path) => posix.normalize(path.replaceAll("\\", "/"));

/** We shorten the names of files, so a library's must end LLVM's path, and the project's must have the same in full. */
function isSame(files, source, { FileName, Line, Column }) {
  if (!source) return Line === 0;
  const { name, recordedPath } = files.get(source.file);
  const isSameFile = recordedPath
    ? tidy(recordedPath) === tidy(FileName)
    : `/${tidy(FileName)}`.endsWith(`/${tidy(name)}`);
  return isSameFile && source.line === Line && source.column === Column;
}

/** Undefined for a cartridge with no DWARF. It counts instructions: all, those with a line, and those of inlined code. */
export function compareLines(path) {
  const module = readModule(readFileSync(path));
  const warnings: string[] = [];
  const program = readDwarf(module, { warn: (message) => warnings.push(message) });
  if (!program) return undefined;
  const files = new Map(program.files.map((file) => [file.name, file]));
  const offsets = instructionOffsets(module);
  const { start } = module.sections.get(Section.code);
  const expected = symbolize(
    path,
    offsets.map((offset) => offset - start),
  );
  const result = { instructions: offsets.length, withLine: 0, inlined: 0, differences: [] as string[], warnings };
  offsets.forEach((offset, index) => {
    const theirs = expected[index];
    const ours = program.scopesAt(offset).map(({ site }) => site.source);
    if (theirs[0].Line > 0) result.withLine++;
    if (theirs.length > 1) result.inlined++;
    if (Math.max(ours.length, 1) === theirs.length && theirs.every((frame, at) => isSame(files, ours[at], frame)))
      return;
    const shown = (file, line, column) => `${file}:${line}:${column}`;
    const us = ours.map((source) => (source ? shown(source.file, source.line, source.column) : "none"));
    const them = theirs.map(({ FileName, Line, Column }) => shown(FileName, Line, Column));
    result.differences.push(`at 0x${(offset - start).toString(16)} we have [${us}], and LLVM has [${them}]`);
  });
  return result;
}
