// What the chip's boot ROM does, which rp2040js does not ship: it takes a UF2 into flash, and starts the second stage.
import type { RP2040 } from "rp2040js";
import { blockSize, decodeBlock, familyID } from "uf2";
import { fail } from "./chip.js";
import { PAGE_SIZE, SECTOR_SIZE } from "./flash-chip.js";

const FLASH_START = 0x10000000;
const RAM_START = 0x20000000;
const SECOND_STAGE_SIZE = 256;

/** Each sector that the file touches is erased first, and the others keep what they hold. */
export function copyUf2(uf2: Uint8Array, flash: Uint8Array): void {
  for (let at = 0; at < uf2.length; at += blockSize) {
    const { boardFamily, flashAddress, payload, totalBlocks } = decodeBlock(uf2.subarray(at, at + blockSize));
    const offset = flashAddress - FLASH_START;
    const isPage = payload.length === PAGE_SIZE && offset % PAGE_SIZE === 0;
    if (boardFamily !== familyID("Raspberry Pi RP2040") || !isPage || totalBlocks * blockSize !== uf2.length) {
      fail(`its boot ROM would ignore block ${at / blockSize} of the UF2`);
    }
    if (offset % SECTOR_SIZE === 0) flash.fill(0xff, offset, offset + SECTOR_SIZE);
    flash.set(payload, offset);
  }
}

function crc32Mpeg2(bytes: Uint8Array): number {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte << 24;
    for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ (crc < 0 ? 0x04c11db7 : 0);
  }
  return crc >>> 0;
}

/** The second stage is checked, copied to the end of RAM, and entered there. */
export function enterSecondStage({ sram, core }: RP2040, flash: Uint8Array): void {
  const stage = Buffer.from(flash.subarray(0, SECOND_STAGE_SIZE));
  const crc = crc32Mpeg2(stage.subarray(0, -4));
  if (crc !== stage.readUInt32LE(SECOND_STAGE_SIZE - 4))
    fail(`boot2.S must end with the checksum 0x${crc.toString(16)}`);
  // RAM holds noise at power-on.
  sram.fill(0xa5).set(stage, sram.length - SECOND_STAGE_SIZE);
  core.PC = core.SP = RAM_START + sram.length - SECOND_STAGE_SIZE;
}
