// Makes the files of an exported site. Every address in them is relative, so the folder works under any path.
import { PNG } from "pngjs";
import { SCREEN_SIZE } from "../../assembly/abi.js";
import { paletteOf, pixelAt } from "../machine/picture.js";
import type { Prepared } from "../wasm/prepared.js";
import { BACKGROUND, exportPage, type PageMarkup, readPlayer, readScript } from "./page.js";

/** The sizes that a browser wants before it offers to install a site. */
const ICON_SIZES = [192, 512];

const iconName = (size: number) => `icon-${size}.png`;

/** The player is a file of its own, since a strict Content Security Policy forbids a script inside the page. */
const APP_SCRIPT = "cartwheel-app.js";

/**
 * Some hosts serve a folder's page at an address with no final slash, where every relative address misses the folder
 * and no service worker of the folder reaches. This has to be inline, as no file can be found until it has run. It
 * does not reload after a redirect, since a host that strips the slash would do so for ever.
 */
const ADD_FINAL_SLASH = `if (!/\\/(index)?$|\\.html?$/.test(location.pathname)) {
  history.replaceState(null, "", location.href.replace(/[?#]|$/, "/$&"));
  if (!performance.getEntriesByType("navigation")[0].redirectCount) location.reload();
}`;

/**
 * Raise the number when the app gains a file. A browser installs a worker from a new address at once, and otherwise
 * may go on for a while with that of an earlier export, which keeps the new page but not the new file.
 */
const REGISTER_WORKER = 'navigator.serviceWorker?.register("service-worker.js?layout=2").catch(console.warn);';

const MARKUP: PageMarkup = {
  head: `<script>${ADD_FINAL_SLASH}</script>
<link rel="manifest" href="manifest.webmanifest">
<link rel="icon" href="${iconName(192)}">
<link rel="apple-touch-icon" href="${iconName(192)}">`,
  script: `<script src="${APP_SCRIPT}"></script>`,
};

/** It asks the network first, so that a new export is played at the next visit, and falls back on its copy. */
const serviceWorker = (files: string[]) => `const CACHE = "cartwheel " + registration.scope;
const FILES = ${JSON.stringify(files)}.map((file) => new URL(file, location).href);
const PATIENCE_MS = 3000;

addEventListener("install", (event) => {
  skipWaiting();
  const requests = FILES.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
});

addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const file = event.request.url.replace(/[?#].*/, "").replace(/\\/$/, "/index.html");
  if (event.request.method === "GET" && FILES.includes(file)) event.respondWith(freshOrKept(event, file));
});

async function freshOrKept(event, file) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(file);
  const fresh = fetch(file, { cache: "no-cache" }).then(async (response) => {
    if (!response.ok) return kept ?? response;
    await cache.put(file, response.clone()).catch(console.warn);
    return response;
  });
  event.waitUntil(fresh.catch(() => {}));
  const late = new Promise((resolve) => kept && setTimeout(resolve, PATIENCE_MS, kept));
  const response = await Promise.race([fresh, late]).catch(() => kept ?? Response.error());
  // Some hosts redirect index.html to its folder, and a browser will not navigate to a redirected response.
  return response.redirected ? new Response(response.body, response) : response;
}
`;

/** The game's picture at a whole scale, with its edge pixels drawn out to fill the square. */
function icon(cover: Uint8Array, size: number): Uint8Array {
  const scale = Math.floor(size / SCREEN_SIZE);
  const margin = (size - scale * SCREEN_SIZE) / 2;
  const onScreen = (at: number) => Math.max(0, Math.min(SCREEN_SIZE - 1, Math.floor((at - margin) / scale)));
  const palette = paletteOf(cover);
  const png = new PNG({ width: size, height: size });
  for (let i = 0; i < size * size; i++) {
    const colour = palette[pixelAt(cover, onScreen(i % size), onScreen(Math.floor(i / size)))];
    png.data.writeUInt32BE(colour * 256 + 255, 4 * i);
  }
  return PNG.sync.write(png);
}

/** Returns each file's content by its name. `cover` is a machine's memory, whose picture becomes the icon. */
export async function exportSite(
  title: string,
  original: Uint8Array,
  prepared: Prepared,
  cover: Uint8Array,
  relay?: string,
): Promise<Record<string, string | Uint8Array>> {
  const manifest = {
    name: title,
    short_name: title,
    start_url: "./",
    scope: "./",
    display: "fullscreen",
    background_color: BACKGROUND,
    theme_color: BACKGROUND,
    icons: ICON_SIZES.map((size) => ({ src: iconName(size), sizes: `${size}x${size}`, type: "image/png" })),
  };
  const app = {
    "index.html": await exportPage(title, prepared, relay, MARKUP),
    [APP_SCRIPT]: `${REGISTER_WORKER}\n${await readPlayer(relay)}`,
    "manifest.webmanifest": `${JSON.stringify(manifest, null, 2)}\n`,
    ...Object.fromEntries(ICON_SIZES.map((size) => [iconName(size), icon(cover, size)])),
  };
  return {
    ...app,
    "service-worker.js": serviceWorker(Object.keys(app)),
    // The app needs neither of these. They let other pages embed the game.
    "cart.wasm": original,
    "cartwheel-player.js": await readScript("cartwheel-player"),
  };
}
