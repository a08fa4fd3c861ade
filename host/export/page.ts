// Turns a prepared cartridge into files for the web. This file makes the page, and site.ts an app around it.
//
// `exportPage(title, prepared)` returns the text of one HTML file that plays with no network: the player that the
// build bundled (player/standalone.ts), and the cartridge as JSON. Before the cartridge it is at most 26,000 bytes
// gzipped, so it has no wasm reader, debugger or GIF encoder. Any title is safe in it. Given the address of a relay, it
// has the larger player that can invite (player/standalone-netplay.ts).
//
// Nothing here writes a file or runs the game. The caller tries the cartridge first, and decides where the text goes.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { PACKAGE_ROOT } from "../package-root.js";
import type { PackedCartridge } from "../player/packed.js";
import type { Prepared } from "../wasm/prepared.js";

export const BACKGROUND = "#16131f";

export const escapeHtml = (text: string): string =>
  text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

/** One of the scripts that the build has bundled. */
export function readScript(name: "standalone" | "standalone-netplay" | "cartwheel-player"): Promise<string> {
  return readFile(join(PACKAGE_ROOT, `dist/pages/${name}.js`), "utf8");
}

export const readPlayer = (relay?: string): Promise<string> => readScript(relay ? "standalone-netplay" : "standalone");

/** The markup that differs between a page on its own and a site's. */
export interface PageMarkup {
  head: string;
  script: string;
}

async function selfContained(relay?: string): Promise<PageMarkup> {
  // The empty icon keeps a browser from asking the network for one.
  return { head: '<link rel="icon" href="data:,">', script: `<script>${await readPlayer(relay)}</script>` };
}

export async function exportPage(
  title: string,
  prepared: Prepared,
  relay?: string,
  markup?: PageMarkup,
): Promise<string> {
  const { head, script } = markup ?? (await selfContained(relay));
  const { bytes, ...rest } = prepared;
  const packed: PackedCartridge = {
    ...rest,
    name: title,
    relay,
    module: gzipSync(bytes, { level: 9 }).toString("base64"),
  };
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1,viewport-fit=cover">
<meta name="theme-color" content="${BACKGROUND}">
<meta name="color-scheme" content="dark">
<title>${escapeHtml(title)}</title>
${head}
<body>
<noscript>This game needs JavaScript.</noscript>
<script type="application/json" id="cartridge">${JSON.stringify(packed).replaceAll("<", "\\u003c")}</script>
${script}
</html>
`;
}
