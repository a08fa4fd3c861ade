// The routes that hand cartridges, their source maps and their sources to a page.
import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { readSources } from "../sources/sources.js";
import { type Route, respondWith } from "./server.js";

/**
 * `/carts.json` lists `{ name, url }` for each cartridge, and its source map is at that URL with `.map` added.
 * With `.sources` it is the texts of the files that its DWARF names. Files are read at each request, so reloading the
 * page picks up a new build.
 */
export function cartridgeRoutes(cartridges: { name: string; path: string }[]): Record<string, Route> {
  const routes: Record<string, Route> = {};
  const list = cartridges.map(({ name, path }, index) => {
    // The index keeps apart files of one name from different folders.
    // A cart.wasm is listed by its game's name, and also answers to its own.
    for (const route of [name, basename(path, ".wasm")].map((each) => `/carts/${index}/${each}.wasm`)) {
      routes[route] = respondWith("application/wasm", () => readFile(path));
      routes[`${route}.map`] = respondWith("application/json", () => readFile(`${path}.map`).catch(() => undefined));
      routes[`${route}.sources`] = respondWith("application/json", async () =>
        JSON.stringify(await readSources(path, await readFile(path))),
      );
    }
    return { name, url: `carts/${index}/${encodeURIComponent(name)}.wasm` };
  });
  routes["/carts.json"] = respondWith("application/json", () => JSON.stringify(list));
  return routes;
}
