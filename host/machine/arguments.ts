// Checks what a script hands to the library, since JavaScript would turn a file's name into no bytes without a word.
import { DISK_SIZE } from "../../assembly/abi.js";

/** Says what a wrong argument was, as in "a string" or "a Promise". */
export function typeName(value: unknown): string {
  if (value === undefined || value === null) return `${value}`;
  const name = typeof value === "object" ? Object.prototype.toString.call(value).slice(8, -1) : typeof value;
  return `${/^[aeio]/i.test(name) ? "an" : "a"} ${name}`;
}

/** Gives a view of the bytes, or throws a `TypeError`. `takes` begins its message: "boot takes a cartridge's bytes". */
export function asBytes(value: unknown, takes: string): Uint8Array {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  // The name, unlike `instanceof`, also knows a buffer from another frame or context.
  const name = typeName(value);
  if (name.endsWith("ArrayBuffer") || Array.isArray(value)) return new Uint8Array(value as ArrayBuffer);
  const hint = { "a string": ": read the file first", "a Promise": ": await it first" }[name] ?? "";
  throw new TypeError(`${takes}, as a Uint8Array or an ArrayBuffer, and not ${name}${hint}`);
}

/** A save from a script or a board. Nothing is an empty one. */
export function asDisk(value: unknown): Uint8Array {
  const disk = asBytes(value ?? [], "a disk is the bytes of a save");
  if (disk.length <= DISK_SIZE) return disk;
  throw new RangeError(`a disk holds at most ${DISK_SIZE} bytes, and this one has ${disk.length}`);
}
