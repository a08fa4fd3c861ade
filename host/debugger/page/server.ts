// Asks the server of `debug` or `dev` for what it has. served.ts lists the routes.

import type { CartridgeSource } from "../../timeline/cartridge.js";
import { Refusal } from "../controller/notices.js";
import type { Served } from "../served.js";

/** Undefined if the server has nothing there. */
async function get(path: string): Promise<Response | undefined> {
  const response = await fetch(path).catch(() => {
    throw new Refusal("the cartwheel command has stopped: start it again");
  });
  if (!response.ok) throw new Refusal(`the cartwheel command cannot read ${path}: has the file been moved?`);
  return response.status === 204 ? undefined : response;
}

const bytesAt = async (path: string) => new Uint8Array((await (await get(path))?.arrayBuffer()) ?? new ArrayBuffer(0));

export const fetchServed = async (): Promise<Served> => (await get("build.json"))?.json();

export async function fetchCartridge(name?: string): Promise<CartridgeSource> {
  const [bytes, map, texts] = await Promise.all([bytesAt("cart.wasm"), get("cart.wasm.map"), get("cart.wasm.sources")]);
  return { name, bytes, sourceMap: await map?.text(), sources: await texts?.json() };
}

/** Empty if the command was given none. */
export const fetchReplay = (): Promise<Uint8Array> => bytesAt("start.replay");
