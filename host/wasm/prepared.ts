// What `prepare` hands to a host. This file has no code, so an exported page can use it without the wasm reader.

export type ValueType = "i32" | "i64" | "f32" | "f64" | "v128";

/** One of the cartridge's own mutable globals. */
export interface SavedGlobal {
  /** Its index in the original cartridge. */
  index: number;
  type: ValueType;
  /** Where its little-endian bytes lie among the saved globals. */
  offset: number;
}

/**
 * A cartridge made ready to run. All but `bytes` is plain JSON. The module imports from `env` only, each function
 * with its standard type, and has the exports of `PreparedExports`.
 */
export interface Prepared {
  bytes: Uint8Array<ArrayBuffer>;
  /** The SHA-256 of the original cartridge, in hexadecimal. */
  hash: string;
  /** The text of the custom section `cartwheel.id`, which names a game across its builds. */
  id?: string;
  globals: SavedGlobal[];
  /** The size in bytes of all of `globals`. */
  globalsSize: number;
  /** Why a snapshot cannot hold this cartridge's state, if it cannot. */
  snapshotRefusal?: string;
  warnings: string[];
}

export interface PreparedExports {
  /** Runs the start section, `_start`, `_initialize` and `start`. Returns the fuel that is left. */
  boot(fuel: number): number;
  /** Runs the cartridge's `update`. Returns the fuel that is left. */
  update(fuel: number): number;
  /** The fuel that is left. It is negative after a trap that came from running out. */
  fuelLeft(): number;
  /** For a cartridge with a memory of its own: that memory, which the two functions below then use. */
  ownMemory?: WebAssembly.Memory;
  /** Writes the globals over the first `globalsSize` bytes of memory, which the host must put back. */
  saveGlobals(): void;
  /** Reads the globals from the first `globalsSize` bytes of memory. */
  loadGlobals(): void;
}
