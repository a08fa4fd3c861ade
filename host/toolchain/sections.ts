// The custom sections that a build adds to a cartridge. Every runtime passes over them.
import { readModule } from "../wasm/module.js";

/** Holds the id that names a game across its builds. */
export const ID_SECTION = "cartwheel.id";
/** Is empty, and marks a build that is not meant to be shipped. */
export const DEBUG_SECTION = "cartwheel.debug";

/** Appends a section of under 128 bytes. Coming last, it moves nothing that the source map points at. */
export function withSection(bytes: Uint8Array, name: string, text: string): Uint8Array {
  const size = 1 + name.length + Buffer.byteLength(text);
  return Buffer.concat([bytes, Buffer.of(0, size, name.length), Buffer.from(name + text)]);
}

/** The first release did not mark its debug builds, but only they have both an id and an import of `abort`. */
export function isDebugBuild(bytes: Uint8Array<ArrayBuffer>): boolean {
  const { customSections, functionImports } = readModule(bytes);
  const aborts = functionImports.some(({ name }) => name === "abort");
  return customSections.has(DEBUG_SECTION) || (aborts && customSections.has(ID_SECTION));
}
