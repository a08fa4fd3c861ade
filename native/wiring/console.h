// The console as a board sees it. The board owns main(): it boots once, and then 60 times a second it steps, plays
// the sound and, if its panel is ready, presents. The console calls back the three functions at the end of this file.
#ifndef CONSOLE_H
#define CONSOLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "constants.h"

struct console_input {
  /** BUTTON_ bits for each of four players. */
  uint8_t gamepads[4];
  int16_t mouse_x, mouse_y;
  /** MOUSE_LEFT, MOUSE_RIGHT and MOUSE_MIDDLE. */
  uint16_t mouse_buttons;
};

/** What the cartridge has saved. A size over DISK_SIZE, as in erased flash, counts as empty. */
struct console_disk {
  uint16_t size;
  uint8_t bytes[DISK_SIZE];
};

/** Why the cartridge was stopped. */
struct console_fault {
  /** A STOP_ constant, which is STOP_NONE while the cartridge runs. */
  uint32_t reason;
  /** The numbers at fault, such as a pointer and a length, or the arguments of `abort`. */
  int32_t numbers[4];
  /** The import that failed, or else "start" or "update". */
  char call[12];
};

/** The picture, laid out as in the cartridge's memory. */
struct console_picture {
  uint32_t palette[4];
  uint8_t framebuffer[FRAMEBUFFER_SIZE];
};

extern uint8_t console_memory[MEMORY_SIZE];
/** Fill this from storage before booting. */
extern struct console_disk console_disk;
extern struct console_fault console_fault;
/**
 * For a board with no mouse. While this is set, `console_step` turns player 1's d-pad and buttons into the mouse, and
 * `console_present` shows an arrow, which never enters `console_memory`.
 */
extern bool console_dpad_is_mouse;

/** Starts the cartridge afresh. Returns false if it crashed. */
bool console_boot(void);
/** Runs one frame. Returns false if the cartridge has crashed, now or before. */
bool console_step(const struct console_input *input);
/**
 * For a board that bounds a frame by a timer, as well as by fuel. Its interrupt asks whether the cartridge is running
 * and may be abandoned at this instant, and if so returns into `console_stop_hang`, which ends the frame as a hang.
 */
bool console_can_stop(void);
_Noreturn void console_stop_hang(void);
/** The last frame's sound: SAMPLES_PER_FRAME stereo pairs, left first. A board with no speaker need not call it. */
const int16_t *console_sound(void);

/**
 * Describes the panel, before the first picture. `format` is RGB565_LITTLE, RGB565_BIG or MONO. The picture is centred,
 * and as large as fits if `scaled`. With `whole_lines` every region is as wide as the panel.
 */
void console_set_panel(int width, int height, int format, bool scaled, bool whole_lines);
/** Gives `board_pixels` whatever has changed since the last call. Skipping it drops a picture and no game time. */
void console_present(void);
/**
 * In place of those two, for a board that converts the picture itself: copies the picture to show, with any lines of
 * the board's own text, of up to 19 characters, in a box at the bottom. The cartridge sees none of it.
 */
void console_copy_picture(struct console_picture *picture, const char *const *lines, int line_count);
/** Replaces the picture with a description of the crash. */
void console_draw_fault(void);

/** The size of a save state, or 0 if this cartridge cannot have one. */
size_t console_state_size(void);
bool console_save_state(void *state, size_t size);
/** Returns false and changes nothing, unless this is a state of the same cartridge. */
bool console_load_state(const void *state, size_t size);

/** A region of the panel, of at most PANEL_BUFFER_SIZE bytes. They are overwritten once this returns. */
void board_pixels(int x, int y, int width, int height, const uint8_t *pixels, size_t size);
/** Called after a frame or a boot that changed the disk. */
void board_save(const struct console_disk *disk);
/** A piece of a traced line, in UTF-8. */
void board_trace(const char *text, size_t size, bool ends_line);

#endif
