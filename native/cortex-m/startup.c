// What any Cortex-M needs before main(): its vectors, its variables and its floating-point unit.
#include <stdint.h>
#include <string.h>

#define COPROCESSOR_ACCESS (*(volatile uint32_t *)0xE000ED88)

extern char stack_top[], data_start[], data_end[], data_image[], bss_start[], bss_end[];
int main(void);

// A board may define its own of these two.
__attribute__((weak)) void on_tick(void) {}
__attribute__((weak)) void on_fault(void) {
  for (;;) {}
}

void on_reset(void) {
#ifdef __ARM_FP
  COPROCESSOR_ACCESS |= 0xF << 20;
  __asm__ volatile("dsb; isb" ::: "memory");
#endif
  memcpy(data_start, data_image, data_end - data_start);
  memset(bss_start, 0, bss_end - bss_start);
  main();
  on_fault();
}

__attribute__((section(".vectors"), used)) static void *const vectors[16] = {
    stack_top, on_reset, on_fault, on_fault, [15] = on_tick,
};
