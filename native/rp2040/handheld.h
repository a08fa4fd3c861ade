// A handheld on the RP2040: an ST7789 with 240 by 240 pixels, buttons, a speaker on one pin, and the flash that it boots
// from. A board is its pins.h. main.c is the loop, and this file says what each of the others offers it.
//
// One core does everything, from RAM. Three interrupts of one priority work beside the game: a tick, and the ends of the
// display's and the sound's transfers. No interrupt may divide, since the game may be using the chip's one divider.
// USB, batteries and lamps are left out.
#ifndef HANDHELD_H
#define HANDHELD_H

#include "chip.h"
#include "console.h"

/** The console's own buttons take the low eight bits. */
enum { BUTTON_MENU = 1 << 8 };

#include "pins.h"

// clocks.c

enum { CPU_HZ = 200000000 };
void clocks_start(void);

// ticks.c

/** Thirteen ticks are a frame, and within a microsecond of the time that its sound takes to play. */
enum { TICK_MICROSECONDS = 1282, TICKS_PER_FRAME = 13 };
#define TICKS_IN(milliseconds) ((milliseconds) * 1000 / TICK_MICROSECONDS + 1)
/** It wraps after 63 days, so compare only differences. */
extern volatile uint32_t ticks;
void ticks_start(void);
void sleep_ticks(uint32_t count);
void on_tick(void);

// long-frame.c

/** Call it before the first boot, since it draws on the console's screen. */
void long_frame_start(void);
/** Call it before each boot and frame. */
void long_frame_watch(void);
/** The tick calls it. */
void long_frame_check(void);
void on_pendsv(void);

// buttons.c

void buttons_start(void);
/** The tick calls it. */
void buttons_sample(void);
/** The buttons that have been down at any time since the last call. BUTTON_MENU is given only as it goes down. */
uint32_t buttons_take(void);

// menu.c

enum { MAX_VOLUME = 5 };
extern struct settings {
  uint8_t volume;
  bool is_scaled, dpad_is_mouse;
} settings;
/** Runs the menu until the player leaves it. Returns whether the game is to restart. */
bool menu_run(void);
/** Says at the foot of the crash screen how to restart. */
void menu_draw_hint(void);
/** Draws on the console's screen, in one of the colours 1 to 4. */
void draw_text(const char *text, int x, int y, int color);

// st7789.c

void st7789_start(void);
/** What DMA sends from now on fills this rectangle. The last transfer must have ended. */
void st7789_open_window(int x, int y, int width, int height);
void st7789_light(void);

// display.c

void display_start(void);
bool display_is_busy(void);
/**
 * Copies what has changed in a framebuffer, and begins to send it. The display must not be busy. `row_count` is a multiple
 * of 4, and the picture has its first colour below that many rows.
 */
void display_show(const uint8_t *framebuffer, int row_count, const uint8_t *palette, bool is_scaled);
void on_display_dma(void);

// speaker.c

void speaker_start(void);
/** Queues a frame of stereo samples. */
void speaker_play(const int16_t *samples);
/** Lets the pin fall to 0, once what is queued has played. */
void speaker_rest(void);
void on_sound_dma(void);

// flash.c

enum { PAGE_SIZE = 256, SECTOR_SIZE = 4096 };
void flash_start(void);
/** Where to read an offset of the chip, past the cache. Only while it is not busy. */
#define FLASH_AT(offset) ((const void *)(0x13000000 + (offset)))
/** Writes to erased pages. It takes about 0.4 ms a page. */
void flash_write(uint32_t offset, const void *bytes, size_t size);
/** Begins to erase a sector, which takes about 45 ms. */
void flash_erase(uint32_t offset);
/** Lets an erase go on, and says whether it still does. */
bool flash_is_busy(void);
/** Makes the chip readable, by suspending any erase until `flash_is_busy` is called. */
void flash_suspend(void);

// saves.c

/** Fills `console_disk` and `settings` from the game's newest record, if it has one. */
void saves_load(void);
/** Notes that the disk or the settings have changed. */
void saves_note_change(void);
/** Call it between frames. It takes the next step towards having them in flash. */
void saves_work(void);

// main.c

/** Shows the console's picture if there is time, and returns when the next frame is due. */
void finish_frame(bool shows_arrow);
/**
 * Tells an emulator or a debugger where something lies, through three scratch registers that do nothing else. The letters
 * stand for Memory, Disk, Input, Samples, Trace, the end of a Line, a Hang's notice, and X for a crash.
 */
void announce(char letter, const void *bytes, size_t size);

#endif
