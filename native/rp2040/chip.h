// The RP2040's registers that this firmware uses. Addresses and bits are those of the Pico SDK's hardware_regs.
#ifndef CHIP_H
#define CHIP_H

#include <stdbool.h>
#include <stdint.h>

#define REGISTER(address) (*(volatile uint32_t *)(address))
/** Writing to these aliases of a peripheral's register sets or clears only the bits that are written. */
#define SET_BITS(name) REGISTER((uintptr_t)&(name) + 0x2000)
#define CLEAR_BITS(name) REGISTER((uintptr_t)&(name) + 0x3000)

#define RESETS_RESET REGISTER(0x4000c000)
#define RESETS_DONE REGISTER(0x4000c008)
enum {
  RESET_DMA = 1 << 2,
  RESET_IO_BANK0 = 1 << 5,
  RESET_PADS_BANK0 = 1 << 8,
  RESET_PLL_SYS = 1 << 12,
  RESET_PLL_USB = 1 << 13,
  RESET_PWM = 1 << 14,
  RESET_SPI0 = 1 << 16,
  RESET_TIMER = 1 << 21,
};

#define GPIO_CTRL(pin) REGISTER(0x40014004 + 8 * (pin))
enum { FUNCTION_SPI = 1, FUNCTION_PWM = 4, FUNCTION_SIO = 5 };
#define GPIO_PAD(pin) REGISTER(0x4001c004 + 4 * (pin))
enum { PAD_SCHMITT = 1 << 1, PAD_PULL_UP = 1 << 3, PAD_INPUT = 1 << 6 };
#define GPIO_IN REGISTER(0xd0000004)
#define GPIO_OUT_SET REGISTER(0xd0000014)
#define GPIO_OUT_CLEAR REGISTER(0xd0000018)
#define GPIO_OE_SET REGISTER(0xd0000024)

/** It counts microseconds. */
#define TIMER_NOW REGISTER(0x40054028)
#define TIMER_ALARM0 REGISTER(0x40054010)
#define TIMER_INTR REGISTER(0x40054034)
#define TIMER_INTE REGISTER(0x40054038)

#define DMA_READ_ADDR(channel) REGISTER(0x50000000 + 0x40 * (channel))
#define DMA_WRITE_ADDR(channel) REGISTER(0x50000004 + 0x40 * (channel))
#define DMA_CTRL(channel) REGISTER(0x50000010 + 0x40 * (channel))
/** Writing a count here starts the channel. */
#define DMA_COUNT_TRIGGER(channel) REGISTER(0x5000001c + 0x40 * (channel))
#define DMA_INTE(line) REGISTER(0x50000404 + 0x10 * (line))
#define DMA_INTS(line) REGISTER(0x5000040c + 0x10 * (line))
enum { DREQ_SPI0_TX = 16, DREQ_PWM_WRAP0 = 24 };
/** Each of these channels has the DMA interrupt line of its own number. */
enum { DISPLAY_DMA, SOUND_DMA };

#define NVIC_ENABLE REGISTER(0xe000e100)
#define VECTOR_TABLE REGISTER(0xe000ed08)
enum { IRQ_TIMER0 = 0, IRQ_DMA0 = 11 };

/** For the code that runs before the rest has been copied to RAM. */
#define IN_FLASH __attribute__((section(".in_flash"), noinline))
#define INLINE static inline __attribute__((always_inline))

/** Puts blocks into the state that they have at power-on, and lets them run. */
INLINE void reset_blocks(uint32_t blocks) {
  SET_BITS(RESETS_RESET) = blocks;
  CLEAR_BITS(RESETS_RESET) = blocks;
  while (~RESETS_DONE & blocks) {}
}

/** Sets a channel up to feed halfwords to a register whenever `request` asks, and to interrupt when it has run out. */
INLINE void start_dma(int channel, volatile uint32_t *target, int request) {
  enum { ENABLE = 1, HALFWORDS = 1 << 2, INCREMENT_READ = 1 << 4, CHAIN_TO = 11, REQUEST = 15 };
  DMA_WRITE_ADDR(channel) = (uintptr_t)target;
  // A channel that is chained to itself starts no other.
  DMA_CTRL(channel) = ENABLE | HALFWORDS | INCREMENT_READ | channel << CHAIN_TO | request << REQUEST;
  DMA_INTE(channel) = 1 << channel;
  NVIC_ENABLE = 1 << (IRQ_DMA0 + channel);
}

/** Keeps the compiler from moving reads and writes of memory past this point. */
INLINE void barrier(void) { __asm__ volatile("" ::: "memory"); }

INLINE void feed_dma(int channel, const void *halfwords, uint32_t count) {
  barrier();
  DMA_READ_ADDR(channel) = (uintptr_t)halfwords;
  DMA_COUNT_TRIGGER(channel) = count;
}

INLINE void disable_interrupts(void) { __asm__ volatile("cpsid i" ::: "memory"); }
INLINE void enable_interrupts(void) { __asm__ volatile("cpsie i" ::: "memory"); }

/** Returns at once if an interrupt has come since the last call, so a loop that tests and then sleeps misses none. */
INLINE void sleep_until_interrupt(void) { __asm__ volatile("wfe" ::: "memory"); }

#endif
