// Runs the system's programs, and says which package has one that is missing.
import { exec, execFile } from "node:child_process";
import { promisify } from "node:util";
import { FirmwareError } from "./firmware-error.js";

const SHOWN_LINES = 20;

/** A program that a board needs, and Debian's package for it. */
export interface Tool {
  what: string;
  /** A program and plain arguments, which every system's shell reads alike. It succeeds when the tool is there. */
  probe: string;
  /** A further test, of what the probe printed. */
  accepts?(output: string): boolean;
  package: string;
}

export const MAKE: Tool = { what: "make", probe: "make --version", package: "make" };

/** What a probe printed, or nothing if it failed. */
export function outputOf(probe: string): Promise<string | undefined> {
  return promisify(exec)(probe).then(
    ({ stdout }) => stdout.trim(),
    () => undefined,
  );
}

export async function requireTools(tools: Tool[]): Promise<void> {
  const missing: Tool[] = [];
  for (const tool of tools) {
    const output = await outputOf(tool.probe);
    if (output === undefined || tool.accepts?.(output) === false) missing.push(tool);
  }
  if (missing.length === 0) return;
  const [what, packages] = [missing.map((tool) => tool.what), missing.map((tool) => tool.package)];
  throw new FirmwareError(
    `cannot find ${new Intl.ListFormat("en").format(what)}. On Debian or Ubuntu: apt-get install ${packages.join(" ")}`,
  );
}

/** Returns what the program printed. If it fails, the error is `failure` and the end of its complaints. */
export async function runTool(program: string, args: string[], folder: string, failure: string): Promise<string> {
  try {
    return (await promisify(execFile)(program, args, { cwd: folder, maxBuffer: 2 ** 30 })).stdout;
  } catch (error) {
    const { stderr, message } = error as Error & { stderr?: string };
    throw new FirmwareError(`${failure}:\n${(stderr || message).trimEnd().split("\n").slice(-SHOWN_LINES).join("\n")}`);
  }
}
