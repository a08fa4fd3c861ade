// The entry point of an exported page. Its cartridge was prepared at export, so it carries no wasm reader.
import { instantiate } from "../machine/instantiate.js";
import type { Prepared } from "../wasm/prepared.js";
import { unpack } from "./bytes.js";
import { startPlayer } from "./player.js";

/** The content of the page's `<script id="cartridge">`. `module` is the prepared bytes, gzipped, in base64. */
export type PackedCartridge = Omit<Prepared, "bytes"> & { name: string; module: string };

const packed: PackedCartridge = JSON.parse(document.getElementById("cartridge")?.textContent ?? "");

unpack(packed.module).then((bytes) =>
  startPlayer(
    document.body,
    { ...packed, boot: (options) => instantiate({ ...packed, bytes }, options) },
    { signal: new AbortController().signal, warnings: packed.warnings },
  ),
);
