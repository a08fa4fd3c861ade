// Numbers that outlast the session. On the disk they are little-endian i32, after a word that names their format.
// A save only ever grows, so builds that open more or fewer slots can take turns with it and lose nothing.
import { DISK_SIZE } from "../abi";
import { diskr, diskw } from "./env";

const WORD = 4;
const MOST_SLOTS: u32 = DISK_SIZE / WORD - 1;
const saveImage = memory.data(DISK_SIZE, WORD);
/** How many bytes of the image go to the disk. It is 0 until `openSave`. */
let saveSize = 0;

/**
 * Reads the save, which has at least `slots` numbers (at most 255) from then on. `format` is the game's own mark and
 * version, such as 0x534e4b01 for "SNK" 1. A slot that the disk lacks reads as `blank`. So does every slot if the disk
 * is in another format, or is cut off in the middle of a slot.
 */
export function openSave(format: u32, slots: i32, blank: i32 = 0): void {
  assert(u32(slots) <= MOST_SLOTS, "A save has at most 255 slots");
  const opened = WORD + slots * WORD;
  let size = diskr(saveImage, DISK_SIZE);
  if (load<u32>(saveImage) !== format || (size < opened && size & (WORD - 1))) size = 0;
  for (let at = size & -WORD; at < DISK_SIZE; at += WORD) store<i32>(saveImage + at, blank);
  store<u32>(saveImage, format);
  saveSize = max(size, opened);
}

export function saved(slot: i32): i32 {
  assert(u32(slot) < MOST_SLOTS, "A save's slots are 0 to 254");
  return load<i32>(saveImage + slot * WORD, WORD);
}

/** Writes a slot to the disk. A slot past those that were opened lengthens the save. */
export function save(slot: i32, value: i32): void {
  assert(saveSize !== 0, "Call openSave before save");
  assert(u32(slot) < MOST_SLOTS, "A save's slots are 0 to 254");
  // A release build has no assertions, and there these mistakes must harm neither memory nor the disk.
  if (u32(slot) >= MOST_SLOTS) return;
  store<i32>(saveImage + slot * WORD, value, WORD);
  if (saveSize === 0) return;
  saveSize = max(saveSize, 2 * WORD + slot * WORD);
  diskw(saveImage, saveSize);
}

/** Saves `value` only if it beats the slot's, and says whether it did. */
export function saveIfHigher(slot: i32, value: i32): bool {
  if (value <= saved(slot)) return false;
  save(slot, value);
  return true;
}
