// WASM-4's own AssemblyScript template as a project, and the compiler that its `npm run build` runs.
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const packaged = (path) => fileURLToPath(new URL(`../../node_modules/${path}`, import.meta.url));

/** Node's arguments for a release build, in the project's folder. Without the flag, `asc` starts a second Node with it. */
export const ASC_RELEASE = ["--enable-source-maps", packaged("assemblyscript/bin/asc.js"), "--target", "release"];

/** Copies the template to `folder`, with `main` as its src/main.ts if that is given. */
export function makeProject(folder, main) {
  cpSync(packaged("wasm4/assets/templates/assemblyscript"), folder, { recursive: true });
  if (main !== undefined) writeFileSync(join(folder, "src/main.ts"), main);
  return folder;
}
