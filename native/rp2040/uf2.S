// Wraps the flash image in UF2's blocks of 512 bytes, which the chip's USB drive takes. The assembler does it so that the
// build needs no other tool. rp2040.ld has made the image a whole number of pages.
  .section .only_measured
image:
  .incbin "build/firmware.bin"
  .set blocks, (. - image) / 256

  .data
  .set block, 0
  .rept blocks
  .word 0x0a324655, 0x9e5d5157   // the magic numbers
  .word 0x2000                   // the flag that says that a family is named
  .word 0x10000000 + 256 * block // where the page goes
  .word 256, block, blocks
  .word 0xe48bff56               // the RP2040's family
  .incbin "build/firmware.bin", 256 * block, 256
  .space 220
  .word 0x0ab16f30               // the last magic number
  .set block, block + 1
  .endr
