// The structs of wiring/console.h that an emulator hands to firmware.
import { DISK_SIZE } from "../../assembly/abi.js";
import type { Input } from "../machine/machine.js";

/** A `struct console_disk`. */
export function encodeDisk(disk: Uint8Array): Buffer {
  const struct = Buffer.alloc(2 + DISK_SIZE);
  struct.set(disk, struct.writeUInt16LE(disk.length));
  return struct;
}

/** A `struct console_input`. */
export function encodeInput({ gamepads = [], mouse }: Input): Buffer {
  const pads = Uint8Array.from({ length: 4 }, (_, player) => gamepads[player]);
  const pointer = Int16Array.of(mouse?.x ?? 0, mouse?.y ?? 0, mouse?.buttons ?? 0);
  return Buffer.concat([pads, new Uint8Array(pointer.buffer)]);
}
