/* Where everything goes on a Cortex-M. The capitalised sizes come from board.mk. */
MEMORY {
  flash (rx) : ORIGIN = FLASH_START, LENGTH = FLASH_SIZE
  ram (rw) : ORIGIN = RAM_START, LENGTH = RAM_SIZE
}
ENTRY(on_reset)

SECTIONS {
  .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) } > flash
  .ARM.exidx : { *(.ARM.exidx*) } > flash

  /* The stack comes first, so that running off its end faults instead of writing over data. */
  .stack (NOLOAD) : { . += STACK_SIZE; . = ALIGN(8); stack_top = .; } > ram
  .data : { data_start = .; *(.data*) data_end = .; } > ram AT > flash
  data_image = LOADADDR(.data);
  .bss (NOLOAD) : { bss_start = .; *(.bss*) *(COMMON) bss_end = .; } > ram
}
