// Turns a WebAssembly module into C with wabt's wasm2c, and patches that to suit a small chip.
import { readFile, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { type PatchSettings, patchSource } from "./patches.js";
import { inTemporaryFolder } from "./temporary.js";
import { runTool } from "./tools.js";

const WASM2C = createRequire(import.meta.url).resolve("wabt/bin/wasm2c");

export interface Translation extends PatchSettings {
  bytes: Uint8Array;
}

/** Returns wasm2c's own header and source. */
export function runWasm2c(name: string, bytes: Uint8Array): Promise<string[]> {
  return inTemporaryFolder(async (folder) => {
    await writeFile(join(folder, "module.wasm"), bytes);
    const flags = ["--enable-tail-call", "--enable-extended-const", "--no-debug-names", "-n", name, "-o", `${name}.c`];
    await runTool(process.execPath, [WASM2C, "module.wasm", ...flags], folder, "wasm2c cannot translate the cartridge");
    return Promise.all(["h", "c"].map((end) => readFile(join(folder, `${name}.${end}`), "utf8")));
  });
}

/** Returns the header and the source, by file name. */
export async function translate({ bytes, ...settings }: Translation): Promise<Record<string, string>> {
  const [header, source] = await runWasm2c(settings.name, bytes);
  return { [`${settings.name}.h`]: header, [`${settings.name}.c`]: patchSource(source, settings) };
}
