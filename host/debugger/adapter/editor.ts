// The editor at the other end: how it counts lines and writes paths, and the events that it is sent.
import { fileURLToPath, pathToFileURL } from "node:url";
import type { DebugProtocol } from "@vscode/debugprotocol";

/** A game has one thread. */
export const THREAD_ID = 1;

export class Editor {
  /** What it said of itself in `initialize`. */
  traits: Partial<DebugProtocol.InitializeRequestArguments> = {};

  constructor(readonly send: (event: string, body?: object) => void) {}

  /** A line of the debugger's own in the editor's console. */
  say(text: string): void {
    this.send("output", { category: "console", output: `${text}\n` });
  }

  lineOut(line: number): number {
    return line - Number(this.traits.linesStartAt1 === false);
  }

  lineIn(line: number): number {
    return line + Number(this.traits.linesStartAt1 === false);
  }

  /** DWARF gives column 0 to code that has none. */
  columnOut(column: number): number {
    return Math.max(column, 1) - Number(this.traits.columnsStartAt1 === false);
  }

  pathOut(path: string): string {
    return this.traits.pathFormat === "uri" ? pathToFileURL(path).href : path;
  }

  pathIn(path: string): string {
    return /^file:\//i.test(path) ? fileURLToPath(path) : path;
  }
}
