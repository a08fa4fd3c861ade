// Runs a music importer as the build does, on a file that a test holds in memory.
import { AssetFile } from "../../host/toolchain/assets/files.js";
import { importerFor } from "../../host/toolchain/assets/index.js";

/** The module's code, and the build's warnings. It throws the build's error. */
export function importFile(name: string, content: string | Uint8Array) {
  const warnings: string[] = [];
  const file = new AssetFile(name, Buffer.from(content), undefined);
  const { code } = importerFor(name)(file, { warn: (message) => warnings.push(message) });
  return { code, warnings, size: code.split(",").length - 1 };
}
