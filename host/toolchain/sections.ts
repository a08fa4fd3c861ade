// The custom sections that a build adds to a cartridge. Every runtime passes over them.

/** Holds the id that names a game across its builds. */
export const ID_SECTION = "cartwheel.id";
/** Is empty, and marks a build that is not meant to be shipped. */
export const DEBUG_SECTION = "cartwheel.debug";

/** Appends a section of under 128 bytes. Coming last, it moves nothing that the source map points at. */
export function withSection(bytes: Uint8Array, name: string, text: string): Uint8Array {
  const size = 1 + name.length + Buffer.byteLength(text);
  return Buffer.concat([bytes, Buffer.of(0, size, name.length), Buffer.from(name + text)]);
}
