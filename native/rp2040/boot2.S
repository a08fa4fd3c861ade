// The second stage of the boot. The chip's ROM copies these 256 bytes to RAM, checks them and runs them. They map the flash
// into memory with the plain read command, which every flash chip has, and enter the firmware.
  .syntax unified
  .thumb
  .section .boot2, "ax"

  // The flash's clock will be 50 MHz. As in the Pico SDK, its pad drives 8 mA with fast edges, and the data pads lose
  // their Schmitt triggers. SD2 and SD3 are the chip's write-protect and hold pins here, and keep the ROM's pull-ups.
  ldr r0, =0x40020000 // PADS_QSPI
  movs r1, #0x21
  str r1, [r0, #0x04] // SCLK
  movs r1, #0x50
  str r1, [r0, #0x08] // SD0
  str r1, [r0, #0x0c] // SD1

  ldr r0, =0x18000000 // SSI
  movs r1, #0
  str r1, [r0, #0x08] // SSIENR: off, or it would ignore its settings
  str r1, [r0, #0x04] // CTRLR1: one word for each read
  movs r1, #4
  str r1, [r0, #0x14] // BAUDR: a quarter of the processor's clock
  ldr r1, =31 << 16 | 3 << 8
  str r1, [r0, #0x00] // CTRLR0: words of 32 bits, received after a command and an address
  ldr r2, =0x180000f0
  ldr r1, =0x03 << 24 | 2 << 8 | 6 << 2
  str r1, [r2, #0x04] // SPI_CTRLR0: command 0x03, of 8 bits, and an address of 24
  movs r1, #1
  str r1, [r2, #0x00] // RX_SAMPLE_DLY: a cycle for the answer to come back
  str r1, [r0, #0x08] // SSIENR: on

  ldr r0, =0x10000100 // the first stack pointer and the entry point, from startup.c
  ldm r0, {r0, r1}
  msr msp, r0
  bx r1

  .ltorg
  .org 252
  // The CRC-32/MPEG-2 of the bytes above. After an edit, `cartwheel run --board` fails and names the new value.
  .word 0xc2443c1b
