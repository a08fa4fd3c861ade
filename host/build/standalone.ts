// Builds the script of an exported page, which has 26,000 gzipped bytes to fit in. The code is plain text, since a
// Content Security Policy may forbid running what a page has unpacked. The cores are deflated, and the page inflates
// them: as arrays of numbers they would gzip a third larger.
import { readFile } from "node:fs/promises";
import zopfli from "@gfx/zopfli";
import type { Plugin } from "vite";
import { bundleScript } from "./bundle.js";

const CORES = ["video", "audio"];

/** Makes `#core/NAME` an element of the array `cores`, which the page passes in. It has no room for the SIMD build. */
const coresAsArguments: Plugin = {
  name: "cores-as-arguments",
  enforce: "pre",
  resolveId: (id) => (id.startsWith("#core/") ? `\0${id}` : undefined),
  load(id) {
    const index = CORES.findIndex((name) => id.startsWith(`\0#core/${name}`));
    return index < 0 ? undefined : `export default new Uint8Array(cores[${index}]);`;
  },
};

/** A machine takes only the raw instance from the loader, whose helpers for strings and arrays are a tenth of a page. */
const bareLoader: Plugin = {
  name: "bare-loader",
  enforce: "pre",
  resolveId: (id) => (id === "@assemblyscript/loader" ? "\0loader" : undefined),
  load: (id) =>
    id === "\0loader"
      ? "export const instantiate = async (...args) => ({ instance: await WebAssembly.instantiate(...args) });"
      : undefined,
};

async function deflateCore(name: string): Promise<string> {
  return Buffer.from(await zopfli.deflateAsync(await readFile(`dist/core/${name}.wasm`), {})).toString("base64");
}

/** `entry` is a file of host/player/. */
export async function buildStandalone(entry: string): Promise<string> {
  const code = await bundleScript(`host/player/${entry}.ts`, [coresAsArguments, bareLoader]);
  // Either of these would end the page's <script> early, or keep it from ending.
  if (/<\/script|<!--/i.test(code)) throw new Error("the player's code holds text that cannot stand in a <script>");
  const cores = await Promise.all(CORES.map(deflateCore));
  return `Promise.all(${JSON.stringify(cores)}.map(core=>
new Response(new Blob([Uint8Array.from(atob(core),c=>c.charCodeAt())]).stream()
.pipeThrough(new DecompressionStream("deflate-raw"))).arrayBuffer()))
.then(cores=>{${code}})`;
}
