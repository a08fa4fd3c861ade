/* Where everything goes on an RP2040. Code runs from RAM, since a miss in the flash's small cache costs hundreds of cycles.
   The capitalised sizes come from rp2040.mk, and overflow.ld from fit.sh. */
MEMORY {
  /* The second mebibyte holds the saves. */
  flash (rx) : ORIGIN = 0x10000000, LENGTH = 1M
  ram (rwx) : ORIGIN = 0x20000000, LENGTH = RAM_SIZE
}
ENTRY(on_reset)

SECTIONS {
  .flash : {
    KEEP(*(.boot2)) KEEP(*(.entry)) *(.in_flash)
    overflow_start = .;
    INCLUDE overflow.ld
    overflow_end = .;
    *(.text*.wasm2c_cart_instantiate) *(.rodata.data_segment_data_w2c_cart_*)
    . = ALIGN(256);
  } > flash
  /DISCARD/ : { *(.ARM.exidx*) }

  /* The stack comes first, so that running off its end faults instead of writing over data. */
  .stack (NOLOAD) : { . += STACK_SIZE; . = ALIGN(256); stack_top = .; } > ram
  .ram : { ram_start = .; KEEP(*(.vectors)) *(.text*) *(.rodata*) *(.data*) . = ALIGN(256); ram_end = .; } > ram AT > flash
  ram_image = LOADADDR(.ram);
  .bss (NOLOAD) : { bss_start = .; *(.bss*) *(COMMON) . = ALIGN(4); bss_end = .; } > ram
}
