// What comes between boot2.S and main(): the clocks, the copy of the firmware to RAM, and the vectors.
#include <string.h>

#include "handheld.h"

extern uint32_t stack_top[], ram_image[], ram_start[], ram_end[], bss_start[], bss_end[];
int main(void);

/** Only a fault in the firmware itself comes here. A cartridge's are caught by its checks, and show the crash screen. */
static void on_fault(void) {
  for (;;) {}
}

enum { NMI = 2, HARD_FAULT = 3, PENDSV = 14, FIRST_IRQ = 16 };

/** It is in RAM, so that interrupts go on while the flash is busy. */
__attribute__((section(".vectors"), aligned(256))) static void (*const vectors[])(void) = {
    [NMI] = on_fault,
    [HARD_FAULT] = on_fault,
    [PENDSV] = on_pendsv,
    [FIRST_IRQ + IRQ_TIMER0] = on_tick,
    [FIRST_IRQ + IRQ_DMA0 + DISPLAY_DMA] = on_display_dma,
    [FIRST_IRQ + IRQ_DMA0 + SOUND_DMA] = on_sound_dma,
};

IN_FLASH void on_reset(void) {
  // The chip starts at about 6 MHz, at which the copy would take seconds.
  clocks_start();
  // `volatile` keeps the compiler from calling memcpy, which is not in RAM yet.
  const uint32_t *from = ram_image;
  for (volatile uint32_t *to = ram_start; to < ram_end;) *to++ = *from++;
  VECTOR_TABLE = (uintptr_t)vectors;
  __asm__ volatile("dsb; isb" ::: "memory");
  memset(bss_start, 0, (char *)bss_end - (char *)bss_start);
  main();
}

__attribute__((section(".entry"), used)) static void *const entry[] = {stack_top, on_reset};
