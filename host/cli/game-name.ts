// What a game is called. WASM-4's templates, and our own builds, call every cartridge cart.wasm.
import { readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { BUILD_FOLDER } from "../sources/project.js";

/** What a template calls its package, and what `new` does when a folder's name has no Latin letter. */
const PLACEHOLDER = /^(cart|game|)$/;

function packageName(folder: string): string {
  try {
    const { name } = JSON.parse(new TextDecoder().decode(readFileSync(join(folder, "package.json"))));
    return name.replace(/.*[\\/]/, "").trim();
  } catch {
    return "";
  }
}

/** The name in the folder's package.json, without a scope, or else the folder's own. */
export function nameOfProject(folder: string): string {
  const name = packageName(folder);
  return PLACEHOLDER.test(name) ? basename(resolve(folder)) || "cart" : name;
}

/** The file's name without `.wasm`, or for a cart.wasm the name of the project that built it. */
export function nameOfCartridge(path: string): string {
  if (!/^cart\.wasm$/i.test(basename(path))) return basename(path, ".wasm");
  let folder = dirname(resolve(path));
  while (BUILD_FOLDER.test(basename(folder)) && !packageName(folder)) folder = dirname(folder);
  return nameOfProject(folder);
}
