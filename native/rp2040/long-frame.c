// Looks after the player while a frame or a boot runs long. Some games take seconds to make a level on this chip, and
// nothing tells that from an endless loop. So a notice goes up and the frame runs on, until it ends, the player stops it,
// or a minute has passed. Meanwhile the save is kept up to date. Fuel could not keep this time: a unit of it takes this
// chip between one cycle and hundreds.
//
// The work is done in PendSV, an interrupt that the tick asks for. It has the lowest priority, so the others go on.
#include <string.h>

#include "handheld.h"
#include "wiring.h"

#define INTERRUPT_CONTROL REGISTER(0xe000ed04)
#define SYSTEM_PRIORITIES REGISTER(0xe000ed20)
enum { REQUEST_PENDSV = 1 << 28, PENDSV_LOWEST = 3 << 22 };

enum { LONG_TICKS = TICKS_IN(100), NOTICE_TICKS = TICKS_IN(2500), GIVE_UP_TICKS = TICKS_IN(60000) };
enum { NOTICE_ROWS = 56 };

/** What the processor pushes when it takes an interrupt. */
struct interrupted {
  uint32_t r0, r1, r2, r3, r12, lr, pc, xpsr;
};

/** It is drawn beforehand, since the screen and the video core are the game's when it is needed. */
static struct {
  _Alignas(4) uint8_t palette[PALETTE_SIZE], rows[NOTICE_ROWS * ROW_SIZE];
} notice;

static volatile uint32_t began_at;
static volatile bool shows_notice;

void long_frame_start(void) {
  SYSTEM_PRIORITIES = PENDSV_LOWEST;
  wasm2c_video_instantiate(&video, NULL);
  w2c_video_reset(&video);
  draw_text("The game is not", 4, 4, 4);
  draw_text("responding", 4, 14, 4);
  draw_text("Wait for it, or", 4, 34, 4);
  draw_text("press " MENU_BUTTON_NAME " to stop it", 4, 44, 4);
  memcpy(notice.palette, console_memory + PALETTE, sizeof notice.palette);
  memcpy(notice.rows, console_memory + FRAMEBUFFER, sizeof notice.rows);
}

void long_frame_watch(void) {
  began_at = ticks;
  shows_notice = false;
}

void long_frame_check(void) {
  if (ticks - began_at > LONG_TICKS && console_can_stop()) INTERRUPT_CONTROL = REQUEST_PENDSV;
}

__attribute__((used)) void tend_long_frame(struct interrupted *game) {
  if (usage.changed_disk) saves_note_change();
  usage.changed_disk = false;
  saves_work();
  flash_suspend();

  if (ticks - began_at > NOTICE_TICKS && !shows_notice && !display_is_busy()) {
    shows_notice = true;
    display_show(notice.rows, NOTICE_ROWS, notice.palette, settings.is_scaled);
    speaker_rest();
    // Only a press that comes after the notice stops the game.
    buttons_take();
    announce('H', &notice, 0);
  }
  if (shows_notice && (buttons_take() & BUTTON_MENU || ticks - began_at > GIVE_UP_TICKS)) {
    game->pc = (uintptr_t)console_stop_hang & ~1;
  }
}

/** C cannot name what the processor pushed, which is at the stack pointer only until the first `push`. */
__attribute__((naked)) void on_pendsv(void) { __asm__("mov r0, sp; push {r4, lr}; bl tend_long_frame; pop {r4, pc}"); }
