// Makes the one HTML file of an exported game: the bundled player, and the cartridge already prepared.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { PACKAGE_ROOT } from "../package-root.js";
import type { PackedCartridge } from "../player/standalone.js";
import type { Prepared } from "../wasm/prepared.js";

export const BACKGROUND = "#16131f";

const escapeHtml = (text: string) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

/** One of the scripts that the build has bundled. */
export function readScript(name: "standalone" | "cartwheel-player"): Promise<string> {
  return readFile(join(PACKAGE_ROOT, `dist/pages/${name}.js`), "utf8");
}

/** `head` is markup to add. The empty icon keeps a browser from asking the network for one. */
export async function exportPage(
  title: string,
  prepared: Prepared,
  head = '<link rel="icon" href="data:,">',
): Promise<string> {
  const { bytes, ...rest } = prepared;
  const packed: PackedCartridge = { ...rest, name: title, module: gzipSync(bytes, { level: 9 }).toString("base64") };
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1,viewport-fit=cover">
<meta name="theme-color" content="${BACKGROUND}">
<title>${escapeHtml(title)}</title>
${head}
<body style="background:${BACKGROUND}">
<noscript style="color:#fff">This game needs JavaScript.</noscript>
<script type="application/json" id="cartridge">${JSON.stringify(packed).replaceAll("<", "\\u003c")}</script>
<script>${await readScript("standalone")}</script>
</html>
`;
}
