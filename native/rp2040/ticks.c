// The timer's interrupt, 780 times a second. It keeps time, samples the buttons, and notices a frame that runs long.
#include "handheld.h"

volatile uint32_t ticks;
static uint32_t next_tick_time;

void on_tick(void) {
  // An alarm that is set to a time that has passed waits 71 minutes, so the next must be safely ahead.
  enum { SAFE_MICROSECONDS = 10 };
  TIMER_INTR = 1;
  for (; (int32_t)(next_tick_time - TIMER_NOW) < SAFE_MICROSECONDS; ticks++) next_tick_time += TICK_MICROSECONDS;
  TIMER_ALARM0 = next_tick_time;

  buttons_sample();
  long_frame_check();
}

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
