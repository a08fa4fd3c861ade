// Packs the demangler's wasm as a script that any host can import. symbols/demangle.ts unpacks it.
import { readFile, writeFile } from "node:fs/promises";
import { deflateRawSync } from "node:zlib";

export async function buildDemangler(): Promise<void> {
  const bytes = await readFile(new URL(import.meta.resolve("gecko-profiler-demangle/index_bg.wasm")));
  await writeFile("dist/demangler.js", `export default "${deflateRawSync(bytes).toString("base64")}";\n`);
}
