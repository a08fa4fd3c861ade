// The cartridge inside an exported page. It was prepared at export, so the page carries no wasm reader.
import { instantiate } from "../machine/instantiate.js";
import type { Prepared } from "../wasm/prepared.js";
import { unpack } from "./bytes.js";
import type { PlayableGame } from "./session.js";

/** The content of the page's `<script id="cartridge">`. `module` is the prepared bytes, gzipped, in base64. */
export type PackedCartridge = Omit<Prepared, "bytes"> & { name: string; module: string; relay?: string };

export async function unpackGame(): Promise<PackedCartridge & Prepared & PlayableGame> {
  const packed: PackedCartridge = JSON.parse(document.getElementById("cartridge")?.textContent ?? "");
  const prepared = { ...packed, bytes: await unpack(packed.module) };
  return { ...prepared, boot: (options) => instantiate(prepared, options) };
}
