// The saves of other hosts, which hold a disk and nothing about its game.
import { DISK_SIZE } from "../../../assembly/abi.js";

/** What `cartwheel term` writes before the disk. WASM-4's own `.disk` file is the disk alone. */
const TERMINAL_HEADER = "cartwheel disk 1\n";

/** Gives nothing for a file of another kind. Throws an error whose message is for the user. */
export function readBareDisk(name: string, bytes: Uint8Array): Uint8Array | undefined {
  let disk = bytes;
  if (/\.srm$/i.test(name)) {
    // RetroArch keeps a size of two bytes, and then room for a whole disk.
    if (bytes.length === 2 + DISK_SIZE) disk = bytes.subarray(2, 2 + bytes[0] + 256 * bytes[1]);
    else disk = new Uint8Array();
  } else if (!/\.disk$/i.test(name)) return undefined;
  else if (new TextDecoder().decode(bytes).startsWith(TERMINAL_HEADER)) disk = bytes.subarray(TERMINAL_HEADER.length);
  if (disk.length > 0 && disk.length <= DISK_SIZE) return disk;
  throw new Error(`That is not a save: a disk holds from 1 to ${DISK_SIZE} bytes.`);
}
