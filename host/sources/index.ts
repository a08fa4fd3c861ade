// `cartwheel/timeline` as Node imports it: all that a browser gets, and a way to read a cartridge with its sources.
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { readSources } from "./sources.js";

export * from "../inspect/index.js";

/** Reads a cartridge for `openTimeline`, with the source map beside it or the project's files that its DWARF names. */
export async function readGame(
  cartridge: string | URL,
): Promise<{ bytes: Uint8Array; sourceMap?: string; sources?: Record<string, string> }> {
  const path = cartridge instanceof URL ? fileURLToPath(cartridge) : cartridge;
  const bytes = await readFile(path);
  const sourceMap = await readFile(`${path}.map`, "utf8").catch(() => undefined);
  return { bytes, sourceMap, sources: await readSources(path, bytes) };
}
