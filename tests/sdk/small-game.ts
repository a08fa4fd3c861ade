// Builds a game whose files a test has typed, with the real compiler.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type CompileOptions, compileGame } from "../../host/toolchain/compile.js";

/** Free memory in a game with no heap, where a test and its game can pass each other numbers. */
export const MAILBOX = 0xf000;

/** `files` maps each name to its text or bytes. */
export async function buildSmallGame(files: Record<string, string | Uint8Array>, options: CompileOptions = {}) {
  const folder = mkdtempSync(join(tmpdir(), "cartwheel-"));
  try {
    for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
    return await compileGame(folder, options);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The mailbox as `length` numbers. */
export const mailboxOf = (machine, length = 256) =>
  new Int32Array(machine.memory.buffer, machine.memory.byteOffset + MAILBOX, length);
