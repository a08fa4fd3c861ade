// Runs the built `cartwheel` command as a user would.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BIN = join(ROOT, "dist/host/cli/main.js");

/** Returns `{ status, stdout, stderr }`. */
export const cartwheel = (args, options = {}) =>
  spawnSync(process.execPath, [BIN, ...args], { encoding: "utf8", maxBuffer: 1 << 28, ...options });

/** A new folder that is removed after the calling file or suite. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "cartwheel-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
