// Tells the two kinds of folder that `build` takes apart, without loading the compiler.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const ASCONFIG = "asconfig.json";

/** A game on the SDK has an index.ts. A WASM-4 project has an asconfig.json, which may name such a file as its entry. */
export function projectKind(folder: string): "sdk" | "wasm4" | undefined {
  const [index, config] = [join(folder, "index.ts"), join(folder, ASCONFIG)];
  if (!existsSync(config)) return existsSync(index) ? "sdk" : undefined;
  if (!existsSync(index)) return "wasm4";
  const text = readFileSync(config, "utf8");
  return /"(\.\/)?index(\.ts)?"/.test(text) && text.includes('"importMemory"') ? "wasm4" : "sdk";
}

/** Whether a source is WASM-4's own wasm4.ts, which a project holds a copy of. It counts as a library. */
export const isBindings = (source: string): boolean => /(^|\/)wasm4\.ts$/.test(source);
