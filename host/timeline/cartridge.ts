// A cartridge as a timeline holds it: the file, what is known of its source, and the module that runs.
import { sameBytes } from "../arrays.js";
import { prepare } from "../wasm/prepare.js";
import type { Prepared } from "../wasm/prepared.js";

export interface CartridgeSource {
  /** For people, and for the names of exported files. */
  name?: string;
  bytes: Uint8Array;
  /** The text of its `.wasm.map`. Without it or DWARF, code is known by function name or index. */
  sourceMap?: string;
  /** The texts of the files that its DWARF names, by `SourceFile.name`. */
  sources?: Record<string, string>;
}

export interface Cartridge extends CartridgeSource {
  name: string;
  prepared: Prepared;
}

/** Throws a `CartError` for a file that cannot run. */
export const loadCartridge = ({ name = "cartridge", bytes, sourceMap, sources }: CartridgeSource): Cartridge => ({
  name,
  bytes,
  sourceMap,
  sources,
  prepared: prepare(bytes),
});

/** Whether the code and all that describes it are the same. */
export const isSameBuild = (a: CartridgeSource, b: CartridgeSource): boolean =>
  sameBytes(a.bytes, b.bytes) && a.sourceMap === b.sourceMap && JSON.stringify(a.sources) === JSON.stringify(b.sources);
