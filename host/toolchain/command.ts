// Runs the build command of another toolchain, and finds the errors in what it prints.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { distinct, type Problem } from "./problems.js";

/** How much of the end of the output is kept, in characters. */
const MAX_OUTPUT = 2 ** 20;
const MAX_LINE_LENGTH = 500;
const MAX_PROBLEMS = 20;
const MAX_EXCERPT_LINES = 30;
/** A compiler's background server can hold the pipes open for ever, so they get only this long after the exit. */
const LAST_OUTPUT_MILLISECONDS = 200;

/** As clang, GCC and Zig write it. */
const LOCATED_ERROR = /^(.+?):(\d+):(\d+): (?:fatal )?error: (.*)/;
/** Rust gives the place on the next line. */
const RUST_ERROR = /^error(?:\[\w+\])?: (.*)/;
const RUST_PLACE = /^ *--> (.+):(\d+):(\d+)$/;
/** The lines that quote source or add a note begin with a space or a line number. */
const CONTINUATION = /^(\s|\d+ +\||\.\.\.|help: |note: |.+:\d+:\d+: note: )/;

function errorAt(lines: string[], index: number): Problem | undefined {
  const [, rustMessage] = RUST_ERROR.exec(lines[index]) ?? [];
  const [found, file, line, column, message = rustMessage] =
    (rustMessage ? RUST_PLACE.exec(lines[index + 1] ?? "") : LOCATED_ERROR.exec(lines[index])) ?? [];
  if (!found) return undefined;
  const first = index + (rustMessage ? 2 : 1);
  const following = lines.slice(first, first + MAX_EXCERPT_LINES);
  // Zig and older clangs quote the line as it is, so the mark beneath is all that tells it.
  const end = following.findIndex((text, at) => !CONTINUATION.test(text) && !/^ *~*\^/.test(following[at + 1] ?? ""));
  const excerpt = following.slice(0, end < 0 ? undefined : end).join("\n");
  return { message, file, line: Number(line), column: Number(column), excerpt };
}

/** The errors that have a place in the source, or else `failure` with the end of the output. */
function problemsIn(output: string, failure: string): Problem[] {
  const lines = stripVTControlCharacters(output)
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => line.slice(0, MAX_LINE_LENGTH));
  const errors = distinct(lines.flatMap((_, index) => errorAt(lines, index) ?? [])).slice(0, MAX_PROBLEMS);
  return errors.length > 0 ? errors : [{ message: failure, excerpt: lines.slice(-MAX_EXCERPT_LINES).join("\n") }];
}

/** Runs it in the system's shell, in the current folder. It has succeeded if there are no problems. */
export async function runCommand(command: string, onOutput: (text: string) => void): Promise<Problem[]> {
  const child = spawn(command, { shell: true, stdio: ["ignore", "pipe", "pipe"] });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text: string) => {
      output = (output + text).slice(-MAX_OUTPUT);
      onOutput(text);
    });
  }
  const closed = new Promise((resolve) => child.on("close", resolve));
  try {
    const [status, signal] = await once(child, "exit");
    await Promise.race([closed, setTimeout(LAST_OUTPUT_MILLISECONDS)]);
    if (status === 0) return [];
    return problemsIn(output, `the command ${signal ? `was ended by ${signal}` : `exited with status ${status}`}`);
  } catch (error) {
    return [{ message: `the command could not be started: ${(error as Error).message}` }];
  }
}
