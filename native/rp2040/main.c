// The loop: 60 times a second it runs a frame, queues its sound, shows its picture if there is time, and tends the save.
#include <string.h>

#include "handheld.h"
#include "wiring.h"

/** A game that is further behind than this is slower than real time, and catches up no more. */
enum { MAX_LATE_TICKS = TICKS_IN(250) };
/** While frames are late, a picture is shown only this often. */
enum { LATE_PICTURE_TICKS = 2 * TICKS_PER_FRAME };

/** From rp2040.ld: the part of the cartridge that RAM has no room for. */
extern const char overflow_start[], overflow_end[];

static uint32_t frame_due, shown_at;

void announce(char letter, const void *bytes, size_t size) {
  enum { WATCHDOG_SCRATCH = 0x4005800c };
  barrier();
  REGISTER(WATCHDOG_SCRATCH + 4) = (uintptr_t)bytes;
  REGISTER(WATCHDOG_SCRATCH + 8) = size;
  REGISTER(WATCHDOG_SCRATCH) = letter;
  barrier();
}

void board_trace(const char *text, size_t size, bool ends_line) { announce(ends_line ? 'L' : 'T', text, size); }

/** The arrow goes on a copy, so that the cartridge never sees it. Between frames the stack has room for one. */
__attribute__((noinline)) static void show_with_arrow(void) {
  _Alignas(4) uint8_t copy[FRAMEBUFFER_SIZE];
  memcpy(copy, console_memory + FRAMEBUFFER, sizeof copy);
  draw_arrow(copy, 0, SCREEN_SIZE);
  display_show(copy, SCREEN_SIZE, console_memory + PALETTE, settings.is_scaled);
}

static int32_t ticks_late(void) { return ticks - frame_due; }

void finish_frame(bool shows_arrow) {
  frame_due += TICKS_PER_FRAME;
  if (ticks_late() > MAX_LATE_TICKS) frame_due = ticks - MAX_LATE_TICKS;

  while (display_is_busy() && ticks_late() < 0) sleep_until_interrupt();
  if (!display_is_busy() && (ticks_late() < 0 || ticks - shown_at >= LATE_PICTURE_TICKS)) {
    shown_at = ticks;
    if (shows_arrow) show_with_arrow();
    else display_show(console_memory + FRAMEBUFFER, SCREEN_SIZE, console_memory + PALETTE, settings.is_scaled);
  }
  saves_work();
  while (ticks_late() < 0) sleep_until_interrupt();
}

static void show_crash(void) {
  announce('X', &console_fault, sizeof console_fault);
  console_draw_fault();
  menu_draw_hint();
}

static void boot(void) {
  // The cartridge's data, and the code that loads it, are read from flash.
  flash_suspend();
  long_frame_watch();
  if (!console_boot()) show_crash();
  frame_due = ticks;
}

static void run_frame(uint8_t gamepad) {
  struct console_input input = {.gamepads = {gamepad}};
  announce('I', &input, sizeof input);
  if (GAME_READS_DATA || overflow_end - overflow_start > 0) flash_suspend();
  console_dpad_is_mouse = settings.dpad_is_mouse;
  long_frame_watch();
  if (!console_step(&input)) return show_crash();
  const int16_t *samples = console_sound();
  announce('S', samples, 4 * SAMPLES_PER_FRAME);
  speaker_play(samples);
}

int main(void) {
  reset_blocks(RESET_IO_BANK0 | RESET_PADS_BANK0 | RESET_DMA);
  buttons_start();
  ticks_start();
  speaker_start();
  flash_start();
  saves_load();
  display_start();
  long_frame_start();
  announce('M', console_memory, MEMORY_SIZE);
  announce('D', &console_disk, sizeof console_disk);
  // The pins were low until their pull-ups had raised them.
  buttons_take();
  boot();

  // A button that left the menu means nothing to the game until it has been let go.
  for (uint32_t ignored = 0;;) {
    uint32_t buttons = buttons_take();
    ignored &= buttons;
    buttons &= ~ignored;
    if (buttons & BUTTON_MENU) {
      if (menu_run()) boot();
      ignored = ~0u;
      continue;
    }
    if (console_fault.reason == STOP_NONE) run_frame(buttons);
    else speaker_rest();
    finish_frame(settings.dpad_is_mouse && console_fault.reason == STOP_NONE);
  }
}
