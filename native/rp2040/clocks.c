// Starts the crystal and the clocks, in the order and with the delays of the Pico SDK's `runtime_init_clocks`.
#include "handheld.h"

#define XOSC_CTRL REGISTER(0x40024000)
#define XOSC_STATUS REGISTER(0x40024004)
#define XOSC_STARTUP REGISTER(0x4002400c)
#define CLK_REF_CTRL REGISTER(0x40008030)
#define CLK_REF_SELECTED REGISTER(0x40008038)
#define CLK_SYS_CTRL REGISTER(0x4000803c)
#define CLK_SYS_SELECTED REGISTER(0x40008044)
#define CLK_PERI_CTRL REGISTER(0x40008048)
#define CLK_RESUS_CTRL REGISTER(0x40008078)
#define WATCHDOG_TICK REGISTER(0x4005802c)
#define VREG REGISTER(0x40064000)

enum { CRYSTAL_MHZ = 12, PLL_SYS = 0x40028000, PLL_USB = 0x4002c000 };

IN_FLASH static void start_crystal(void) {
  // The delay counts 256 of the crystal's cycles, and this many are 6 ms.
  enum { RANGE_1_TO_15_MHZ = 0xaa0, ENABLE = 0xfab << 12, DELAY = 282 };
  XOSC_CTRL = RANGE_1_TO_15_MHZ;
  XOSC_STARTUP = DELAY;
  SET_BITS(XOSC_CTRL) = ENABLE;
  while (!(XOSC_STATUS >> 31)) {}
}

/** The PLL gives the crystal's frequency times `multiplier`, over both dividers. */
IN_FLASH static void start_pll(uintptr_t pll, uint32_t multiplier, uint32_t divider1, uint32_t divider2) {
  enum { CS = 0, PWR = 4, FBDIV = 8, PRIM = 12, MAIN_OFF = 1, DIVIDERS_OFF = 1 << 3, OSCILLATOR_OFF = 1 << 5 };
  REGISTER(pll + CS) = 1;
  REGISTER(pll + FBDIV) = multiplier;
  CLEAR_BITS(REGISTER(pll + PWR)) = MAIN_OFF | OSCILLATOR_OFF;
  while (!(REGISTER(pll + CS) >> 31)) {}
  REGISTER(pll + PRIM) = divider1 << 16 | divider2 << 12;
  CLEAR_BITS(REGISTER(pll + PWR)) = DIVIDERS_OFF;
}

/** The chip is rated for 200 MHz at 1.15 V, and starts at 1.10 V. */
IN_FLASH static void raise_voltage(void) {
  enum { ENABLE = 1, VOLTS_1_15 = 0xc << 4, SETTLING_MICROSECONDS = 1000 };
  VREG = ENABLE | VOLTS_1_15;
  for (uint32_t start = TIMER_NOW; TIMER_NOW - start <= SETTLING_MICROSECONDS;) {}
}

IN_FLASH void clocks_start(void) {
  enum { SYS_FROM_REF = 0, SYS_FROM_PLL = 1, REF_FROM_CRYSTAL = 2, PERI_FROM_PLL_USB = 2 << 5, PERI_ENABLE = 1 << 11 };
  enum { TICK_ENABLE = 1 << 9 };
  CLK_RESUS_CTRL = 0;
  CLK_PERI_CTRL = 0;
  start_crystal();

  // After a debugger's reset the clocks may still run from the PLLs, which must not be touched until they have left.
  CLEAR_BITS(CLK_SYS_CTRL) = SYS_FROM_PLL;
  while (CLK_SYS_SELECTED != 1 << SYS_FROM_REF) {}
  CLK_REF_CTRL = REF_FROM_CRYSTAL;
  while (CLK_REF_SELECTED != 1 << REF_FROM_CRYSTAL) {}

  WATCHDOG_TICK = TICK_ENABLE | CRYSTAL_MHZ;
  reset_blocks(RESET_TIMER | RESET_PLL_SYS | RESET_PLL_USB);
  raise_voltage();

  // The first write chooses the system PLL as the other source, and the second switches over to it.
  start_pll(PLL_SYS, 100, 6, 1);
  CLK_SYS_CTRL = SYS_FROM_REF;
  CLK_SYS_CTRL = SYS_FROM_PLL;
  while (CLK_SYS_SELECTED != 1 << SYS_FROM_PLL) {}

  // SPI divides its clock by an even number, and 200 MHz would give only 50. USB is not used, so its PLL supplies the
  // 125 MHz that give the display its full 62.5.
  start_pll(PLL_USB, 125, 6, 2);
  CLK_PERI_CTRL = PERI_FROM_PLL_USB;
  SET_BITS(CLK_PERI_CTRL) = PERI_ENABLE;
}
