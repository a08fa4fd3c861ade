// Bundles the pages and the player's scripts to dist/pages/, so that no command has to bundle when it runs.
import { writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { bundle, bundleScript } from "./bundle.js";
import { buildStandalone } from "./standalone.js";

/** Folders of host/ that hold an index.html. */
const PAGES = ["player", "debugger"];

export async function buildPages(): Promise<void> {
  for (const page of PAGES) await bundle(`host/${page}`, { outDir: resolve(`dist/pages/${page}`), emptyOutDir: true });
  await writeFile("dist/pages/cartwheel-player.js", await bundleScript("host/player/element.ts"));
  for (const entry of ["standalone", "standalone-netplay"]) {
    await writeFile(`dist/pages/${entry}.js`, await buildStandalone(entry));
  }
}
