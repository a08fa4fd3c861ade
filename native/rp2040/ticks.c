// The timer's interrupt, 780 times a second. It keeps time, samples the buttons, and stops a cartridge that hangs.
// Fuel could not do the last: a unit of it takes this chip between one cycle and hundreds.
#include "handheld.h"

#ifndef HANG_MILLISECONDS
#define HANG_MILLISECONDS 2500
#endif

/** What the processor pushes when it takes an interrupt. */
struct interrupted {
  uint32_t r0, r1, r2, r3, r12, lr, pc, xpsr;
};

volatile uint32_t ticks;
static volatile uint32_t watched_since;
static uint32_t next_tick_time;

void watch_for_hang(void) { watched_since = ticks; }

__attribute__((used)) void handle_tick(struct interrupted *interrupted) {
  // An alarm that is set to a time that has passed waits 71 minutes, so the next must be safely ahead.
  enum { SAFE_MICROSECONDS = 10 };
  TIMER_INTR = 1;
  for (; (int32_t)(next_tick_time - TIMER_NOW) < SAFE_MICROSECONDS; ticks++) next_tick_time += TICK_MICROSECONDS;
  TIMER_ALARM0 = next_tick_time;

  buttons_sample();
  if (ticks - watched_since > TICKS_IN(HANG_MILLISECONDS) && console_can_stop()) {
    interrupted->pc = (uintptr_t)console_stop_hang & ~1;
  }
}

/** C cannot name what the processor pushed, which is at the stack pointer only until the first `push`. */
__attribute__((naked)) void on_tick(void) { __asm__("mov r0, sp; push {r4, lr}; bl handle_tick; pop {r4, pc}"); }

void ticks_start(void) {
  TIMER_INTE = 1;
  TIMER_ALARM0 = next_tick_time = TIMER_NOW + TICK_MICROSECONDS;
  barrier();
  NVIC_ENABLE = 1 << IRQ_TIMER0;
}

/** The tick that is under way does not count, so it sleeps for at least as long as it is asked to. */
void sleep_ticks(uint32_t count) {
  for (uint32_t start = ticks; ticks - start <= count;) sleep_until_interrupt();
}
